//! One request and its response, while the editor is still changing them.
//!
//! Parts are held back until the request ends, when their arguments and results are known. A follower cannot wait that
//! long, so it is given those that will not change. Either way an event has the same id and time.

use serde::{Deserialize, Serialize};

use super::part::{Kind, Part};
use super::rounds::Rounds;
use super::steps::Steps;
use super::{markup, uri};
use crate::json::{Members, Raw};
use crate::log::{Conversation, Record, hash, is_model};

/// Values of `modelState.value`. The others mean that the response is under way.
const COMPLETE: i64 = 1;
const CANCELLED: i64 = 2;
const FAILED: i64 = 3;

/// Past this many bytes of parts, a follower is given calls that may still be running.
const MAX_HELD: usize = 128 << 10;

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct Turn {
    pub key: Option<u64>,
    held: Vec<Part>,
    /// It waits for the last parts of the response, which the editor writes after the result.
    #[serde(skip_serializing_if = "Option::is_none")]
    rounds: Option<Rounds>,
    /// The length of the response, and how much of it has been reported.
    length: usize,
    reported: usize,
    steps: Steps,
    state: Option<i64>,
    has_result: bool,
    /// It was cancelled, it failed, or it stopped to ask whether to go on.
    cut_short: bool,
    began_at: Option<i64>,
    ended_at: Option<i64>,
    /// The person chose the model, and did not leave that to the service.
    names_model: bool,
    /// It is answered by a participant that may read and run things without the editor's knowledge.
    may_hide_calls: bool,
    shows_calls: bool,
}

impl Turn {
    /// The same wherever the request is written. Early versions give too little for one.
    pub fn key(request: &Members) -> Option<u64> {
        let (id, time) = (request.get("requestId"), request.get("timestamp"));
        id.or(time).exists().then(|| hash(&[id.tag(), time.json(), &prompt(request)].map(str::as_bytes)))
    }

    pub fn begin(request: &Members, key: Option<u64>, log: &mut Conversation) -> Self {
        log.set_agent(None);
        log.set_time(request.get("timestamp"));
        log.calls_hidden = false;
        let turn = Self { key, began_at: log.at, steps: Steps::new(key), ..Self::default() };
        request.get("response").items().iter().any(|part| note_folder(&part.members(), log));
        let attached = request.get("variableData").get("variables").items();
        let mut files = attached.iter().map(|it| it.members()).filter(|it| it.get("kind").tag() == "file");
        log.head.file = log.head.file.take().or_else(|| files.find_map(|it| uri::file_of(it.get("value"))));

        // Buttons such as "Continue" are sent as requests too.
        let is_typed = !request.get("confirmation").exists() && !request.get("isSystemInitiated").is_true();
        let text = prompt(request);
        if let Some(call) = markup::terminal_notice(&text) {
            log.finished_call(turn.steps.id("notice"), &call);
        } else if is_typed && !text.trim().is_empty() {
            log.prompt(turn.steps.id("prompt"), &text);
        }
        turn
    }

    /// Takes all that a request has so far.
    pub fn fill(&mut self, request: &Members, record: &mut Record, log: &mut Conversation) {
        for field in ["modelId", "agent", "usedContext", "response", "result", "isCanceled", "modelState"] {
            if request.get(field).exists() {
                self.set(field, request.get(field), record, log);
            }
        }
        self.cut_short |= request.get("responseErrorDetails").is_object();
        // A file that is saved whole calls a response cancelled while it is under way.
        if self.state == Some(CANCELLED) && !self.has_result {
            self.state = None;
        }
    }

    pub fn set(&mut self, field: &str, value: Raw, record: &mut Record, log: &mut Conversation) {
        match field {
            "modelId" => {
                // The editor puts the model's provider first.
                let id = value.name().unwrap_or_default();
                let name = id.split_once('/').map_or(&*id, |(_, name)| name);
                self.names_model = !name.is_empty() && is_model(name);
                log.set_model_name(self.names_model.then(|| name.into()));
            }
            "agent" => self.may_hide_calls |= value.get("id").name().is_some_and(|id| !is_copilots(&id)),
            "usedContext" => self.may_hide_calls |= value.get("documents").first().exists(),
            "response" => self.splice(Some(0), value, record, log),
            "result" if value.is_object() => self.take_result(&value.members(), log),
            "isCanceled" => self.cut_short |= value.is_true(),
            "modelState" => {
                self.state = value.get("value").integer();
                self.cut_short |= matches!(self.state, Some(CANCELLED | FAILED));
                if self.state == Some(COMPLETE) {
                    self.ended_at = value.get("completedAt").time().or(self.ended_at);
                }
            }
            _ => {}
        }
    }

    /// Cuts the response at `from`, and adds `parts`.
    pub fn splice(&mut self, from: Option<usize>, parts: Raw, record: &mut Record, log: &mut Conversation) {
        self.length = from.unwrap_or(self.length);
        self.held.retain(|part| part.index < self.length);
        // The first versions wrote a response as one text.
        for raw in if parts.is_list() { parts.items() } else { vec![parts] }.into_iter().filter(|raw| raw.json() != "")
        {
            let (index, members) = (self.length, raw.members());
            self.length = index.saturating_add(1);
            record.locate(raw, log);
            note_folder(&members, log);
            if members.get("kind").tag() == "autoModeResolution" {
                log.set_model(members.get("resolved").get("id"));
            }
            let Some(part) = Part::read(raw, &members, index, log.line()).filter(|_| index >= self.reported) else {
                continue;
            };
            part.tool().into_iter().for_each(|call| uri::note_file(&call.input, log));
            self.held.push(part);
        }
    }

    pub fn is_over(&self) -> bool {
        self.state.map_or(self.has_result, |state| matches!(state, COMPLETE | CANCELLED | FAILED))
    }

    /// Reports the steps before the first call that is running, and before text that may still grow.
    pub fn report_settled(&mut self, log: &mut Conversation) {
        self.add_rounds();
        let is_full = self.held.iter().map(Part::size).sum::<usize>() > MAX_HELD;
        // An edit that names no file is told its file by the change that follows it.
        let last_change = self.held.iter().rposition(|part| part.kind == Kind::Change);
        let is_open = |(place, part): (usize, &Part)| {
            let is_nameless = part.is_edit() && part.tool().is_some_and(|call| call.input.paths().next().is_none());
            part.running || is_nameless && last_change < Some(place)
        };
        let open = self.held.iter().enumerate().position(is_open).filter(|_| !is_full).unwrap_or(self.held.len());
        if let Some(last) = self.held[..open].iter().rposition(|part| part.tool().is_some()) {
            self.reported = self.held[last].index.saturating_add(1);
            self.report(last + 1, log);
        }
    }

    pub fn end(mut self, log: &mut Conversation) {
        self.add_rounds();
        let is_question = |part: &Part| part.kind == Kind::Question;
        let asks = self.held.iter().rfind(|part| is_question(part) || part.is_call()).is_some_and(is_question);
        let is_concluded = !self.cut_short && !asks && self.state.is_none_or(|state| state == COMPLETE);
        self.report(self.held.iter().rposition(|part| part.tool().is_some()).map_or(0, |last| last + 1), log);
        self.steps.leave_subagents(log);
        log.at = log.at.max(self.ended_at);
        self.report(self.held.len(), log);
        if is_concluded { log.stop(self.steps.id("stop")) } else { log.interrupt() }
    }

    fn report(&mut self, count: usize, log: &mut Conversation) {
        self.shows_calls |= self.held.iter().any(Part::is_call);
        log.calls_hidden = self.may_hide_calls && !self.shows_calls;
        self.steps.report(self.held.drain(..count), log);
    }

    fn take_result(&mut self, result: &Members, log: &mut Conversation) {
        let metadata = result.get("metadata").members();
        self.has_result = true;
        self.cut_short |= result.get("errorDetails").is_object();
        self.shows_calls |= metadata.get("toolCallRounds").is_list();
        let elapsed = result.get("timings").get("totalElapsed").integer();
        self.ended_at = self.began_at.zip(elapsed).map(|(began, elapsed)| began.saturating_add(elapsed));
        if !self.names_model {
            log.set_model(metadata.get("resolvedModel"));
        }
        self.rounds = Some(Rounds::read(&metadata, log.line()));
    }

    fn add_rounds(&mut self) {
        if let Some(rounds) = self.rounds.take() {
            rounds.add_to(&mut self.held, self.reported == 0);
        }
    }
}

fn prompt(request: &Members) -> String {
    let message = request.get("message");
    message.get("text").or(message).string().unwrap_or_default()
}

/// The editor's own participants pass a request on to Copilot once it is set up.
fn is_copilots(participant: &str) -> bool {
    participant.to_ascii_lowercase().starts_with("github.copilot") || participant.starts_with("setup.")
}

/// Copilot gives its text the workspace's first folder, for the links in it.
fn note_folder(part: &Members, log: &mut Conversation) -> bool {
    let Some(folder) = uri::path(part.get("baseUri")) else { return false };
    log.set_cwd(folder.trim_end_matches('/'));
    true
}
