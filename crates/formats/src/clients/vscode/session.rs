//! A chat as the editor saves or exports it: an object with a list of `requests`.
//!
//! Since version 1.109 the saved file is a log of changes to that object. Only the last request ever changes, so only it
//! is kept. A request that the person undoes later has been reported by then, and stays part of what happened.
//!
//! One save writes a request's `result` and `modelState` before the last parts of its `response`. So a request that is
//! over stays open until those parts have come, or the save has plainly ended.

use serde::{Deserialize, Serialize};

use super::turn::Turn;
use crate::bounded::push_bounded;
use crate::json::{Members, Raw};
use crate::log::{Conversation, Record};
use crate::path::file_stem;

/// The kinds of change. The last, which deletes a field, takes back nothing that matters here.
const START: i64 = 0;
const SET: i64 = 1;
const PUSH: i64 = 2;

const MAX_KNOWN: usize = 256;

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Session {
    /// The length of the list of requests.
    length: usize,
    /// The request that has not ended, and its place in the list.
    open: Option<(usize, Turn)>,
    /// The keys of the latest requests. When one is removed, those after it are written again.
    known: Vec<u64>,
}

impl Session {
    pub fn whole(&mut self, session: &Members, record: &mut Record, log: &mut Conversation) {
        let requests = session.get("requests").items();
        // An export has no id, but Copilot notes one in each result.
        let noted = || requests.iter().find_map(|it| it.get("result").get("metadata").get("sessionId").name());
        let first_request = || requests.first()?.get("requestId").name();
        log.set_session(&session.get("sessionId").name().or_else(noted).or_else(first_request).unwrap_or_default());
        self.push(0, &requests, record, log);
    }

    pub fn change(&mut self, kind: i64, change: &Members, record: &mut Record, log: &mut Conversation) {
        let (path, value) = (change.get("k").items(), change.get("v"));
        let index = |number: Raw| usize::try_from(number.integer()?).ok();
        let cut = index(change.get("i"));
        if kind != START && log.head.session.is_none() {
            // The editor sometimes loses a log's first line.
            let name = file_stem(&log.path).to_owned();
            log.set_session(&name);
        }
        let (request, field) = match &path[..] {
            _ if kind == START => return self.whole(&value.members(), record, log),
            [list] if list.tag() == "requests" && matches!(kind, SET | PUSH) => {
                let from = if kind == SET { 0 } else { cut.unwrap_or(self.length) };
                return self.push(from, &value.items(), record, log);
            }
            [list, request, field @ ..] if list.tag() == "requests" => (index(*request), field),
            _ => return self.end_if_over(log),
        };
        if let (SET, [], Some(request)) = (kind, field, request) {
            return self.push(request, &[value], record, log);
        }
        // A line that added a request was lost, so the places are further on than they were counted.
        if let Some(request) = request.filter(|request| *request >= self.length) {
            self.length = request.saturating_add(1);
            self.open.iter_mut().for_each(|(place, _)| *place = request);
        }
        let Some((_, turn)) = self.open.as_mut().filter(|(place, _)| Some(*place) == request) else { return };
        match (kind, field) {
            (PUSH, [name]) if name.tag() == "response" => {
                turn.splice(cut, value, record, log);
                self.end_if_over(log);
            }
            (SET, [name]) => turn.set(name.tag(), value, record, log),
            _ => {}
        }
    }

    pub fn catch_up(&mut self, ended: bool, log: &mut Conversation) {
        self.end_if_over(log);
        if ended {
            self.end(log);
        } else if let Some((_, turn)) = &mut self.open {
            turn.report_settled(log);
        }
    }

    /// Cuts the list at `from`, and adds `requests`.
    fn push(&mut self, from: usize, requests: &[Raw], record: &mut Record, log: &mut Conversation) {
        self.length = from;
        for (raw, request) in requests.iter().map(|raw| (*raw, raw.members())) {
            let (place, key) = (self.length, Turn::key(&request));
            self.length = place.saturating_add(1);
            let is_open = |(_, turn): &(usize, Turn)| key.is_some() && turn.key == key;
            if !self.open.as_ref().is_some_and(is_open) {
                if !request.get("message").exists() || key.is_some_and(|key| self.known.contains(&key)) {
                    continue;
                }
                key.into_iter().for_each(|key| push_bounded(&mut self.known, key, MAX_KNOWN));
                self.end(log);
                record.locate(raw, log);
                self.open = Some((place, Turn::begin(&request, key, log)));
            }
            if let Some((index, turn)) = &mut self.open {
                *index = place;
                turn.fill(&request, record, log);
            }
            self.end_if_over(log);
        }
        if self.open.as_ref().is_some_and(|(place, _)| *place >= self.length) {
            self.end(log);
        }
    }

    fn end_if_over(&mut self, log: &mut Conversation) {
        if self.open.as_ref().is_some_and(|(_, turn)| turn.is_over()) {
            self.end(log);
        }
    }

    fn end(&mut self, log: &mut Conversation) {
        if let Some((_, turn)) = self.open.take() {
            turn.end(log);
        }
    }
}
