//! One hook's effect on its session: the events observed, the lines to log and what to answer.

use std::path::PathBuf;

use demur_core::{
    Body, Config, EVENT_VERSION, Event, Notice, NoticeCode, Outcome, Reviewer, State, StatusLevel, Verdict, VerdictBy,
    digest, json, redact, step,
};
use demur_formats::Client;
use demur_formats::hook::{Hook, Stitcher};
use demur_sessions::Verdicts;
use serde::{Deserialize, Serialize};

use super::outbox::Outbox;
use super::transcripts::OnDisk;

pub struct Session {
    pub state: State,
    pub memory: Memory,
    /// For the next outcome.
    pub notices: Vec<Notice>,
}

/// What the hook keeps beside the detector's state.
#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Memory {
    stitcher: Stitcher,
    pub outbox: Outbox,
    /// The advice that answered the latest prompt, for a client that keeps only its last hook's.
    prompt_advice: Option<String>,
    /// The session started while muted.
    missed_briefing: bool,
    /// A digest of the config notices that the person has been shown.
    config_notices: Option<u64>,
    /// Where to look for the project's config when a payload names no folder.
    pub cwd: Option<String>,
    /// When this session last did the chores of demur's home.
    pub chores_at: i64,
}

/// The circumstances of one run.
pub struct Occasion<'a> {
    pub config: &'a Config,
    pub config_notices: &'a [Notice],
    pub now: i64,
    /// False when muted or only watching.
    pub advising: bool,
    /// Reads the person's verdicts from demur's home.
    pub verdicts: &'a dyn Fn() -> Verdicts,
}

#[derive(Default)]
pub struct Answer {
    /// Whole lines.
    pub log: String,
    pub stdout: Option<String>,
    pub stderr: Option<String>,
}

/// A line of a session's log.
#[derive(Serialize)]
struct Record {
    #[serde(flatten)]
    event: Event,
    v: u32,
    /// For an event that has no time of its own. Giving it one would let time pass.
    #[serde(skip_serializing_if = "Option::is_none")]
    logged_at: Option<i64>,
    /// Where the hook ran, for a session that names no folder. As the event's, it would change which edits count.
    #[serde(skip_serializing_if = "Option::is_none")]
    ran_in: Option<PathBuf>,
    outcome: Outcome,
    #[serde(skip_serializing_if = "Option::is_none")]
    advised: Option<bool>,
    #[serde(skip_serializing_if = "Option::is_none")]
    delivered: Option<String>,
}

impl Session {
    pub fn new(id: &str) -> Self {
        Self { state: State::new(id), memory: Memory::default(), notices: Vec::new() }
    }

    pub fn tell_reset(&mut self, message: String) {
        self.notices.push(Notice::new(NoticeCode::StateReset, message));
    }

    pub fn answer(&mut self, hook: &mut Hook, occasion: &Occasion) -> Answer {
        if occasion.advising && std::mem::take(&mut self.memory.missed_briefing) {
            self.memory.stitcher.brief_again();
        }
        let (repeats_advice, at_start) = (hook.repeats_advice(), hook.is_start());
        let Some(events) = self.memory.stitcher.stitch(hook, occasion.now, occasion.config, &OnDisk) else {
            let advice = self.memory.prompt_advice.as_deref().filter(|_| repeats_advice && occasion.advising);
            return Answer { stdout: hook.reply(advice, None), ..Answer::default() };
        };
        let mut records: Vec<Record> = events.into_iter().map(|event| self.observe(hook, event, occasion)).collect();

        // Advice waits for a hook that logs something, so that the log has every text that the agent was given.
        let advice = records.last_mut().filter(|_| occasion.advising && hook.reaches_agent()).and_then(|last| {
            last.delivered = self.memory.outbox.take_advice(hook.agent.as_deref(), at_start);
            last.delivered.clone()
        });
        let (mut message, mut stderr) = (None, None);
        if hook.reaches_person() {
            message = self.memory.outbox.take_messages();
        } else if !hook.client.shows_messages() {
            stderr = self.memory.outbox.take_messages();
        }
        let stdout = match records.last() {
            Some(record) if hook.client == Client::Generic => {
                let mut outcome = Outcome { advice: advice.clone(), ..record.outcome.clone() };
                if outcome.status.level != StatusLevel::Ok {
                    outcome.status.level = self.level_after_dismissals(occasion).unwrap_or(outcome.status.level);
                }
                Some(json::to_string(&outcome))
            }
            _ => hook.reply(advice.as_deref(), message.as_deref()),
        };
        if repeats_advice {
            self.memory.prompt_advice = advice;
        }
        let lines = records.iter().filter(|record| !record.outcome.repeat).map(|record| json::to_string(record) + "\n");
        Answer { log: lines.collect(), stdout, stderr }
    }

    fn observe(&mut self, hook: &Hook, event: Event, occasion: &Occasion) -> Record {
        let event = redact::event_under(event, occasion.config);
        let mut outcome = step(occasion.config, &mut self.state, &event);
        outcome.notices.append(&mut self.notices);
        self.memory.stitcher.observed(&event, &outcome);
        self.memory.outbox.settle(&event, &outcome);
        if !occasion.config.advise {
            // It may have been held before the setting changed.
            self.memory.outbox.drop_advice();
        }
        if occasion.advising {
            outcome.notices.extend_from_slice(self.unseen(occasion.config_notices));
            self.memory.outbox.add_messages(hook.client, &outcome);
            if let Some(reviewer) = called_in(&outcome, occasion.config).filter(|_| hook.client.shows_messages()) {
                self.memory.outbox.announce_review(reviewer, occasion.config);
            }
            if let Some(advice) = advice_for(hook.client, &outcome, occasion.config) {
                self.memory.outbox.add_advice(&event, &advice, &outcome.findings);
            }
        } else {
            self.memory.outbox = Outbox::default();
            self.memory.missed_briefing |= event.body == Body::Start && event.agent.is_none();
        }
        let is_nowhere = event.cwd.is_none() && self.memory.cwd.is_none();
        Record {
            ran_in: is_nowhere.then(std::env::current_dir).and_then(Result::ok).filter(|path| path.to_str().is_some()),
            v: EVENT_VERSION,
            logged_at: event.at.is_none().then_some(occasion.now),
            advised: (!occasion.advising).then_some(false),
            delivered: None,
            event,
            outcome,
        }
    }

    /// `None` if the person has dismissed nothing. The verdicts go to a copy of the state, since the stored one must
    /// follow from the log alone.
    fn level_after_dismissals(&self, occasion: &Occasion) -> Option<StatusLevel> {
        let (mut state, mut level) = (self.state.clone(), None);
        for given in (occasion.verdicts)().dismissals() {
            let verdict = Verdict { right: false, by: VerdictBy::Person };
            let event = Event::new(Body::Verdict { finding: given.finding.clone(), verdict });
            level = Some(step(occasion.config, &mut state, &event).status.level);
        }
        level
    }

    /// The config's notices, unless they are the ones last shown.
    fn unseen<'a>(&mut self, notices: &'a [Notice]) -> &'a [Notice] {
        let messages: Vec<&[u8]> = notices.iter().map(|notice| notice.message.as_bytes()).collect();
        let current = (!notices.is_empty()).then(|| digest(&messages));
        if std::mem::replace(&mut self.memory.config_notices, current) == current { &[] } else { notices }
    }
}

/// The reviewer that the outcome's advice asks for.
fn called_in(outcome: &Outcome, config: &Config) -> Option<Reviewer> {
    let advice = outcome.advice.as_deref()?;
    outcome.route.filter(|reviewer| advice.contains(reviewer.agent_name(config)))
}

fn advice_for(client: Client, outcome: &Outcome, config: &Config) -> Option<String> {
    let advice = outcome.advice.as_deref()?;
    Some(match called_in(outcome, config).filter(|_| client.lacks_reviewers()) {
        Some(reviewer) => format!(
            "{advice}\nIf there is no subagent of that name, give these instructions to a general one, or follow them \
             yourself:\n{}",
            reviewer.instructions(config).trim()
        ),
        None => advice.to_owned(),
    })
}
