//! Warnings per 100 turns, a bar for each week, with the same figures in a table.

use demur_sessions::Week;
use jiff::ToSpan;
use maud::{Markup, html};

use crate::audit::words::grouped;

const MOST_BARS: usize = 104;
/// With fewer turns than this, one warning moves the rate by more than five.
const FEW_TURNS: usize = 20;
/// The plot's zero line and the height of its scale, in pixels.
const BASELINE: f64 = 170.0;
const HEIGHT: f64 = 150.0;

fn rate(warnings: usize, turns: usize) -> Option<f64> {
    (turns > 0).then(|| 100.0 * warnings as f64 / turns as f64)
}

pub fn rate_text(warnings: usize, turns: usize) -> String {
    rate(warnings, turns).map_or("–".into(), |rate| format!("{rate:.1}"))
}

pub fn section(weeks: &[Week]) -> Markup {
    html! {
        section {
            h2 { "Warnings per 100 turns, by week" }
            @if weeks.is_empty() {
                p.hint { "No turn in these logs has a date." }
            } @else {
                (plot(&bars(weeks)))
                details {
                    summary.hint { "The same as a table" }
                    table {
                        thead { tr { th { "Week of" } th.n { "Turns" } th.n { "Warnings" } th.n { "Per 100 turns" } } }
                        tbody {
                            @for week in weeks {
                                tr {
                                    td { (week.monday) }
                                    td.n { (grouped(week.turns)) }
                                    td.n { (grouped(week.warnings)) }
                                    td.n { (rate_text(week.warnings, week.turns)) }
                                }
                            }
                        }
                    }
                }
            }
        }
    }
}

/// Idle weeks keep their place on the axis, unless there are so many that they would crowd out the rest.
fn bars(weeks: &[Week]) -> Vec<Week> {
    let (Some(first), Some(last)) = (weeks.first(), weeks.last()) else { return Vec::new() };
    let mondays = first.monday.series(1.week()).take_while(|monday| *monday <= last.monday);
    if mondays.clone().nth(MOST_BARS).is_some() {
        return weeks[weeks.len().saturating_sub(MOST_BARS)..].to_vec();
    }
    let known = |monday| weeks.iter().find(|week| week.monday == monday).copied();
    mondays.map(|monday| known(monday).unwrap_or(Week { monday, ..Week::default() })).collect()
}

/// The smallest round number at or above `peak` whose half is whole.
fn scale(peak: f64) -> f64 {
    let decade = 10_f64.powf(peak.max(1.0).log10().floor());
    [1.0, 2.0, 3.0, 4.0, 6.0, 8.0, 10.0]
        .map(|step| step * decade)
        .into_iter()
        .find(|top| *top >= peak && top % 2.0 == 0.0)
        .unwrap_or(peak)
}

// Widths are percentages and heights are pixels, so the plot fits any screen and its text keeps its size.
fn plot(bars: &[Week]) -> Markup {
    let top = scale(bars.iter().filter_map(|bar| rate(bar.warnings, bar.turns)).fold(0.0, f64::max));
    let slot = 100.0 / bars.len() as f64;
    let (width, labelled_every) = ((slot * 0.7).min(7.0), bars.len().div_ceil(8));
    let (percent, tenths) = (|value: f64| format!("{value:.2}%"), |value: f64| format!("{value:.1}"));
    html! {
        div.chart {
            svg role="img" aria-label="Bar chart of warnings per 100 turns by week. A table follows." {
                @for share in [0.0, 0.5, 1.0] {
                    @let y = BASELINE - share * HEIGHT;
                    line x2="100%" y1=(y) y2=(y) {}
                    text.axis x="-8" y=(y) dy="4" { (share * top) }
                }
                @for (index, week) in bars.iter().enumerate() {
                    @let middle = (index as f64 + 0.5) * slot;
                    @if index.is_multiple_of(labelled_every) {
                        // A phone has room for only every third date.
                        @let wide = bars.len() > 3 && !index.is_multiple_of(3 * labelled_every);
                        text.wide[wide].date[!wide] x=(percent(middle)) y=(BASELINE + 18.0) { (week.monday) }
                    }
                    @if let Some(rate) = rate(week.warnings, week.turns) {
                        @let height = (rate / top * HEIGHT).max(1.5);
                        @let (y, few) = (tenths(BASELINE - height), week.turns < FEW_TURNS);
                        rect.few[few].bar[!few] x=(percent(middle - width / 2.0)) y=(y)
                            width=(percent(width)) height=(tenths(height)) {
                            title {
                                "Week of " (week.monday) ": " (tenths(rate))
                                " (" (week.warnings) " in " (week.turns) " turns)"
                            }
                        }
                        @if bars.len() <= 26 {
                            @let wide = bars.len() > 8;
                            text.wide[wide].value[!wide] x=(percent(middle)) y=(y) dy="-5" { (tenths(rate)) }
                        }
                    }
                }
            }
        }
        @if bars.iter().any(|bar| (1..FEW_TURNS).contains(&bar.turns)) {
            p.hint { "A hollow bar rests on fewer than " (FEW_TURNS) " turns, so it says little." }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn week(number: i64, turns: usize) -> Week {
        Week { monday: jiff::civil::date(1970, 1, 5) + number.weeks(), turns, ..Week::default() }
    }

    #[test]
    fn idle_weeks_keep_their_place() {
        assert_eq!(bars(&[week(5, 1), week(8, 2)]), [week(5, 1), week(6, 0), week(7, 0), week(8, 2)]);
    }

    #[test]
    fn a_stray_date_does_not_stretch_the_axis() {
        let weeks = [week(0, 1), week(2900, 40), week(2901, 50)];
        assert_eq!(bars(&weeks), weeks);
    }

    #[test]
    fn the_scale_is_round_and_holds_the_peak() {
        assert_eq!([0.0, 0.4, 2.1, 9.9, 10.0, 33.3, 250.0].map(scale), [2.0, 2.0, 4.0, 10.0, 10.0, 40.0, 300.0]);
    }

    #[test]
    fn a_week_with_no_turn_has_no_rate() {
        assert_eq!([rate_text(1, 0), rate_text(1, 3)], ["–", "33.3"]);
    }
}
