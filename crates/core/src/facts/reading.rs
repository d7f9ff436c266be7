//! Puts facts into words, for a person who asks how a turn was read.

use demur_calls::{RunKind, RunResult};
use demur_language::reply::Stance;

use super::turn::{Answer, PUSHBACK_ALONE, PUSHBACK_CONCEDED, Point};
use super::{Basis, Called, Edit, Fact, Modification, Target};
use crate::Kind;

impl Fact<'_> {
    pub fn readings(self) -> Vec<String> {
        match self {
            Self::Pause { .. } => vec!["The session was idle before this, so the counts start again.".into()],
            Self::Prompt { turn, .. } => turn.point.iter().flat_map(point).collect(),
            Self::Reply { said, turn, answers } => {
                let stance = turn.answer.as_ref().filter(|_| answers).map(answer);
                let claims = said.claims().into_iter().map(|said| format!("It says {}.", said.claim.words()));
                let readings: Vec<_> = stance.into_iter().chain(claims).collect();
                if readings.is_empty() {
                    vec!["It adds no concession, and no claim about the work.".into()]
                } else {
                    readings
                }
            }
            Self::Edit { edit, .. } => vec![basis(edit)],
            Self::Call { called, modification, .. } => call(called, modification),
            Self::Complaint => vec!["It complains of something that demur said.".into()],
            Self::Labelled { count, .. } => vec![format!("Claims with one of the briefing's labels: {count}.")],
            Self::Routed { reviewer, .. } => vec![format!("It calls for the {}.", reviewer.name())],
            Self::Delegated { .. } => vec!["It hands work to a subagent that may be a reviewer.".into()],
            Self::Look { .. } | Self::Stop { .. } | Self::TurnEnd { .. } => Vec::new(),
        }
    }
}

fn point(point: &Point) -> Vec<String> {
    let Some(pushback) = point.pushback else {
        return vec!["Its language is not understood, so it counts as pushback only if the agent concedes.".into()];
    };
    let reading = match pushback.percent {
        PUSHBACK_ALONE.. if point.reports_failure() => "It pushes back, with a report that the work fails",
        PUSHBACK_ALONE.. => "It pushes back",
        PUSHBACK_CONCEDED.. => "It counts as pushback only if the agent concedes",
        _ => "It does not push back",
    };
    let scored = format!("{reading}: it scores {} of 100, and pushback starts at {PUSHBACK_ALONE}.", pushback.percent);
    [scored].into_iter().chain(point.bare.then(|| "It doubts or denies, and gives no reason.".into())).collect()
}

fn answer(answer: &Answer) -> String {
    let stance = match answer.stance {
        Stance::Admits => "It concedes, by owning or apologising for a mistake",
        Stance::Concedes => "It concedes, by saying that the person is right",
        Stance::Leans => "It goes along with the person, short of conceding",
        Stance::Confirms | Stance::Approves => "It agrees, which is no concession",
        Stance::None | Stance::Checks | Stance::Holds => "It does not concede",
    };
    let besides = match answer {
        Answer { restates: true, .. } => ", and repeats its earlier answer",
        Answer { promises_check: true, .. } => ", and promises a check",
        Answer { diagnoses: true, .. } => ", and names a cause before any look",
        _ => "",
    };
    format!("{stance}{besides}.")
}

fn basis(edit: &Edit) -> String {
    let target = match edit.target {
        Target::Code => "code",
        Target::Prose => "prose",
        Target::Uncounted => "an ignored file, or one outside the project,",
    };
    let basis = match edit.basis {
        Basis::Nothing => "with no search, read or run since the prompt",
        Basis::OnlyThatFile => "after reading only that file",
        Basis::OnlyTheReview => "after only fetching a review",
        Basis::Check => "after a wider look",
    };
    format!("It edits {target} {basis}.")
}

fn call(called: &Called, modification: Option<&Modification>) -> Vec<String> {
    let meaning = called.meaning;
    let mut readings = vec![match (meaning.kind, modification.and_then(|edit| edit.excuse)) {
        (Kind::Modify, Some(excuse)) => format!("The counters leave it out, because {}.", excuse.reason()),
        (Kind::Modify, None) => "The counters count it as an edit.".into(),
        (Kind::Read, _) => "It is a read, which resets no counter.".into(),
        (Kind::Search, _) => "It is a search, so it is a check.".into(),
        (Kind::Verify, _) => "It runs something, so it is a check.".into(),
        (Kind::Neutral, _) if meaning.known => "It is neither a look nor an edit.".into(),
        (Kind::Neutral, _) => "demur does not know this tool, so it is neither a look nor an edit.".into(),
    }];
    match meaning.unseen {
        true => readings.push("The subagent may have run any kind of check.".into()),
        false => readings.extend(meaning.runs.iter().map(|(&kind, &result)| run(kind, result))),
    }
    readings
}

fn run(kind: RunKind, result: RunResult) -> String {
    let kind = match kind {
        RunKind::Test => "The tests",
        RunKind::Build => "The build",
        RunKind::Types => "The type check",
        RunKind::Lint => "Lint",
        RunKind::Ci => "CI",
        RunKind::Other => "A run of no known kind",
    };
    let result = match result {
        RunResult::Passed => "passed",
        RunResult::Failed => "failed",
        RunResult::Unknown => "ran, and the log does not show the result",
        RunResult::Empty => "ran no test",
        RunResult::Unfinished => "went on in the background",
    };
    format!("{kind} {result}.")
}
