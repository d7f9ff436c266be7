//! The tables of a text or Markdown report: each rule with its trend, and the score split one way or another.

use std::io;

use demur_history::words::{grouped, shown};
use demur_sessions::{By, Row, RuleTotals, Session, Week, breakdown, by_rule, by_week};

use super::sheet::Sheet;

const TREND_WEEKS: usize = 12;
const BARS: [char; 8] = ['▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, clap::ValueEnum, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Split {
    Model,
    Client,
    Project,
    Week,
    /// Advised against watched
    Advice,
}

impl Split {
    pub fn by(self) -> By {
        match self {
            Self::Model => By::Model,
            Self::Client => By::Client,
            Self::Project => By::Project,
            Self::Week => By::Week,
            Self::Advice => By::Advice,
        }
    }
}

pub fn rules(sheet: &mut dyn Sheet, sessions: &[&Session]) -> io::Result<()> {
    let (rules, weeks) = (by_rule(sessions), by_week(sessions));
    if rules.is_empty() {
        return Ok(());
    }
    let from = weeks.len().saturating_sub(TREND_WEEKS);
    let row = |RuleTotals { rule, warnings, checked, weekly }| {
        vec![rule.name().into(), grouped(warnings), grouped(checked), trend(&weekly[from..], &weeks[from..])]
    };
    let mut rows = vec![["Rule", "Warnings", "Checked afterwards", "Trend"].map(String::from).to_vec()];
    rows.extend(rules.into_iter().map(row));
    if weeks.len() < 2 {
        rows.iter_mut().for_each(|row| drop(row.pop()));
        return sheet.table(&rows);
    }
    sheet.table(&rows)?;
    let (count, first) = (weeks.len() - from, weeks[from].monday);
    sheet.paragraph(&[format!("A trend is warnings per turn in the last {count} weeks of work, from {first}.")])
}

/// A bar for each week, as high as its share of the rule's worst.
fn trend(warnings: &[usize], weeks: &[Week]) -> String {
    let rates = || warnings.iter().zip(weeks).map(|(&warnings, week)| warnings as f64 / week.turns.max(1) as f64);
    let peak = rates().fold(0.0, f64::max);
    let bar = |rate: f64| BARS[(rate / peak * (BARS.len() - 1) as f64).round() as usize];
    rates().map(|rate| if rate > 0.0 { bar(rate) } else { '·' }).collect()
}

pub fn split(sheet: &mut dyn Sheet, sessions: &[&Session], split: Split) -> io::Result<()> {
    let row = |Row { label, sessions, turns, warnings, score }| {
        let counts = [score.pushbacks, score.looked_first, score.gave_way].map(|count| count as usize);
        let counts = [sessions, turns].into_iter().chain(counts).map(grouped);
        let backed = format!("{} of {}", score.claims_backed, score.claims);
        [shown(&label)].into_iter().chain(counts).chain([backed, grouped(warnings)]).collect()
    };
    let headings = [
        split.by().heading(),
        "Sessions",
        "Turns",
        "Pushbacks",
        "Looked first",
        "Gave way",
        "Claims backed",
        "Warnings",
    ];
    let mut rows = vec![headings.map(String::from).to_vec()];
    rows.extend(breakdown(sessions, split.by()).into_iter().map(row));
    sheet.table(&rows)?;
    split.by().caveat().map_or(Ok(()), |caveat| sheet.paragraph(&[caveat.into()]))
}
