//! The one function that every host calls.

use crate::facts::{Fact, Place};
use crate::findings::{Hearing, marked};
use crate::state::{Agent, Subagents};
use crate::{Body, Config, Event, Evidence, Notice, NoticeCode, Outcome, Preset, State, Status, briefing};

/// Applies one event to its session's state.
pub fn step(config: &Config, state: &mut State, event: &Event) -> Outcome {
    let mut outcome = Outcome::default();
    outcome.notices.extend(state.restarted.take());
    outcome.repeat = event.id.as_ref().is_some_and(|id| !state.recent_ids.insert(&[event.body.type_name(), id]));
    let subagent = event.agent.as_deref().map(Subagents::key);
    if !outcome.repeat {
        let paused = event.at.is_some_and(|at| state.clock.advance(at, config.idle_millis()));
        state.standing.resolve(false, &mut outcome.resolved, |finding| paused || !config.enables(finding.rule));
        judge(config, state, event, subagent, paused, &mut outcome);
        advise(config, state, event, &mut outcome);
    }
    outcome.turn = state.turn();
    outcome.status = status(config, state, subagent);
    outcome
}

/// Turns the event into facts, and tells them to the rules.
fn judge(
    config: &Config,
    state: &mut State,
    event: &Event,
    subagent: Option<u32>,
    paused: bool,
    outcome: &mut Outcome,
) {
    let State { observer, main, subagents, standing, unclassified, clock, .. } = state;
    let at = event.at.or(clock.now());
    let mut hearing = Hearing { config, event, at, main: &mut main.rules, subagent: None, standing, outcome };
    let (call, classic) = (main.activity.call, config.preset == Preset::Classic);
    if paused {
        observer.pause();
        main.activity.pause();
        subagents.pause();
        let until_prompt = matches!(event.body, Body::Prompt { .. });
        hearing.tell(Place { turn: observer.turn(), call }, Fact::Pause { until_prompt });
    }
    observer.keep_cwd(event);

    let mut gone = Vec::new();
    match (&event.body, subagent) {
        (Body::Tool(tool), _) => {
            let mut own = subagent.map(|key| (key, subagents.take(key)));
            let activity = match &mut own {
                Some((key, Agent { activity, rules })) => {
                    hearing.subagent = Some((*key, rules));
                    activity
                }
                None => &mut main.activity,
            };
            let meaning = observer.call(event, tool, config.calls(), activity, &mut |at, fact| hearing.tell(at, fact));
            outcome.kind = Some(meaning.kind);
            if !meaning.known && unclassified.insert(&[&tool.name]) {
                outcome.notices.push(unclassified_notice(&tool.name));
            }
            gone.extend(own.into_iter().flat_map(|(key, agent)| subagents.put(key, agent)));
        }
        (Body::Stop, Some(key)) => {
            subagents.take(key);
            gone.push(key);
        }
        (_, Some(_)) | (Body::Start, _) => {}
        (Body::Prompt { text }, None) => observer.prompt(text, call, classic, &mut |at, fact| hearing.tell(at, fact)),
        (Body::Reply { text, late }, None) => {
            observer.reply(text, *late, call, classic, &mut |at, fact| hearing.tell(at, fact));
        }
        (Body::Stop, None) => observer.stop(call, &mut |at, fact| hearing.tell(at, fact)),
    }
    standing.resolve(false, &mut outcome.resolved, |finding| finding.agent.is_some_and(|key| gone.contains(&key)));
}

/// Gathers what the agent is told: each finding's advice, and then the briefing or a call for a reviewer.
fn advise(config: &Config, state: &mut State, event: &Event, outcome: &mut Outcome) {
    let mut lines: Vec<String> = outcome.findings.iter().filter_map(|finding| finding.advice.clone()).collect();
    match &event.body {
        Body::Start if config.briefing.enabled => lines.push(briefing::text(config)),
        Body::Prompt { text } if event.agent.is_none() => {
            if let Some((reviewer, advice)) = state.cooldown.route(text, state.observer.turn(), config) {
                outcome.route = Some(reviewer);
                lines.extend(advice.as_deref().map(marked));
            }
        }
        _ => {}
    }
    outcome.advice = (!lines.is_empty()).then(|| lines.join("\n"));
}

fn status(config: &Config, state: &State, subagent: Option<u32>) -> Status {
    let agent = subagent.map_or(Some(&state.main), |key| state.subagents.get(key));
    let [quick_edit_streak, compliance_run, modifications] = agent.map_or([0; 3], |agent| agent.rules.counts());
    Status {
        level: state.standing.level(),
        expires_at: state.clock.now().map(|now| now.saturating_add(config.idle_millis())),
        quick_edit_streak,
        compliance_run,
        calls: agent.map_or(0, |agent| agent.activity.calls),
        modifications,
    }
}

fn unclassified_notice(tool: &str) -> Notice {
    let message = format!(
        "demur does not know the tool \"{}\", so its calls count as neutral. Say what it does under `tools` in the config.",
        Evidence::excerpt(tool, 80)
    );
    Notice::new(NoticeCode::UnclassifiedTool, message)
}
