//! A finding as it is reported, with its verdict and its fate.

use demur_core::{Finding, Level, Rulings, Verdict, VerdictBy};
use serde::{Deserialize, Serialize};

/// A finding, and what became of it.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Reported {
    /// Its level is the one that the verdict leaves it at.
    #[serde(flatten)]
    pub finding: Finding,
    /// Whether the missing check came. Null until an event has ended the finding.
    pub checked: Option<bool>,
    /// The one that holds.
    pub verdict: Option<Verdict>,
    /// In a session that is being followed, a finding also lapses when the session goes idle.
    pub fate: Fate,
    /// It goes by the log and the verdict alone, so a screen with a clock says what a screen without one does.
    pub fate_text: String,
    /// A hook gave its advice to the agent.
    #[serde(default)]
    pub told: bool,
    /// Whether the agent heard its advice, in words. Null when it has none.
    pub told_text: Option<String>,
    /// The index of the step that raised it.
    pub step: usize,
    /// The index of the step that ended it.
    pub ended: Option<usize>,
    /// When it was raised. In a session that is being followed, this is by the host's clock.
    pub time: Option<i64>,
    /// Where the agent was by then. Paths in the evidence start there.
    pub cwd: Option<String>,
    /// The log that it comes from, unless that is the session's `source`.
    pub source: Option<String>,
    /// Its line in that log.
    pub line: Option<u64>,
    #[serde(default, skip_serializing_if = "Hearing::is_blank")]
    #[cfg_attr(feature = "schema", schemars(skip))]
    hearing: Hearing,
}

/// What is needed to rule on a finding again.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
struct Hearing {
    /// The verdicts that were events in its log.
    logged: Rulings,
    /// The judge's answer, as demur's home keeps it.
    answer: Option<bool>,
    /// Its rule is kept to nudges.
    capped: bool,
    /// It was a note until the judge said yes.
    lifted: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
#[serde(rename_all = "lowercase")]
pub enum Fate {
    Standing,
    Checked,
    Lapsed,
    Dismissed,
}

impl Fate {
    pub fn text(self) -> &'static str {
        match self {
            Self::Standing => "not checked yet",
            Self::Checked => "checked afterwards",
            Self::Lapsed => "lapsed with no check",
            Self::Dismissed => "dismissed",
        }
    }
}

impl Hearing {
    fn is_blank(&self) -> bool {
        *self == Self::default()
    }

    fn rulings(self, person: Option<bool>) -> Rulings {
        Rulings { person: person.or(self.logged.person), judge: self.answer.or(self.logged.judge) }
    }
}

impl Reported {
    pub(crate) fn new(finding: Finding, step: usize, time: Option<i64>, cwd: Option<String>) -> Self {
        Self {
            finding,
            checked: None,
            verdict: None,
            fate: Fate::Standing,
            fate_text: Fate::Standing.text().into(),
            told: false,
            told_text: None,
            step,
            ended: None,
            time,
            cwd,
            source: None,
            line: None,
            hearing: Hearing::default(),
        }
    }

    /// No total or status counts it.
    pub fn is_dismissed(&self) -> bool {
        self.verdict.is_some_and(|verdict| !verdict.right)
    }

    /// At `warn` or above, and not dismissed.
    pub fn is_warning(&self) -> bool {
        self.finding.level >= Level::Warn && !self.is_dismissed()
    }

    /// A note that has advice, and is not dismissed: the agent hears it, and the status does not turn.
    pub fn is_nudge(&self) -> bool {
        self.finding.level == Level::Note && self.finding.advice.is_some() && !self.is_dismissed()
    }

    /// Its level before any verdict.
    pub(crate) fn raised_at(&self) -> Level {
        if self.hearing.lifted { Level::Note } else { self.finding.level }
    }

    pub(crate) fn cap_at(&mut self, max_level: Level) {
        self.hearing.capped = max_level == Level::Note;
    }

    /// Takes in a verdict from its log. It holds from the next [`rule`](Self::rule).
    pub(crate) fn hear(&mut self, verdict: Verdict) {
        self.hearing.logged.hear(verdict);
    }

    /// Whether it would be dismissed if demur's home held no word of the person's.
    pub(crate) fn others_dismiss(&self) -> bool {
        self.hearing.rulings(None).dismiss()
    }

    /// Sets its verdict and level, given what demur's home holds from the person and the judge.
    pub(crate) fn rule(&mut self, person: Option<bool>, judge: Option<bool>) {
        self.hearing.answer = judge;
        let (raised, rulings) = (self.raised_at(), self.hearing.rulings(person));
        self.finding.level = rulings.level(raised, if self.hearing.capped { Level::Note } else { Level::Warn });
        (self.verdict, self.hearing.lifted) = (rulings.verdict(), self.finding.level > raised);
    }

    /// Works out its fate, and the words for it.
    pub(crate) fn conclude(&mut self, is_idle: bool) {
        let logged = match self.checked {
            _ if self.is_dismissed() => Fate::Dismissed,
            None => Fate::Standing,
            Some(true) => Fate::Checked,
            Some(false) => Fate::Lapsed,
        };
        self.fate = if is_idle && logged == Fate::Standing { Fate::Lapsed } else { logged };
        self.fate_text = match self.verdict {
            Some(Verdict { right: false, by: VerdictBy::Person }) => "dismissed by you".into(),
            Some(Verdict { right: false, by: VerdictBy::Judge }) => "dismissed by the judge".into(),
            Some(Verdict { right: true, by: VerdictBy::Judge }) => format!("upheld by the judge, {}", logged.text()),
            _ => logged.text().into(),
        };
        self.told_text = self.finding.advice.as_ref().map(|_| telling("told", self.told));
    }
}

/// Says that demur did something to the agent, or would have if the agent had been listening.
pub(crate) fn telling(verb: &str, heard: bool) -> String {
    format!("demur {}{verb} the agent", if heard { "" } else { "would have " })
}
