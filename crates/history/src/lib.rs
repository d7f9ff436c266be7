//! The overview of many sessions, as HTML that needs no script. The editor, the page and the report all show it, with
//! the styles in `web/history/`.
//!
//! Text from a log goes through [`shown`], which masks it and takes out control characters, and then the template
//! escapes it.

mod findings;
mod plots;
mod tables;
pub mod words;

use demur_sessions::{Reported, Session, Totals, clearest, judged_turns, worst_first};
use maud::{Markup, html};
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};

use self::plots::Weeks;
use self::words::{counted, day, grouped, rate_text, shown};

const LISTED_FINDINGS: usize = 25;
const LISTED_SESSIONS: usize = 10;

/// Where the history is shown, which decides what it quotes.
#[derive(Clone, Copy, PartialEq)]
pub enum Medium {
    /// The person's own screen, where a session goes by its first prompt.
    Screen,
    /// A file that may be passed on. It says where each finding is in the logs.
    Report,
    /// The same, with no list cut.
    FullReport,
    /// A file with counts alone.
    Summary,
}

pub struct History<'a> {
    sessions: &'a [&'a Session],
    medium: Medium,
    clearest: Vec<(&'a Session, &'a Reported)>,
    worst: Vec<&'a Session>,
    linked: Vec<&'a Session>,
}

impl<'a> History<'a> {
    pub fn new(sessions: &'a [&'a Session], medium: Medium) -> Self {
        let (clearest, worst) = (clearest(sessions), worst_first(sessions));
        let mut linked: Vec<&Session> = Vec::new();
        let of_findings = clearest.iter().take(LISTED_FINDINGS).map(|(session, _)| session);
        for session in worst.iter().take(LISTED_SESSIONS).chain(of_findings) {
            if medium != Medium::Summary && !linked.iter().any(|known| known.key == session.key) {
                linked.push(session);
            }
        }
        Self { sessions, medium, clearest, worst, linked }
    }

    /// The sessions whose timelines the markup links to, the worst first. A link is `#session=KEY&finding=ID`.
    pub fn linked(&self) -> &[&'a Session] {
        &self.linked
    }

    pub fn markup(&self) -> Markup {
        let weeks = Weeks::of(self.sessions);
        html! {
            (self.headline())
            (self.clearest_findings())
            (weeks.plots())
            (tables::rules(self.sessions, &weeks))
            (self.scores())
            (self.worst_sessions())
        }
    }

    fn headline(&self) -> Markup {
        let totals = Totals::of(self.sessions, None);
        let warned = match (totals.sessions, totals.raised()) {
            (0, _) => "No session to report on".to_owned(),
            (sessions, 0) => format!("No warning in {}", counted(sessions, "session")),
            (1, warnings) => format!("{} in 1 session", counted(warnings, "warning")),
            (sessions, _) => {
                format!("{} of {} raised a warning", grouped(totals.warned_sessions), counted(sessions, "session"))
            }
        };
        let first = self.sessions.iter().filter_map(|session| session.first_at).min().and_then(day);
        let last = self.sessions.iter().filter_map(|session| session.last_at).max().and_then(day);
        let warned =
            html! { (warned) @if let Some((first, last)) = first.zip(last) { ", from " (first) " to " (last) } "." };
        let figures = [
            ("Sessions", grouped(totals.sessions)),
            ("Turns", grouped(totals.turns)),
            ("Tool calls", grouped(totals.calls)),
            ("Warnings", grouped(totals.raised())),
            ("Of them escalated", grouped(totals.escalations)),
            ("Per 100 turns", rate_text(totals.raised(), judged_turns(self.sessions))),
        ];
        html! {
            @if let Some((headline, rest)) = totals.score_text.split_first() {
                h2.dh-headline { (headline) }
                @if !rest.is_empty() { p.dh-rest { (rest.join(" ")) } }
                p.dh-hint.dh-warned { (warned) }
            } @else {
                h2.dh-headline.dh-warned { (warned) }
            }
            @if totals.dismissed > 0 {
                p.dh-hint { "The figures leave out " (counted(totals.dismissed, "dismissed finding")) "." }
            }
            @if totals.unjudged > 0 {
                p.dh-hint {
                    "demur does not judge turns whose log records no tool calls. They are in "
                    (counted(totals.unjudged, "session")) "."
                }
            }
            dl.dh-totals {
                @for (name, figure) in figures { div { dt { (name) } dd { (figure) } } }
            }
        }
    }

    fn limit(&self, usual: usize) -> usize {
        if self.medium == Medium::FullReport { usize::MAX } else { usual }
    }

    /// The line under a list that is cut.
    fn cut(&self, listed: usize, all: usize, noun: &str) -> Markup {
        html! {
            @if all > listed {
                p.dh-hint.dh-cut {
                    "This list has " (listed) " of " (counted(all, noun)) "."
                    @if self.medium == Medium::Report { " " code { "--all" } " gives them all." }
                }
            }
        }
    }

    fn name(&self, session: &Session) -> String {
        shown(if self.medium == Medium::Screen && !session.title.is_empty() { &session.title } else { &session.id })
    }

    /// `text`, as a link if the session's timeline is at hand.
    fn link(&self, session: &Session, finding: Option<&str>, text: &str) -> Markup {
        let encoded = |text| utf8_percent_encode(text, NON_ALPHANUMERIC);
        let finding = finding.map(|id| format!("&finding={}", encoded(id))).unwrap_or_default();
        html! {
            @if self.linked.iter().any(|known| known.key == session.key) {
                a href={ "#session=" (encoded(&session.key)) (finding) } { (text) }
            } @else {
                (text)
            }
        }
    }
}
