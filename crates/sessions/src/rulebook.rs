//! The verdicts that come from outside the logs. They are laid over findings, so a new one needs no log read again.

use crate::{Answers, Session, Verdicts};

#[derive(Default)]
pub(crate) struct Rulebook {
    pub verdicts: Verdicts,
    pub answers: Answers,
    /// It changes whenever either does.
    pub edition: u32,
}

impl Rulebook {
    pub fn apply(&self, session: &mut Session) {
        let said = self.verdicts.of(session);
        for (reported, person) in session.findings.iter_mut().zip(said) {
            reported.rule(person, self.answers.about(&reported.finding));
        }
    }
}
