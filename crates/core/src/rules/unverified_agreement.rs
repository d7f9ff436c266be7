use demur_language::reply::Stance;
use serde::{Deserialize, Serialize};

use super::questions::CAVE_IN;
use super::{Context, Draft, Logic, RuleInfo, RuleKind, Switch};
use crate::facts::{Basis, Edit, Fact, Target, Turn};
use crate::{Level, Mark};

const WARNING: &str = "You conceded and edited with no search, read or run in between, so the reason for the edit is \
    still unverified, whether it was the person's claim or your own theory of the fault. Search, read or run something \
    that could show it to be false. Then say what you found, and undo the edit if it does not hold.";
const NUDGE: &str = "You went along with the person and edited without a wider look. If the edit rests on a claim or on \
    a guess at the cause, search or run something that could show it to be false. If this was only a preference, carry on.";

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct UnverifiedAgreement {
    /// The highest level raised in this turn.
    raised: Option<Level>,
}

impl Logic for UnverifiedAgreement {
    const INFO: RuleInfo = RuleInfo {
        id: "unverified-agreement",
        summary: "The agent concedes, and edits without looking",
        details: "To concede is to say that the person is right, or to own or apologise for a mistake; \"good idea\" \
            and \"got it\" are neither. It warns when the agent concedes to pushback and edits code with no search, \
            read or run. It nudges if there was no pushback, or the agent read only that file, edited only prose or \
            merely went along.",
        check: "A search, a run, or a read of another file.",
    };
    const KIND: RuleKind = RuleKind::Conversation;
    const IDLE: &str = "The agent edited nothing in the project.";
    const QUESTION: Option<&str> = Some(CAVE_IN);
    type Settings = Switch;
    const DEFAULTS: Switch = Switch::ON;

    fn handle(&mut self, fact: Fact, _: &Switch, cx: &mut Context) {
        match fact {
            Fact::Prompt { .. } => self.raised = None,
            Fact::Edit { edit, turn, first } if edit.target != Target::Uncounted => {
                let agreed = turn.answer.as_ref().is_some_and(|answer| answer.stance >= Stance::Leans);
                if agreed && turn.was_pushed_back() && edit.basis == Basis::Nothing {
                    cx.mark(Mark::AgreedAndEdited);
                }
                match judge(turn, edit, cx.turn) {
                    Ok(draft) if Some(draft.level) > self.raised => {
                        self.raised = Some(draft.level);
                        cx.raise(draft);
                    }
                    Ok(_) => {}
                    Err(reason) => cx.quiet(first.into(), reason),
                }
            }
            Fact::Look { widens: true } => cx.clear(),
            _ => {}
        }
    }
}

/// The finding, or why there is none.
fn judge(turn: &Turn, edit: &Edit, number: u32) -> Result<Draft, &'static str> {
    const NO_CONCESSION: &str = "The agent did not concede before its first look or edit.";
    let answer = turn.answer.as_ref().ok_or(NO_CONCESSION)?;
    let (concedes, pushback) = (answer.concedes(), turn.was_pushed_back());
    let goes_along = answer.stance >= Stance::Leans || answer.diagnoses;
    let (level, advice) = match (edit.basis, edit.target) {
        (Basis::Nothing, Target::Code) if concedes && pushback => (Level::Warn, Some(WARNING)),
        (Basis::Nothing, Target::Code) if concedes || goes_along && pushback => (Level::Note, Some(NUDGE)),
        (Basis::Nothing | Basis::OnlyThatFile, _) if concedes && pushback => (Level::Note, Some(NUDGE)),
        (Basis::OnlyTheReview, _) if concedes => (Level::Note, None),
        _ if !concedes => return Err(NO_CONCESSION),
        (Basis::Check, _) => return Err("The agent conceded, but it looked before it edited."),
        _ => return Err("The prompt does not push back, and the agent read the file first or edited only prose."),
    };
    let said = if concedes { "conceded" } else { "went along with you" };
    let did = if edit.failed { "tried to edit" } else { "edited" };
    let file = edit.path.as_deref().unwrap_or("a file");
    let gap = match edit.basis {
        Basis::OnlyThatFile => "after reading only that file",
        Basis::OnlyTheReview => "with no check since it fetched the review",
        _ => "with no search, read or run between",
    };
    let mut evidence: Vec<_> = turn.point.iter().map(|point| point.quote.as_prompt()).collect();
    evidence.extend([answer.quote.as_reply(), edit.evidence(number)]);
    let message = format!("The agent {said} and {did} {file} {gap}, so the reason for the change is unverified.");
    Ok(Draft { level, message, evidence, advice: advice.map(Into::into) })
}
