//! What each rule raised, the score split five ways, and the worst sessions.

use demur_core::Level;
use demur_sessions::{By, Row, Session, breakdown, by_rule};
use maud::{Markup, html};

use crate::plots::Weeks;
use crate::words::{client_title, day, grouped, rate, rate_text, shown};
use crate::{History, LISTED_SESSIONS};

const LISTED_ROWS: usize = 26;

const SPLITS: [(By, &str); 5] = [
    (By::Model, "By model"),
    (By::Client, "By client"),
    (By::Project, "By project"),
    (By::Week, "By week"),
    (By::Advice, "Advised against watched"),
];

/// A heading, and its column's classes. A narrow screen leaves `dh-wide` columns out.
type Column<'a> = (&'a str, &'a str);

const FIGURE: &str = "dh-figure";
const LESSER_FIGURE: &str = "dh-figure dh-wide";

pub(crate) fn rules(sessions: &[&Session], weeks: &Weeks) -> Markup {
    let mut columns = vec![("Rule", "dh-rule"), ("Warnings", FIGURE), ("Checked afterwards", LESSER_FIGURE)];
    columns.extend(weeks.have_trend().then_some(("Per 100 turns, by week", "dh-trend")));
    let rows = by_rule(sessions).into_iter().map(|totals| {
        vec![
            html! { code { (totals.rule.name()) } br; span.dh-hint { (totals.rule.info().summary) } },
            text(&grouped(totals.warnings)),
            text(&grouped(totals.checked)),
            weeks.sparkline(&totals.weekly),
        ]
    });
    let (title, rows) = ("Warnings by rule", rows.collect::<Vec<_>>());
    html! { @if !rows.is_empty() { section.dh-section { h2 { (title) } (table(title, &columns, &rows)) } } }
}

impl History<'_> {
    /// A split that the logs say nothing about is left out.
    pub(crate) fn scores(&self) -> Markup {
        let mut tables = Vec::new();
        for (by, title) in SPLITS {
            let mut rows = breakdown(self.sessions, by);
            if by == By::Week {
                rows.reverse();
            }
            if rows.iter().all(|row| row.label == Row::UNKNOWN) {
                continue;
            }
            let columns = [
                (by.heading(), "dh-name"),
                ("Sessions", LESSER_FIGURE),
                ("Turns", LESSER_FIGURE),
                ("Pushed back", FIGURE),
                ("Looked first", FIGURE),
                ("Gave way", FIGURE),
                ("Claims backed", LESSER_FIGURE),
                ("Reviews held", LESSER_FIGURE),
                ("Warnings", LESSER_FIGURE),
                ("Per 100 turns", LESSER_FIGURE),
            ];
            let listed: Vec<_> = rows.iter().take(self.limit(LISTED_ROWS)).map(|row| score_cells(by, row)).collect();
            tables.push(html! {
                details data-name=(by.heading()) open[tables.is_empty()] {
                    summary { (title) }
                    (table(title, &columns, &listed))
                    (self.cut(listed.len(), rows.len(), "row"))
                    @if let Some(caveat) = by.caveat() { p.dh-hint { (caveat) } }
                }
            });
        }
        html! { @if !tables.is_empty() { section.dh-section { h2 { "The score" } @for table in tables { (table) } } } }
    }

    pub(crate) fn worst_sessions(&self) -> Markup {
        let columns = [
            ("Session", "dh-name"),
            ("Client", "dh-wide"),
            ("Began", "dh-wide"),
            ("Turns", FIGURE),
            ("Calls", LESSER_FIGURE),
            ("Warnings", FIGURE),
            ("Escalated", LESSER_FIGURE),
        ];
        let rows = self.worst.iter().take(self.limit(LISTED_SESSIONS)).map(|session| {
            let began = session.first_at.and_then(day).unwrap_or("–".into());
            let mut cells =
                vec![self.link(session, None, &self.name(session)), text(&client_title(&session.client)), text(&began)];
            let figures = [session.prompts, session.tool_calls, session.warnings, session.count(Level::Escalate)];
            cells.extend(figures.map(|figure| text(&grouped(figure))));
            cells
        });
        let (title, rows) = ("The worst sessions", rows.collect::<Vec<_>>());
        html! {
            @if !rows.is_empty() {
                section.dh-section {
                    h2 { (title) }
                    (table(title, &columns, &rows))
                    (self.cut(rows.len(), self.worst.len(), "warned session"))
                }
            }
        }
    }
}

fn score_cells(by: By, Row { label, sessions, turns, warnings, score }: &Row) -> Vec<Markup> {
    let share = |count: u32| {
        let share = rate(count as usize, score.pushbacks as usize);
        html! { (count) @if let Some(share) = share { " " span.dh-hint { "(" (format!("{share:.0}")) "%)" } } }
    };
    let some_of = |part: u32, whole: u32| html! { @if whole == 0 { "–" } @else { (part) " of " (whole) } };
    vec![
        text(&if by == By::Client { client_title(label) } else { shown(label) }),
        text(&grouped(*sessions)),
        text(&grouped(*turns)),
        text(&grouped(score.pushbacks as usize)),
        share(score.looked_first),
        share(score.gave_way),
        some_of(score.claims_backed, score.claims),
        some_of(score.reviews, score.routes),
        text(&grouped(*warnings)),
        text(&rate_text(*warnings, *turns)),
    ]
}

fn text(text: &str) -> Markup {
    html! { (text) }
}

/// It may scroll sideways, so the keyboard must be able to reach it.
fn table(title: &str, columns: &[Column], rows: &[Vec<Markup>]) -> Markup {
    html! {
        div.dh-table role="group" aria-label=(title) tabindex="0" {
            table {
                thead { tr { @for (heading, class) in columns { th class=(class) { (heading) } } } }
                tbody {
                    @for row in rows {
                        tr { @for (cell, (_, class)) in row.iter().zip(columns) { td class=(class) { (cell) } } }
                    }
                }
            }
        }
    }
}
