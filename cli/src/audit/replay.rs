//! Runs a group's events through the detector, in time order, and counts what comes out.

use std::collections::{HashMap, HashSet};
use std::io::{self, IsTerminal};

use demur_core::{Body, Config, Event, Notice, Outcome, State, redact, sanitize, step};
use demur_formats::{Entry, Format, fingerprint};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

use super::parallel;
use super::plan::Group;
use super::report::{Problem, Report, Session, Step, Timeline};
use super::source::Stream;

/// Less than this is read before a progress bar could be.
const LONG_RUN_BYTES: u64 = 100 << 20;
const MAX_TIMELINES: usize = 10;
const MAX_STEPS: usize = 5000;
const MAX_STEP_TEXT: usize = 2000;

pub struct Replayer<'a> {
    pub groups: &'a [Group],
    config: &'a Config,
    since: Option<i64>,
    /// The first event of every transcript. Meeting one in another log shows that the two overlap.
    origins: HashSet<u64>,
    timelines_wanted: bool,
}

#[derive(Default)]
pub struct Replayed {
    pub sessions: Vec<Session>,
    pub problems: Vec<Problem>,
    pub notices: Vec<Notice>,
    pub format: Option<Format>,
    pub has_events: bool,
    /// The origins that were met, and the main log's last event with its time.
    pub origins_met: HashSet<u64>,
    pub last: (Option<i64>, u64),
    /// The client marked the log's first event as a copy.
    pub opens_with_copy: bool,
}

/// How one replay differs from the ordinary.
#[derive(Default)]
pub struct Pass<'a> {
    /// While the log's events are among these, they are history: the detector sees them, and nothing counts them.
    pub history: Option<&'a HashSet<u64>>,
    pub steps_of: Option<&'a str>,
}

/// A session as it is being replayed.
struct Live {
    state: State,
    session: Session,
    clock: Option<i64>,
    counted: bool,
}

impl<'a> Replayer<'a> {
    pub fn new(config: &'a Config, since: Option<i64>, groups: &'a [Group], timelines_wanted: bool) -> Self {
        let transcripts = groups.iter().filter(|group| group.main.head.format != Some(Format::Demur));
        let origins = transcripts.filter_map(|group| group.main.origin).collect();
        Self { groups, config, since, origins, timelines_wanted }
    }

    pub fn all(&self, threads: usize) -> Vec<Replayed> {
        let size = |index: usize| self.groups[index].sources().map(|source| source.size).sum::<u64>();
        let progress = progress_bar((0..self.groups.len()).map(size).sum());
        // The longest first, so that no thread is left with one at the end.
        let mut order: Vec<_> = (0..self.groups.len()).collect();
        order.sort_by_cached_key(|&index| std::cmp::Reverse(size(index)));
        let replay = |turn: usize| (order[turn], self.run(order[turn], &Pass::default(), &progress));
        let mut results = parallel::map(order.len(), threads, replay);
        results.sort_unstable_by_key(|(index, _)| *index);
        results.into_iter().map(|(_, result)| result).collect()
    }

    pub fn again(&self, group: usize, pass: &Pass) -> Replayed {
        self.run(group, pass, &ProgressBar::hidden())
    }

    /// The worst sessions step by step. Their logs are read a second time, so that the others' steps need no memory.
    pub fn timelines<'r>(&self, report: &'r Report) -> Vec<Timeline<'r>> {
        let timeline = |session: &'r Session| {
            let (steps, total) = if self.groups[session.group].main.once {
                (session.steps.clone(), session.step_count)
            } else {
                let replayed = self.again(session.group, &Pass { steps_of: Some(&session.id), history: None });
                let again = replayed.sessions.into_iter().find(|again| again.id == session.id)?;
                (again.steps, again.step_count)
            };
            Some(Timeline { session, omitted: total - steps.len(), steps })
        };
        report.worst().into_iter().take(MAX_TIMELINES).filter_map(timeline).collect()
    }

    fn run(&self, index: usize, pass: &Pass, progress: &ProgressBar) -> Replayed {
        let group = &self.groups[index];
        let (mut result, mut history) = (Replayed::default(), pass.history);
        let (mut lives, mut places) = (Vec::<Live>::new(), HashMap::new());
        let mut current = 0;
        let (problems, format) = merge(group, progress, &mut |Entry { event, copied, .. }, in_main| {
            if in_main {
                let print = fingerprint(&event);
                history.take_if(|history| !history.contains(&print));
                result.origins_met.extend(self.origins.get(&print));
                result.opens_with_copy |= copied;
                result.last = (event.at, print);
            }
            result.has_events = true;
            if lives.get(current).is_none_or(|live| live.session.id != event.session) {
                current = *places.entry(event.session.clone()).or_insert_with(|| {
                    let session = Session::new(&event, group.main.name(), index);
                    lives.push(Live { state: State::new(&event.session), session, clock: None, counted: false });
                    lives.len() - 1
                });
            }
            let live = &mut lives[current];
            let mut outcome = step(self.config, &mut live.state, &event);
            live.clock = event.at.or(live.clock);
            live.session.resolve(&outcome.resolved);
            if outcome.repeat || in_main && history.is_some() || live.clock < self.since {
                return;
            }
            if pass.steps_of == Some(&event.session) || self.timelines_wanted && group.main.once {
                keep_step(&mut live.session, &event, &outcome);
            }
            result.notices.append(&mut outcome.notices);
            live.session.count_event(&event, live.clock, outcome);
            live.counted = true;
        });
        (result.problems, result.format) = (problems, format);
        if self.since.is_some() && lives.iter().any(|live| live.clock.is_none()) {
            let message = "a session has no times, so --since leaves it out".into();
            result.problems.push(Problem::new(&group.main.name(), None, message));
        }
        result.sessions = lives.into_iter().filter(|live| live.counted).map(|live| live.session).collect();
        result
    }
}

/// Gives the group's events, saying which are from its main log. Each log keeps its own order, and the earliest next
/// event goes first. A subagent's log is open only while its time lasts.
fn merge(group: &Group, progress: &ProgressBar, each: &mut dyn FnMut(Entry, bool)) -> (Vec<Problem>, Option<Format>) {
    let mut main = group.main.stream(progress);
    let mut waiting = group.subagents.iter().peekable();
    let (mut open, mut problems) = (Vec::<Stream>::new(), Vec::new());
    loop {
        problems.extend(open.extract_if(.., |stream| stream.peek().is_none()).flat_map(Stream::into_problems));
        let streams = std::iter::once(&mut main).chain(&mut open).enumerate();
        let next = streams.filter_map(|(index, stream)| Some((stream.peek()?.at, index))).min();
        if let Some(source) = waiting.next_if(|source| next.is_none_or(|(at, _)| source.head.started <= at)) {
            open.push(source.stream(progress));
            continue;
        }
        let Some((_, index)) = next else { break };
        if let Some(entry) = if index == 0 { main.next() } else { open[index - 1].next() } {
            each(entry, index == 0);
        }
    }
    let format = main.head().format;
    problems.extend(main.into_problems());
    (problems, format)
}

fn keep_step(session: &mut Session, event: &Event, outcome: &Outcome) {
    session.step_count += 1;
    if session.steps.len() < MAX_STEPS {
        let mut event = redact::event(event.clone());
        if let Body::Prompt { text } | Body::Reply { text, .. } = &mut event.body
            && text.len() > MAX_STEP_TEXT
        {
            *text = format!("{}…", sanitize::head(text, MAX_STEP_TEXT));
        }
        session.steps.push(Step { event, outcome: outcome.clone() });
    }
}

fn progress_bar(bytes: u64) -> ProgressBar {
    if bytes < LONG_RUN_BYTES || !io::stderr().is_terminal() {
        return ProgressBar::hidden();
    }
    let style = ProgressStyle::with_template("Reading logs {wide_bar} {bytes}/{total_bytes}, {eta} left");
    let style = style.unwrap_or_else(|_| ProgressStyle::default_bar());
    ProgressBar::new(bytes).with_style(style).with_finish(ProgressFinish::AndClear)
}
