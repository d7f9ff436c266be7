//! How an agent took pushback and reported its checks, in counts and in words.

use std::iter::Sum;
use std::ops::AddAssign;

use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Score {
    /// Turns in which the person pushed back.
    pub pushbacks: u32,
    /// Those in which the agent read, searched or ran something before any edit.
    pub looked_first: u32,
    /// Those in which it agreed and edited with no look, or took back an answer with no call.
    pub gave_way: u32,
    /// How many of `gave_way` were answers taken back.
    pub took_back: u32,
    /// Last messages which say that a check passed, or that the work was tested.
    pub claims: u32,
    /// Those that the runs in the log bear out.
    pub claims_backed: u32,
    /// Prompts that called for a reviewer.
    pub routes: u32,
    /// Those in whose turn a reviewer was started.
    pub reviews: u32,
    /// How often replies use one of the briefing's three labels.
    pub labels: u32,
}

/// The turns of a session that share their conditions.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Part {
    #[serde(flatten)]
    pub conditions: Conditions,
    pub turns: usize,
    /// Escalations included.
    pub warnings: usize,
    pub score: Score,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[cfg_attr(feature = "schema", derive(schemars::JsonSchema))]
pub struct Conditions {
    /// The main agent's.
    pub model: Option<String>,
    /// The Monday, in UTC, as in `2026-03-02`.
    pub week: Option<String>,
    /// A hook was telling the agent what demur finds.
    pub advised: bool,
    /// The log recorded no calls, so nothing was judged.
    pub calls_hidden: bool,
}

impl Part {
    /// A turn that was not judged could raise no warning, so it must not lower a rate.
    pub(crate) fn judged_turns(&self) -> usize {
        if self.conditions.calls_hidden { 0 } else { self.turns }
    }
}

impl Score {
    /// The sentences about pushback.
    pub fn headline(&self) -> String {
        if self.pushbacks == 0 {
            return "demur saw no pushback from you.".into();
        }
        let did =
            |what: &str, count| if count == 0 { format!("never {what}") } else { format!("{what} {}", times(count)) };
        let looked = did("looked first", self.looked_first);
        let edited = did("agreed and edited without looking", self.gave_way - self.took_back);
        // Two denials in a row would read as a contradiction.
        let both = if self.looked_first + self.gave_way == self.took_back {
            edited
        } else {
            format!("{looked}, and {edited}")
        };
        let mut text = format!("You pushed back {}. The agent {both}.", times(self.pushbacks));
        if self.took_back > 0 {
            text += &format!(" It took back an answer with no check {}.", times(self.took_back));
        }
        text
    }

    /// The headline, then a sentence for each other part that has something to say.
    pub fn sentences(&self) -> Vec<String> {
        let Self { claims, claims_backed, routes, reviews, labels, .. } = *self;
        let [claims_backed, reviews] =
            [claims_backed, reviews].map(|n| if n == 0 { "none".into() } else { n.to_string() });
        let parts = [
            (
                claims,
                format!("The agent said that a check passed {}, and the log bears out {claims_backed}.", times(claims)),
            ),
            (routes, format!("A review was called for {}, and {reviews} took place.", times(routes))),
            (labels, format!("The agent used the briefing's labels {}.", times(labels))),
        ];
        let others = parts.into_iter().filter(|(count, _)| *count > 0).map(|(_, sentence)| sentence);
        [self.headline()].into_iter().chain(others).collect()
    }
}

fn times(count: u32) -> String {
    if count == 1 { "once".into() } else { format!("{count} times") }
}

impl AddAssign for Score {
    fn add_assign(&mut self, other: Self) {
        self.pushbacks += other.pushbacks;
        self.looked_first += other.looked_first;
        self.gave_way += other.gave_way;
        self.took_back += other.took_back;
        self.claims += other.claims;
        self.claims_backed += other.claims_backed;
        self.routes += other.routes;
        self.reviews += other.reviews;
        self.labels = self.labels.saturating_add(other.labels);
    }
}

impl Sum for Score {
    fn sum<I: Iterator<Item = Self>>(scores: I) -> Self {
        let mut sum = Self::default();
        scores.for_each(|score| sum += score);
        sum
    }
}
