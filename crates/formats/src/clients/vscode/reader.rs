//! Tells apart the three kinds of file in which a chat is kept.

use serde::{Deserialize, Serialize};

use super::session::Session;
use super::transcript::CopilotChat;
use crate::json::{Members, Raw};
use crate::log::{Conversation, Fault, Record, Transcript};

/// The editor leaves a session's old file beside its change log, and a transcript has no results and no model.
const TRANSCRIPT: u8 = 1;
const WHOLE_FILE: u8 = 2;
const CHANGE_LOG: u8 = 3;

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(crate) struct Reader {
    session: Session,
    transcript: CopilotChat,
}

impl Transcript for Reader {
    fn recognises(&self, record: &Members) -> bool {
        let is_change = match record.get("kind").integer() {
            Some(0) => is_session(&record.get("v").members()),
            Some(1..=3) => record.get("k").first().tag() == "requests",
            _ => false,
        };
        let is_start = record.get("type").tag() == "session.start";
        is_change || is_session(record) || is_start && record.get("data").get("vscodeVersion").exists()
    }

    fn read(&mut self, record: &mut Record, log: &mut Conversation) -> Result<(), Fault> {
        let members: Members = record.parse()?;
        if members.get("type").exists() {
            log.head.precedence.get_or_insert(TRANSCRIPT);
            self.transcript.read(&members, log);
            return Ok(());
        }
        log.head.rough_times = true;
        match members.get("kind").integer() {
            Some(kind) => {
                log.head.precedence = Some(CHANGE_LOG);
                self.session.change(kind, &members, record, log);
            }
            None if members.get("requests").is_list() => {
                log.head.precedence = Some(WHOLE_FILE);
                self.session.whole(&members, record, log);
            }
            None => {}
        }
        Ok(())
    }

    fn catch_up(&mut self, ended: bool, log: &mut Conversation) {
        self.session.catch_up(ended, log);
    }
}

/// Other programs keep lists of `requests` too.
fn is_session(record: &Members) -> bool {
    let is_request = |request: Raw| request.get("message").exists() && request.get("response").is_list();
    let has = |key| record.get(key).exists();
    let requests = record.get("requests");
    requests.is_list()
        && (has("responderUsername")
            || has("initialLocation")
            || has("sessionId") && has("creationDate")
            || is_request(requests.first()))
}
