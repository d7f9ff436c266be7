//! Detects a log's format, and hands each record to that client's transcript reader.

use serde::{Deserialize, Serialize};

use super::conversation::Conversation;
use super::entry::{Batch, Problem};
use super::records::Sink;
use super::replay::Replay;
use super::transcript::{Fault, Record};
use crate::clients::Parser;
use crate::json::Members;
use crate::{Client, Format};

/// How many unrecognised records are kept in case the log turns out to be demur's own, where each is a problem.
const MAX_UNPLACED: usize = 100;

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Interpreter {
    pub log: Conversation,
    pub replay: Replay,
    /// None until the format is known.
    parser: Option<Parser>,
    /// What was wrong with the first line, for the message if nothing is ever recognised.
    first_fault: Option<String>,
    #[serde(skip)]
    unplaced: Vec<Problem>,
}

/// An interpreter, with the batch that it is filling.
pub(super) struct Filling<'a>(pub &'a mut Interpreter, pub &'a mut Batch);

impl Sink for Filling<'_> {
    fn record(&mut self, record: &mut Record) -> serde_json::Result<()> {
        let line = record.first_line();
        match self.0.interpret(line, record, self.1) {
            Ok(()) => {}
            Err(Fault::Meaning(message)) => self.problem(line, message),
            Err(Fault::Json(error)) => return Err(error),
        }
        self.0.deliver(self.1);
        Ok(())
    }

    fn problem(&mut self, line: u64, message: String) {
        if self.0.parser.is_none() {
            self.0.first_fault.get_or_insert_with(|| format!("line {line}: {message}"));
        }
        self.1.problems.push(Problem { line, message });
    }
}

impl Interpreter {
    pub fn new(path: &str, format: Option<Format>) -> Self {
        let mut interpreter = Self::default();
        interpreter.log.path = path.into();
        interpreter.set_format(format);
        interpreter
    }

    fn set_format(&mut self, format: Option<Format>) {
        (self.log.head.format, self.parser) = (format, format.map(Parser::of));
    }

    fn interpret(&mut self, line: u64, record: &mut Record, batch: &mut Batch) -> Result<(), Fault> {
        if self.parser.is_none() {
            self.detect(line, record, batch)?;
        }
        let Some(parser) = &mut self.parser else { return Ok(()) };
        self.log.begin(line);
        parser.transcript().read(record, &mut self.log)
    }

    fn detect(&mut self, line: u64, record: &mut Record, batch: &mut Batch) -> Result<(), Fault> {
        let members: Members = record.parse()?;
        self.set_format(Client::first_to_claim(|client| Parser::of(client).transcript().recognises(&members)));
        match self.log.head.format {
            Some(Format::Demur) => batch.problems.append(&mut self.unplaced),
            None if self.unplaced.len() < MAX_UNPLACED => {
                let as_event = Parser::of(Format::Demur).transcript().read(record, &mut Conversation::default());
                if let Err(Fault::Meaning(message)) = as_event {
                    self.unplaced.push(Problem { line, message });
                }
            }
            _ => {}
        }
        Ok(())
    }

    fn deliver(&mut self, batch: &mut Batch) {
        let transcript = self.log.head.format != Some(Format::Demur);
        for entry in self.log.ready.drain(..) {
            if self.replay.is_new(&entry.event, transcript) {
                batch.entries.push(entry);
            }
        }
    }

    pub fn catch_up(&mut self, ended: bool, batch: &mut Batch) {
        if let Some(parser) = &mut self.parser {
            parser.transcript().catch_up(ended, &mut self.log);
            self.deliver(batch);
        }
    }

    pub fn settle(&mut self, batch: &mut Batch) {
        if self.parser.as_mut().is_some_and(|parser| !parser.transcript().marks_turn_ends()) {
            self.log.stop_after_reply();
            self.deliver(batch);
        }
    }

    pub fn finish(&mut self, batch: &mut Batch) -> Result<(), String> {
        if self.parser.is_none() {
            let unplaced = self.unplaced.first().map(|Problem { line, message }| format!("line {line}: {message}"));
            let cause = self.first_fault.clone().or(unplaced).unwrap_or_else(|| "it is empty".into());
            let agents = Client::ALL.into_iter().filter(|client| *client != Format::Demur);
            let titles: Vec<_> = agents.map(Client::title).collect();
            return Err(format!("nothing recognised: not a log of {} or demur ({cause})", titles.join(", ")));
        }
        self.catch_up(true, batch);
        self.log.finish();
        self.deliver(batch);
        Ok(())
    }

    /// Forgets what was in progress, and keeps whose log this is.
    pub fn lose_track(&mut self) {
        self.log.lose_track();
        if let Some(parser) = &mut self.parser {
            parser.transcript().leave_history();
        }
    }

    pub fn rewind(&mut self) {
        self.replay.rewind();
        *self = Self { replay: std::mem::take(&mut self.replay), ..Self::new(&self.log.path, None) };
    }
}
