//! Detects a log's format, and hands each record to that client's module.

use serde::{Deserialize, Serialize};

use super::replay::Replay;
use super::{Batch, Conversation, Problem};
use crate::Format;
use crate::clients::generic::transcript as events;
use crate::clients::{claude, codex, copilot, gemini};
use crate::json::Value;

/// How many unrecognised records are kept in case the log turns out to be demur's own, where each is a problem.
const MAX_UNPLACED: usize = 100;

impl Format {
    fn of(record: Value) -> Option<Self> {
        if events::recognises(record) {
            Some(Self::Demur)
        } else if codex::transcript::recognises(record) {
            Some(Self::Codex)
        } else if copilot::transcript::recognises(record) {
            Some(Self::Copilot)
        } else if gemini::transcript::recognises(record) {
            Some(Self::Gemini)
        } else {
            claude::transcript::recognises(record).then_some(Self::Claude)
        }
    }
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Interpreter {
    name: String,
    pub log: Conversation,
    pub replay: Replay,
    claude: claude::transcript::Transcript,
    codex: codex::transcript::Transcript,
    gemini: gemini::transcript::Transcript,
    copilot: copilot::transcript::Transcript,
    /// What was wrong with the first line, for the message if nothing is ever recognised.
    first_fault: Option<String>,
    #[serde(skip)]
    unplaced: Vec<Problem>,
}

impl Interpreter {
    pub fn new(name: &str, format: Option<Format>) -> Self {
        let mut interpreter = Self { name: name.into(), ..Self::default() };
        interpreter.log.head.format = format;
        interpreter
    }

    pub fn read(&mut self, line: u64, record: Result<Value, String>, batch: &mut Batch) {
        if let Err(message) = record.and_then(|record| self.interpret(line, record, batch)) {
            if self.log.head.format.is_none() && self.first_fault.is_none() {
                self.first_fault = Some(format!("line {line}: {message}"));
            }
            batch.problems.push(Problem { line, message });
        }
        self.deliver(batch);
    }

    fn interpret(&mut self, line: u64, record: Value, batch: &mut Batch) -> Result<(), String> {
        let Some(format) = self.log.head.format.or_else(|| self.detect(line, record, batch)) else { return Ok(()) };
        let log = &mut self.log;
        log.begin(line);
        match format {
            Format::Demur => log.relay(events::read(line, record)?),
            Format::Claude => self.claude.read(record, log)?,
            Format::Codex => self.codex.read(record, log),
            Format::Gemini => self.gemini.read(record, &self.name, log),
            Format::Copilot => self.copilot.read(record, log),
            Format::Vscode | Format::Cursor => {}
        }
        Ok(())
    }

    fn detect(&mut self, line: u64, record: Value, batch: &mut Batch) -> Option<Format> {
        self.log.head.format = Format::of(record);
        match self.log.head.format {
            Some(Format::Demur) => batch.problems.append(&mut self.unplaced),
            None if self.unplaced.len() < MAX_UNPLACED => {
                self.unplaced.extend(events::read(line, record).err().map(|message| Problem { line, message }));
            }
            _ => {}
        }
        self.log.head.format
    }

    pub fn deliver(&mut self, batch: &mut Batch) {
        let transcript = self.log.head.format != Some(Format::Demur);
        for entry in self.log.ready.drain(..) {
            if self.replay.is_new(&entry.event, transcript) {
                batch.entries.push(entry);
            }
        }
    }

    pub fn finish(&mut self, batch: &mut Batch) -> Result<(), String> {
        if self.log.head.format.is_none() {
            let unplaced = self.unplaced.first().map(|Problem { line, message }| format!("line {line}: {message}"));
            let cause = self.first_fault.clone().or(unplaced).unwrap_or_else(|| "it is empty".into());
            return Err(format!(
                "nothing recognised: not a log of Claude Code, Codex, Gemini CLI, Copilot or demur ({cause})"
            ));
        }
        self.log.finish();
        self.deliver(batch);
        Ok(())
    }

    /// Forgets what was in progress, and keeps whose log this is.
    pub fn lose_track(&mut self) {
        self.log.lose_track();
        self.claude.leave_history();
        self.codex.leave_history();
    }

    pub fn rewind(&mut self) {
        self.replay.rewind();
        *self =
            Self { name: std::mem::take(&mut self.name), replay: std::mem::take(&mut self.replay), ..Self::default() };
    }
}
