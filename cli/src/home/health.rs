//! What `demur doctor` is told: when each client last fired, and the latest fault of each kind.

use std::fs;
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use demur_core::{json, sanitize};
use demur_formats::Client;
use serde::{Deserialize, Serialize};

use super::files;
use crate::clock::epoch_ms;

const FOLDER: &str = "health";
const VERSION: u32 = 1;
const LONGEST_MESSAGE: usize = 400;

/// A kind of fault. Its code is also its file's name, so that an empty file on a full disk still says what happened.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Cause {
    Arguments,
    Payload,
    StdinOpen,
    StdoutClosed,
    NoHome,
    ReadOnly,
    DiskFull,
    Storage,
    Locked,
    StateDamaged,
    Timeout,
    Panic,
}

impl Cause {
    const ALL: [Self; 12] = [
        Self::Arguments,
        Self::Payload,
        Self::StdinOpen,
        Self::StdoutClosed,
        Self::NoHome,
        Self::ReadOnly,
        Self::DiskFull,
        Self::Storage,
        Self::Locked,
        Self::StateDamaged,
        Self::Timeout,
        Self::Panic,
    ];

    /// The code, what happened, and what to do about it.
    fn texts(self) -> (&'static str, &'static str, &'static str) {
        match self {
            Self::Arguments => ("arguments", "the hook's command line is wrong", "Run `demur install` again."),
            Self::Payload => (
                "payload",
                "a payload could not be read",
                "If it keeps happening, the client's format may have changed: update demur.",
            ),
            Self::StdinOpen => (
                "stdin-open",
                "stdin never ended, so the hook timed out waiting for a whole payload",
                "Whatever runs the hook must write one JSON payload to its stdin.",
            ),
            Self::StdoutClosed => (
                "stdout-closed",
                "stdout was closed, so the reply was not delivered",
                "Check that the hook's command does not redirect or close its output.",
            ),
            Self::NoHome => ("no-home", "demur's home is missing", "Set DEMUR_HOME to a folder that you can write."),
            Self::ReadOnly => {
                ("read-only", "demur's home is read-only", "Make it writable, or set DEMUR_HOME to a folder that is.")
            }
            Self::DiskFull => ("disk-full", "the disk is full", "Free some space; counting resumes by itself."),
            Self::Storage => (
                "storage",
                "a session's files could not be used",
                "Check that demur's home is a folder on a local disk that supports file locks.",
            ),
            Self::Locked => (
                "locked",
                "another process kept a session's lock, so an event was not counted",
                "End the stopped `demur hook` process that holds it; the lock goes with it.",
            ),
            Self::StateDamaged => (
                "state-damaged",
                "a session's state was damaged",
                "Nothing, unless it keeps happening: then check the disk.",
            ),
            Self::Timeout => (
                "timeout",
                "the hook ran out of time",
                "If demur's home is on a network drive, set DEMUR_HOME to a local folder.",
            ),
            Self::Panic => ("panic", "the hook failed inside demur", "This is a bug in demur: please report it."),
        }
    }
}

/// Something that went wrong in this run.
#[derive(Debug)]
pub struct Failure {
    pub cause: Cause,
    pub message: String,
}

impl Failure {
    pub fn new(cause: Cause, detail: impl std::fmt::Display) -> Self {
        let message = format!("{}: {detail}", cause.texts().1);
        Self { cause, message: sanitize::shown(&message, LONGEST_MESSAGE) }
    }

    pub fn storage(path: &Path, error: &io::Error) -> Self {
        let cause = match error.kind() {
            ErrorKind::StorageFull | ErrorKind::QuotaExceeded | ErrorKind::FileTooLarge => Cause::DiskFull,
            ErrorKind::PermissionDenied | ErrorKind::ReadOnlyFilesystem => Cause::ReadOnly,
            ErrorKind::NotFound | ErrorKind::NotADirectory => Cause::NoHome,
            _ => Cause::Storage,
        };
        Self::new(cause, format_args!("{}: {error}", path.display()))
    }
}

impl From<Cause> for Failure {
    fn from(cause: Cause) -> Self {
        Self { cause, message: cause.texts().1.to_owned() }
    }
}

/// A recorded failure.
#[derive(Debug, Serialize)]
pub struct Fault {
    /// Epoch milliseconds.
    pub at: i64,
    /// Empty when it is not known.
    pub client: String,
    pub code: String,
    pub message: String,
    pub remedy: &'static str,
}

#[derive(Serialize, Deserialize)]
struct FaultFile {
    v: u32,
    client: String,
    message: String,
}

/// Keeps a failure for `doctor`.
pub fn record(home: &Path, client: Option<Client>, failure: &Failure) {
    let client = client.map_or("", Client::name).to_owned();
    let text = json::to_string(&FaultFile { v: VERSION, client, message: failure.message.clone() });
    // If the home won't take it, `doctor` finds that out by trying to write there itself.
    let _ = files::open_private(&fault_file(home, failure.cause))
        .and_then(|mut file| file.set_len(0).and_then(|()| file.write_all(text.as_bytes())));
}

/// The latest fault of each kind, newest first.
pub fn faults(home: &Path) -> Vec<Fault> {
    let mut faults: Vec<Fault> = Cause::ALL.into_iter().filter_map(|cause| read_fault(home, cause)).collect();
    faults.sort_by_key(|fault| std::cmp::Reverse(fault.at));
    faults
}

fn read_fault(home: &Path, cause: Cause) -> Option<Fault> {
    let path = fault_file(home, cause);
    let at = modified(&path)?;
    let (code, summary, remedy) = cause.texts();
    let stored = fs::read_to_string(&path).ok().and_then(|text| serde_json::from_str::<FaultFile>(&text).ok());
    let (client, message) = stored.map_or_else(|| (String::new(), summary.to_owned()), |s| (s.client, s.message));
    Some(Fault { at, client, code: code.to_owned(), message, remedy })
}

pub fn mark_fired(home: &Path, client: Client) -> io::Result<()> {
    files::open_private(&fired_file(home, client)).and_then(|file| file.set_modified(SystemTime::now()))
}

/// When a hook of this client last ran, to within a minute, in epoch milliseconds.
pub fn last_fired(home: &Path, client: Client) -> Option<i64> {
    modified(&fired_file(home, client))
}

fn fired_file(home: &Path, client: Client) -> PathBuf {
    home.join(FOLDER).join(format!("fired-{}", client.name()))
}

fn fault_file(home: &Path, cause: Cause) -> PathBuf {
    home.join(FOLDER).join(format!("fault-{}.json", cause.texts().0))
}

fn modified(path: &Path) -> Option<i64> {
    fs::metadata(path).and_then(|metadata| metadata.modified()).ok().map(epoch_ms)
}
