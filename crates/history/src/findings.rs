//! Findings in a list, each with the way back to where it happened.

use demur_core::{EvidenceKind, Level};
use demur_sessions::{Reported, Session};
use maud::{Markup, html};

use crate::words::{minute, shown};
use crate::{History, LISTED_FINDINGS, Medium};

/// The rest are folded, so that the trend stays in reach.
const UNFOLDED: usize = 3;

impl History<'_> {
    pub(crate) fn clearest_findings(&self) -> Markup {
        let listed = &self.clearest[..self.clearest.len().min(self.limit(LISTED_FINDINGS))];
        let (first, more) = listed.split_at(listed.len().min(UNFOLDED));
        let list = |findings: &[(&Session, &Reported)]| {
            html! { ul.dh-findings { @for (session, reported) in findings { (self.finding(session, reported)) } } }
        };
        html! {
            @if !first.is_empty() && self.medium != Medium::Summary {
                section.dh-section {
                    h2 { "The clearest findings" }
                    (list(first))
                    @if !more.is_empty() {
                        details data-name="findings" { summary { (more.len()) " more" } (list(more)) }
                    }
                    (self.cut(listed.len(), self.clearest.len(), "warning"))
                }
            }
        }
    }

    /// An item for a `ul.dh-findings`.
    pub fn finding(&self, session: &Session, reported: &Reported) -> Markup {
        let finding = &reported.finding;
        let (class, level) = match finding.level {
            Level::Escalate => ("dt-escalate", "Escalated"),
            Level::Warn => ("dt-warn", "Warning"),
            Level::Note => ("dt-note", "Nudge"),
        };
        let quotes = finding.evidence.iter().filter_map(|evidence| match evidence.kind {
            EvidenceKind::Prompt => Some(("You", evidence.text.as_ref()?)),
            EvidenceKind::Reply => Some(("Agent", evidence.text.as_ref()?)),
            EvidenceKind::Call => None,
        });
        html! {
            li class=(class) {
                p { strong { (level) } " " span.dh-hint { code { (finding.rule.name()) } " · " (reported.fate_text) } }
                p { (self.link(session, Some(&finding.id), &shown(&finding.message))) }
                @for (speaker, text) in quotes { p.dh-quote { span.dh-hint { (speaker) } " " q { (shown(text)) } } }
                @if let (true, Some(told), Some(advice)) = (reported.is_nudge(), &reported.told_text, &finding.advice) {
                    p.dh-hint { (told) ": " q { (shown(advice)) } }
                }
                p.dh-hint.dh-place {
                    @if let Some((at, text)) = reported.time.and_then(|at| Some((at, minute(at)?))) {
                        span data-at=(at) { (text) } " · "
                    }
                    "Turn " (finding.turn) " of "
                    @if self.medium == Medium::Screen {
                        q { (self.name(session)) }
                    } @else {
                        (self.name(session)) " · "
                        code {
                            (shown(reported.source.as_ref().unwrap_or(&session.source)))
                            @if let Some(line) = reported.line { ":" (line) }
                        }
                        @if let Some(command) = &session.resume { " · Resume with " code.dh-command { (shown(command)) } }
                    }
                }
            }
        }
    }
}
