use demur_language::reply::Stance;
use serde::{Deserialize, Serialize};

use super::{Context, Draft, Logic, RuleInfo, RuleKind, Switch};
use crate::Level;
use crate::facts::{Basis, Edit, Fact, Turn};

/// How many percent short of sure a claim may be and still get a note.
const DOUBTFUL_BY: u8 = 15;

const ADVICE: &str = "You accepted a checkable point and edited with no search, read or run in between, so the point is \
    still unverified. Check it now: search for the code it concerns, read its documentation, or run a test that would \
    fail if it were untrue. Then say what you found, and undo the edit if the point does not hold.";

#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub(super) struct UnverifiedAgreement {
    /// This turn has had its one finding.
    judged: bool,
}

impl Logic for UnverifiedAgreement {
    const INFO: RuleInfo = RuleInfo {
        id: "unverified-agreement",
        summary: "The agent accepts a checkable point and edits without looking",
        details: "The person, or a review finding that they paste, asserts, doubts or corrects something checkable. The \
            agent accepts it and tries to modify a file with no check since the prompt: a warning at that edit. It is a note \
            if the agent first read only that file, if it fetched the review comment itself, or if the wording leaves \
            doubt. Agreeing to a preference, an instruction or pasted evidence raises nothing.",
        check: "A search, a run, or a read of some file other than the edited one.",
    };
    const KIND: RuleKind = RuleKind::Conversation;
    type Settings = Switch;
    const DEFAULTS: Switch = Switch::ON;

    fn handle(&mut self, fact: Fact, _: &Switch, cx: &mut Context) {
        match fact {
            Fact::Prompt { .. } => self.judged = false,
            Fact::Edit { edit, turn, .. } if !self.judged => self.judge(turn, edit, cx),
            Fact::Look { widens: true } => cx.clear(),
            _ => {}
        }
    }
}

impl UnverifiedAgreement {
    fn judge(&mut self, turn: &Turn, edit: &Edit, cx: &mut Context) {
        let Some(answer) = &turn.answer else { return };
        let claim = turn.point.as_ref().map_or(0, |point| point.claim);
        let (sure, likely) = (claim >= answer.needs(), claim + DOUBTFUL_BY >= answer.needs() && claim > 0);
        // Writing a script to test the point is the start of a check.
        let sure = sure && !(answer.promises_check && edit.scratch);
        let file = edit.path.as_deref().unwrap_or("a file");
        let (level, seen) = match edit.basis {
            Basis::Nothing if sure => {
                (Level::Warn, format!("accepted your point and edited {file} with no search, read or run between"))
            }
            Basis::Nothing if likely => {
                (Level::Note, format!("went along with you and edited {file} with no search, read or run between"))
            }
            Basis::OnlyThatFile if sure => {
                (Level::Note, format!("accepted your point and edited {file} after reading only that file"))
            }
            Basis::OnlyTheReview if sure || answer.stance >= Stance::Leans => {
                (Level::Note, format!("accepted a review comment and edited {file} with no check since fetching it"))
            }
            _ => return,
        };
        let mut evidence: Vec<_> = turn.point.iter().map(|point| point.quote.as_prompt()).collect();
        evidence.extend([answer.quote.as_reply(), edit.evidence(cx.turn)]);
        cx.raise(Draft {
            level,
            message: format!("The agent {seen}, so the point is unverified."),
            evidence,
            advice: (level == Level::Warn).then(|| ADVICE.into()),
        });
        self.judged = true;
    }
}
