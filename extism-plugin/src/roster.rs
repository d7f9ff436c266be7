//! Which sessions are in the vars, and how much room each has. Extism cannot list vars or measure them.

use std::fmt::Write;

/// The stored form is this version, then `,KEY:ROOM` for each session, the longest idle first.
const VERSION: &str = "1";

/// What a session costs besides its state: the runtime's 48 bytes a var, its name, and its place in this roster.
const OVERHEAD: usize = 112;
/// Room is given in steps, so that few events change the roster.
const STEP: usize = 512;

#[derive(Default)]
pub struct Roster {
    /// The longest idle first. Idleness goes by order of arrival, since events need not carry a time.
    entries: Vec<Entry>,
}

struct Entry {
    key: u64,
    room: usize,
    /// When it goes idle, if this instance has seen a time for it. This is not stored.
    expires_at: Option<i64>,
}

impl Entry {
    fn is_live(&self, now: Option<i64>) -> bool {
        now.zip(self.expires_at).is_none_or(|(now, expires_at)| now <= expires_at)
    }
}

impl Roster {
    /// What cannot be read is left out. Such a session is entered again at its next event.
    pub fn open(saved: &str) -> Self {
        let mut fields = saved.split(',');
        if fields.next() != Some(VERSION) {
            return Self::default();
        }
        let entry = |field: &str| {
            let (key, room) = field.split_once(':')?;
            Some(Entry { key: key.parse().ok()?, room: room.parse().ok()?, expires_at: None })
        };
        Self { entries: fields.filter_map(entry).collect() }
    }

    pub fn save(&self) -> String {
        let mut saved = String::from(VERSION);
        for Entry { key, room, .. } in &self.entries {
            let _ = write!(saved, ",{key}:{room}");
        }
        saved
    }

    /// Marks a session as the latest, if it has room for `bytes` of state already.
    pub fn touch(&mut self, key: u64, bytes: usize, expires_at: Option<i64>) -> bool {
        let index = self.entries.iter().rposition(|entry| entry.key == key);
        let Some(index) = index.filter(|&index| bytes + OVERHEAD <= self.entries[index].room) else { return false };
        let entry = self.entries.remove(index);
        self.entries.push(Entry { expires_at, ..entry });
        true
    }

    /// Marks a session as the latest, with room for `bytes` of state.
    pub fn enter(&mut self, key: u64, bytes: usize, expires_at: Option<i64>) {
        self.remove(key);
        self.entries.push(Entry { key, room: (bytes + OVERHEAD).next_multiple_of(STEP), expires_at });
    }

    pub fn remove(&mut self, key: u64) {
        self.entries.retain(|entry| entry.key != key);
    }

    /// Takes out the longest-idle sessions until the rest fit in `budget`. The latest always stays.
    /// Gives each one's key, and whether it may still be live.
    pub fn evict(&mut self, budget: usize, now: Option<i64>) -> impl Iterator<Item = (u64, bool)> {
        let mut total = 0_usize;
        let over = self.entries.iter().rposition(|entry| {
            total = total.saturating_add(entry.room);
            total > budget
        });
        let count = over.map_or(0, |index| (index + 1).min(self.entries.len() - 1));
        self.entries.drain(..count).map(move |entry| (entry.key, entry.is_live(now)))
    }
}
