//! One log, and what is known of it before it is replayed.

use demur_core::json;
use demur_formats::{Batch, Client, Format, Head, LogFile, LogReader, SubagentFolders, fingerprint};
use serde::{Deserialize, Serialize};

use crate::Host;
use crate::bytes::Bytes;

const PROBE_BYTES: usize = 16 << 10;
/// A log that has not shown its project after this many events is not read further to find it.
const MAX_PROBED_EVENTS: usize = 50;
/// A file with this many damaged lines and nothing recognised is no log, and is not read to its end.
pub(crate) const MAX_PROBLEMS: usize = 1000;
/// A growing log counts as quiet after this long without a write.
pub(crate) const QUIET_MILLIS: i64 = 2000;

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Log {
    pub path: String,
    pub head: Head,
    /// The person named this very file, so it is an error if it has no event.
    pub named: bool,
    /// In bytes, if the host knows. Long logs are begun first.
    pub size: u64,
    /// How many of its first events repeat an older log's. They are judged, but not counted.
    pub copied: usize,
    /// It is an export of other logs, so its line numbers would mislead.
    #[serde(skip)]
    pub exported: bool,
    /// When it was last written, if it may still grow.
    pub(crate) written_at: Option<i64>,
    /// The fingerprint of its first event.
    pub(crate) origin: Option<u64>,
    /// `copied` is final.
    pub(crate) compared: bool,
    /// It carries on the session of the log that it copies, so the copy is not even judged.
    pub(crate) continues: bool,
    /// The session that a subagent's events belong to, where its log does not say.
    pub(crate) parent: Option<String>,
    /// How many records a hook had written when it was last removed. Only later ones show an advised agent.
    #[serde(default)]
    pub(crate) disconnected_after: usize,
    /// Another log of its client's tells the same session better, so it is not read.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) superseded: bool,
}

/// What a host needs in order to decide whether to follow a log.
#[derive(Serialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct LogIdentity {
    /// Where its agent works.
    pub cwd: Option<String>,
    pub recognised: bool,
    pub has_events: bool,
    pub subagents: Option<SubagentFolders>,
}

impl Log {
    /// A log that will not grow. It is read as far as its first event, which is enough to know whose it is.
    pub fn finished(host: &dyn Host, path: &str) -> Self {
        Self::probe(host, path, None)
    }

    /// A log that its agent may still be writing.
    pub fn growing(host: &dyn Host, path: &str, written_at: i64) -> Self {
        Self::probe(host, path, Some(written_at))
    }

    pub fn has_events(&self) -> bool {
        self.origin.is_some()
    }

    /// For a log found among `client`'s, as seen from the project whose checkouts are `roots`.
    pub fn identity(&self, client: Client, roots: &[&str]) -> LogIdentity {
        LogIdentity {
            cwd: client.working_folder(self.file(), roots).map(String::from),
            recognised: self.head.format.is_some(),
            has_events: self.has_events(),
            subagents: client.subagent_folders(&self.path).filter(|_| !self.is_subagents()),
        }
    }

    pub fn file(&self) -> LogFile<'_> {
        LogFile { path: &self.path, head: &self.head }
    }

    /// Whether it holds demur's own events, as a hook's log does, and not a client's transcript.
    pub(crate) fn is_hooks(&self) -> bool {
        self.head.format == Some(Format::Demur)
    }

    pub(crate) fn is_subagents(&self) -> bool {
        self.head.agent.is_some()
    }

    /// Whether it is a main agent's transcript, which a client copies when it resumes or forks a session.
    pub(crate) fn may_be_copied(&self) -> bool {
        !self.is_hooks() && !self.is_subagents() && !self.superseded
    }

    /// Whether it tells the same session as `other`, and tells it better.
    pub(crate) fn supersedes(&self, other: &Self) -> bool {
        let (own, theirs) = (&self.head, &other.head);
        let is_same_session = own.format == theirs.format && own.session.is_some() && own.session == theirs.session;
        // A log with no event, such as the stub that a crash leaves, is the worst. Of two of a kind, the later was
        // begun with the history so far.
        let rank = |log: &Self| (log.has_events(), log.head.precedence, log.head.started);
        is_same_session && theirs.precedence.is_some() && self.has_events() && rank(self) > rank(other)
    }

    pub(crate) fn is_recent(at: i64, now: i64) -> bool {
        now < at.saturating_add(QUIET_MILLIS)
    }

    pub(crate) fn grows(&self) -> bool {
        self.written_at.is_some()
    }

    pub(crate) fn quiet_at(&self) -> Option<i64> {
        self.written_at.map(|at| at.saturating_add(QUIET_MILLIS))
    }

    pub(crate) fn is_quiet(&self, now: i64) -> bool {
        self.quiet_at().is_none_or(|at| at <= now)
    }

    // A fault is not reported here, because the replay meets it again.
    fn probe(host: &dyn Host, path: &str, written_at: Option<i64>) -> Self {
        let (mut reader, mut batch, mut buffer) = (LogReader::new(path), Batch::default(), vec![0; PROBE_BYTES]);
        let (mut log, mut bytes) = (Self { path: path.into(), written_at, ..Self::default() }, Bytes::default());
        let lacks_project = |reader: &LogReader, batch: &Batch| {
            let Head { format, cwd, file, .. } = reader.head();
            format.is_some_and(Client::names_folder_late)
                && cwd.is_none()
                && file.is_none()
                && batch.entries.len() < MAX_PROBED_EVENTS
        };
        while (batch.entries.is_empty() || lacks_project(&reader, &batch))
            && (reader.format().is_some() || batch.problems.len() <= MAX_PROBLEMS)
        {
            batch.problems.truncate(MAX_PROBLEMS);
            let Ok(length @ 1..) = bytes.read(host, path, log.grows(), &mut buffer) else {
                if written_at.is_none() {
                    let _ = reader.finish(&mut batch);
                } else {
                    reader.pause(&mut batch);
                }
                break;
            };
            reader.push(&buffer[..length], &mut batch);
        }
        log.origin = batch.entries.first().map(|entry| fingerprint(&entry.event));
        log.head = reader.head().clone();
        if let Some(client) = log.head.format
            && let Some(side_file) = client.side_file(log.file())
            && let Ok(length) = host.read(&side_file, 0, &mut buffer)
        {
            client.read_side_file(&json::decode(&buffer[..length]), &mut log.head);
        }
        if let Some(client) = log.head.format.filter(|_| log.head.cwd.is_none()) {
            let checkouts = host.checkouts(log.head.file.as_deref());
            let roots: Vec<_> = checkouts.iter().map(String::as_str).collect();
            log.head.cwd = client.working_folder(log.file(), &roots).map(String::from);
        }
        log
    }
}
