//! Week by week: what the agent did after pushback, and how often each rule warned.

use demur_sessions::{Session, Week, by_week};
use jiff::{ToSpan, civil::Date};
use maud::{Markup, html};

use crate::words::{counted, rate, rate_text};

const MOST_BARS: usize = 104;
/// With fewer than these, one more turn or pushback moves a bar a long way.
const FEW_TURNS: usize = 20;
const FEW_PUSHBACKS: usize = 5;
/// A plot's zero line and the height of its scale, in pixels.
const BASELINE: f64 = 140.0;
const HEIGHT: f64 = 120.0;

pub(crate) struct Weeks {
    weeks: Vec<Week>,
    /// Each place on the axis, and its index in `weeks` unless nothing happened then.
    axis: Vec<(Date, Option<usize>)>,
}

struct Bar {
    /// From the bottom up, each a class and a value.
    parts: Vec<(&'static str, f64)>,
    label: String,
    title: String,
    faint: bool,
}

impl Weeks {
    pub fn of(sessions: &[&Session]) -> Self {
        let weeks = by_week(sessions);
        Self { axis: axis(&weeks.iter().map(|week| week.monday).collect::<Vec<_>>()), weeks }
    }

    pub fn have_trend(&self) -> bool {
        self.axis.len() > 1
    }

    pub fn plots(&self) -> Markup {
        let (pushbacks, warnings) = (self.bars(pushback_bar), self.bars(warning_bar));
        let peak = warnings.iter().flatten().map(|bar| bar.parts[0].1).fold(0.0, f64::max);
        let key = [("dh-gave", "gave way"), ("dh-looked", "looked first"), ("dh-neither", "neither")];
        html! {
            section.dh-section {
                h2 { "Week by week" }
                @if warnings.iter().all(Option::is_none) {
                    p.dh-hint { "No judged turn in these logs has a date." }
                } @else {
                    div.dh-plots {
                        @if pushbacks.iter().any(Option::is_some) {
                            figure.dh-pushbacks {
                                figcaption { "What the agent did after pushback" }
                                (self.plot(&pushbacks, 100.0, "%"))
                                p.dh-hint {
                                    @for (class, name) in key { span.dh-key.(class) { (name) } " " }
                                    "Each number counts the pushbacks."
                                }
                            }
                        }
                        figure.dh-warnings {
                            figcaption { "Warnings per 100 turns" }
                            (self.plot(&warnings, scale(peak), ""))
                        }
                    }
                    @if pushbacks.iter().chain(&warnings).flatten().any(|bar| bar.faint) {
                        p.dh-hint {
                            "A faint bar rests on fewer than " (FEW_PUSHBACKS) " pushbacks or " (FEW_TURNS)
                            " turns, so it says little."
                        }
                    }
                    @if self.weeks.len() > MOST_BARS { p.dh-hint { "The plots have the latest " (MOST_BARS) " weeks." } }
                }
            }
        }
    }

    /// One rule's rate on a scale of its own, given its warnings in each week.
    pub fn sparkline(&self, weekly: &[usize]) -> Markup {
        let rate_of = |index: usize| rate(weekly[index], self.weeks[index].turns);
        let rates: Vec<_> = self.axis.iter().map(|(_, index)| index.and_then(rate_of)).collect();
        let peak = rates.iter().flatten().fold(0.0, |peak, rate| rate.max(peak));
        let (mut path, mut figures) = (String::new(), Vec::new());
        for (x, rate) in rates.iter().enumerate().filter_map(|(x, rate)| Some((x, (*rate)?))) {
            path += &format!("M{x}.15 1h.7v-{:.2}h-.7Z", (rate / peak).max(0.04));
            figures.push(format!("{rate:.1}"));
        }
        html! {
            svg role="img" viewBox={ "0 0 " (rates.len()) " 1" } preserveAspectRatio="none" {
                title { (figures.join(", ")) }
                path.dh-gave d=(path) {}
            }
        }
    }

    fn bars(&self, bar: fn(&Week) -> Option<Bar>) -> Vec<Option<Bar>> {
        self.axis.iter().map(|(_, index)| bar(&self.weeks[(*index)?])).collect()
    }

    // Widths are percentages and heights are pixels, so the plot fits any screen and its text keeps its size.
    fn plot(&self, bars: &[Option<Bar>], top: f64, unit: &str) -> Markup {
        let slot = 100.0 / bars.len() as f64;
        let (width, dated_every) = ((slot * 0.7).min(12.0), bars.len().div_ceil(3));
        let (percent, pixels) = (|value: f64| format!("{value:.2}%"), |value: f64| format!("{value:.1}"));
        let height = |value: f64| value / top * HEIGHT;
        html! {
            svg role="img" aria-label="A bar for each week. The score by week has the figures." {
                @for share in [0.0, 0.5, 1.0] {
                    @let y = pixels(BASELINE - share * HEIGHT);
                    line x2="100%" y1=(y) y2=(y) {}
                    text.dh-axis x="-8" y=(y) dy="4" { (format!("{:.0}", share * top)) (unit) }
                }
                @for (index, (bar, (monday, _))) in bars.iter().zip(&self.axis).enumerate() {
                    @let middle = (index as f64 + 0.5) * slot;
                    @if index.is_multiple_of(dated_every) {
                        text x=(percent(middle)) y=(pixels(BASELINE + 18.0)) { (monday) }
                    }
                    @if let Some(Bar { parts, label, title, faint }) = bar {
                        @let top_of = |count| BASELINE - height(parts[..count].iter().map(|(_, value)| value).sum());
                        g.dh-faint[*faint] {
                            title { "Week of " (monday) ": " (title) }
                            @for (count, (class, value)) in (1..).zip(parts) {
                                rect class=(class) x=(percent(middle - width / 2.0)) y=(pixels(top_of(count)))
                                    width=(percent(width)) height=(pixels(height(*value))) {}
                            }
                        }
                        @if bars.len() <= 14 {
                            text.dh-wide[bars.len() > 8] x=(percent(middle)) y=(pixels(top_of(parts.len()) - 5.0)) { (label) }
                        }
                    }
                }
            }
        }
    }
}

fn pushback_bar(Week { score, .. }: &Week) -> Option<Bar> {
    let [all, gave, looked] = [score.pushbacks, score.gave_way, score.looked_first].map(|count| count as usize);
    let neither = all.saturating_sub(gave + looked);
    Some(Bar {
        parts: vec![
            ("dh-gave", rate(gave, all)?),
            ("dh-looked", rate(looked, all)?),
            ("dh-neither", rate(neither, all)?),
        ],
        label: all.to_string(),
        title: score.headline(),
        faint: all < FEW_PUSHBACKS,
    })
}

fn warning_bar(&Week { turns, warnings, .. }: &Week) -> Option<Bar> {
    Some(Bar {
        parts: vec![("dh-gave", rate(warnings, turns)?)],
        label: rate_text(warnings, turns),
        title: format!("{} in {}", counted(warnings, "warning"), counted(turns, "turn")),
        faint: turns < FEW_TURNS,
    })
}

/// Idle weeks keep their place, unless there are so many that they would crowd out the rest.
fn axis(mondays: &[Date]) -> Vec<(Date, Option<usize>)> {
    let (Some(first), Some(last)) = (mondays.first(), mondays.last()) else { return Vec::new() };
    let mut places: Vec<_> = first.series(1.week()).take_while(|monday| monday <= last).take(MOST_BARS + 1).collect();
    if places.len() > MOST_BARS {
        places = mondays[mondays.len().saturating_sub(MOST_BARS)..].to_vec();
    }
    places.into_iter().map(|monday| (monday, mondays.binary_search(&monday).ok())).collect()
}

/// The smallest round number at or above `peak` whose half is whole.
fn scale(peak: f64) -> f64 {
    let round = (0..8).flat_map(|power| [2, 3, 4, 6, 8, 10].map(|step| step * 10_u32.pow(power)));
    round.filter(|top| top % 2 == 0).map(f64::from).find(|top| *top >= peak).unwrap_or(peak)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn monday(number: i64) -> Date {
        jiff::civil::date(1970, 1, 5) + number.weeks()
    }

    #[test]
    fn idle_weeks_keep_their_place() {
        let expected = [(monday(5), Some(0)), (monday(6), None), (monday(7), Some(1))];
        assert_eq!(axis(&[monday(5), monday(7)]), expected);
    }

    #[test]
    fn a_stray_date_does_not_stretch_the_axis() {
        assert_eq!(axis(&[monday(0), monday(2900)]), [(monday(0), Some(0)), (monday(2900), Some(1))]);
    }

    #[test]
    fn the_scale_is_round_and_holds_the_peak() {
        assert_eq!([0.0, 0.4, 2.1, 9.9, 10.0, 33.3, 250.0].map(scale), [2.0, 2.0, 4.0, 10.0, 10.0, 40.0, 300.0]);
    }
}
