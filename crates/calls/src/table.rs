//! Name tables, written as rows of space-separated names and indexed at compile time, so that start-up costs nothing.

const ROWS: usize = 64;

/// A hash table from names to the value of their row. Lookups ignore letter case, `-` and `_`.
///
/// `SLOTS` is a power of two. A repeated name or a crowded table fails the build.
pub(crate) struct Table<T: 'static, const SLOTS: usize> {
    rows: &'static [(T, &'static str)],
    /// Where a name starts in its row, times [`ROWS`], plus the row's number from one. Zero is a free slot.
    slots: [u16; SLOTS],
}

impl<T, const SLOTS: usize> Table<T, SLOTS> {
    pub(crate) const fn new(rows: &'static [(T, &'static str)]) -> Self {
        let mut slots = [0; SLOTS];
        let (mut row, mut used) = (0, 0);
        while row < rows.len() {
            let mut start = 0;
            while start < rows[row].1.len() {
                let name = name_at(rows[row].1, start);
                let mut slot = hash(name) % SLOTS;
                while slots[slot] != 0 {
                    let (other, at) = (slots[slot] as usize % ROWS, slots[slot] as usize / ROWS);
                    assert!(!same(name, name_at(rows[other - 1].1, at)), "a name is listed twice");
                    slot = (slot + 1) % SLOTS;
                }
                assert!(row + 1 < ROWS && start * ROWS <= u16::MAX as usize, "too many rows, or a row is too long");
                slots[slot] = (start * ROWS + row + 1) as u16;
                used += 1;
                assert!(used * 5 < SLOTS * 4, "the table needs more slots");
                start += name.len() + 1;
            }
            row += 1;
        }
        Self { rows, slots }
    }

    pub(crate) fn get(&self, name: &str) -> Option<&'static T> {
        let mut slot = hash(name.as_bytes()) % SLOTS;
        loop {
            let (row, at) = (usize::from(self.slots[slot]) % ROWS, usize::from(self.slots[slot]) / ROWS);
            let (value, names) = &self.rows[row.checked_sub(1)?];
            if same(name.as_bytes(), name_at(names, at)) {
                return Some(value);
            }
            slot = (slot + 1) % SLOTS;
        }
    }
}

const fn name_at(names: &str, start: usize) -> &[u8] {
    let rest = names.as_bytes().split_at(start).1;
    let mut end = 0;
    while end < rest.len() && rest[end] != b' ' {
        end += 1;
    }
    rest.split_at(end).0
}

const fn is_joiner(byte: u8) -> bool {
    byte == b'-' || byte == b'_'
}

const fn hash(name: &[u8]) -> usize {
    let (mut hash, mut at) = (0x811c_9dc5_u32, 0);
    while at < name.len() {
        if !is_joiner(name[at]) {
            hash = (hash ^ name[at].to_ascii_lowercase() as u32).wrapping_mul(0x0100_0193);
        }
        at += 1;
    }
    (hash ^ (hash >> 15)) as usize
}

const fn same(mut left: &[u8], mut right: &[u8]) -> bool {
    loop {
        match (left, right) {
            ([byte, rest @ ..], _) if is_joiner(*byte) => left = rest,
            (_, [byte, rest @ ..]) if is_joiner(*byte) => right = rest,
            ([a, left_rest @ ..], [b, right_rest @ ..]) if a.eq_ignore_ascii_case(b) => {
                (left, right) = (left_rest, right_rest);
            }
            _ => return left.is_empty() && right.is_empty(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finds_whole_names_in_any_spelling() {
        static TABLE: Table<u8, 8> = Table::new(&[(1, "read_file view"), (2, "edit")]);
        assert_eq!(["readFile", "VIEW", "edit"].map(|name| TABLE.get(name)), [Some(&1), Some(&1), Some(&2)]);
        assert_eq!(["read", "edits", "", "_"].map(|name| TABLE.get(name)), [None; 4]);
    }
}
