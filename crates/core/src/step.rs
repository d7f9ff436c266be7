//! The one function that every host calls.

use crate::config::RoutingMode;
use crate::facts::{Activity, Fact};
use crate::findings::{Hearing, marked};
use crate::state::{Agent, Subagents};
use crate::{
    Body, Config, Event, Notice, NoticeCode, Outcome, Preset, State, Status, Trace, briefing, routing, sanitize,
};

/// Applies one event to its session's state.
pub fn step(config: &Config, state: &mut State, event: &Event) -> Outcome {
    apply(config, state, event, Outcome::default())
}

/// Like [`step`], and the outcome has a [`Trace`].
pub fn explain(config: &Config, state: &mut State, event: &Event) -> Outcome {
    apply(config, state, event, Outcome { trace: Some(Trace::default()), ..Outcome::default() })
}

fn apply(config: &Config, state: &mut State, event: &Event, mut outcome: Outcome) -> Outcome {
    outcome.notices.extend(state.restarted.take());
    outcome.repeat = event.id.as_ref().is_some_and(|id| !state.recent_ids.insert(&[event.body.type_name(), id]));
    match &event.body {
        _ if outcome.repeat => {}
        // A verdict is not the agent's work, so it does not keep the session from going idle.
        Body::Verdict { finding, verdict } => outcome.resolved.extend(state.standing.answer(finding, *verdict)),
        _ => {
            let paused = event.at.is_some_and(|at| state.clock.advance(at, config.idle_millis()));
            state.standing.resolve(false, &mut outcome.resolved, |finding| paused || !config.enables(finding.rule));
            let own_advice = tell_rules(config, state, event, paused, &mut outcome);
            let lines: Vec<_> =
                outcome.findings.iter().filter_map(|finding| finding.advice.clone()).chain(own_advice).collect();
            outcome.advice = (!lines.is_empty()).then(|| lines.join("\n"));
        }
    }
    outcome.turn = state.turn();
    outcome.status = status(config, state, event.agent.as_deref().map(Subagents::key));
    outcome
}

/// Turns the event into facts, and tells them to the rules. Returns the advice that belongs to no finding: the
/// briefing, or a call for a reviewer.
fn tell_rules(
    config: &Config,
    state: &mut State,
    event: &Event,
    paused: bool,
    outcome: &mut Outcome,
) -> Option<String> {
    let State { observer, main, subagents, standing, unclassified, clock, cooldown, .. } = state;
    let at = event.at.or(clock.now());
    let mut hearing = Hearing { config, event, at, main: &mut main.rules, subagent: None, standing, outcome };
    let (subagent, classic) = (event.agent.as_deref().map(Subagents::key), config.preset == Preset::Classic);
    if paused {
        observer.pause();
        main.activity.pause();
        subagents.pause();
        let until_prompt = matches!(event.body, Body::Prompt { .. });
        hearing.tell(observer.place(&main.activity), Fact::Pause { until_prompt });
    }
    observer.keep_cwd(event);

    let (mut gone, mut advice) = (Vec::new(), None);
    match (&event.body, subagent) {
        (Body::Start, _) => {
            if let Some(fact) = event.agent_type.as_deref().and_then(|name| routing::delegation(name, config)) {
                hearing.tell(observer.place(&main.activity), fact);
            }
            advice = (config.briefing.enabled && config.advise).then(|| briefing::text(config));
        }
        (Body::Prompt { text }, None) => {
            observer.prompt(text, &mut main.activity, classic, &mut |at, fact| hearing.tell(at, fact));
            if let Some(routing::Route { reviewer, advice: asked }) = cooldown.route(text, observer.turn(), config) {
                if asked.is_some() && config.routing.mode == RoutingMode::Auto {
                    hearing.tell(observer.place(&main.activity), Fact::Routed { reviewer, prompt: text });
                }
                (outcome.route, advice) = (Some(reviewer), asked.as_deref().map(marked));
            }
        }
        (Body::Reply { text, late }, _) if !classic => {
            let fresh = Activity::default();
            let own = subagent.map(|key| subagents.get(key).map_or(&fresh, |agent| &agent.activity));
            let speaker = own.unwrap_or(&main.activity);
            observer.reply(text, *late, speaker, own.is_none(), &mut |at, fact| hearing.tell(at, fact));
        }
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
            if let Some(fact) = meaning.delegate.as_deref().and_then(|name| routing::delegation(name, config)) {
                hearing.tell(observer.place(activity), fact);
            }
            outcome.kind = Some(meaning.kind);
            if !meaning.known && unclassified.insert(&[&tool.name]) {
                outcome.notices.push(unclassified_notice(&tool.name));
            }
            gone.extend(own.into_iter().flat_map(|(key, agent)| subagents.put(key, agent)));
        }
        (Body::Stop, None) => observer.stop(&main.activity, &mut |at, fact| hearing.tell(at, fact)),
        (Body::Stop, Some(key)) => {
            subagents.take(key);
            gone.push(key);
        }
        (Body::Prompt { .. } | Body::Reply { .. } | Body::Verdict { .. }, _) => {}
    }
    standing.resolve(false, &mut outcome.resolved, |finding| finding.agent.is_some_and(|key| gone.contains(&key)));
    advice
}

fn status(config: &Config, state: &State, subagent: Option<u32>) -> Status {
    let agent = subagent.map_or(Some(&state.main), |key| state.subagents.get(key));
    let [quick_edit_streak, compliance_run, modifications] = agent.map_or([0; 3], |agent| agent.rules.counts());
    Status {
        level: state.standing.level(config),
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
        sanitize::stored_excerpt(tool, 80)
    );
    Notice::new(NoticeCode::UnclassifiedTool, message)
}
