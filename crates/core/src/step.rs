//! The one function that every host calls, and the order in which the rules see an event.

use crate::rules::Context;
use crate::rules::counters::Counters;
use crate::state::Subagents;
use crate::{Body, Config, Event, Evidence, Notice, NoticeCode, Outcome, Preset, State, Status, ToolCall, briefing};

/// Longer than any real working folder, and short enough to keep.
const MAX_CWD_BYTES: usize = 400;

/// Applies one event to its session's state.
pub fn step(config: &Config, state: &mut State, event: &Event) -> Outcome {
    let mut outcome = Outcome::default();
    outcome.notices.extend(state.restarted.take());
    let agent = event.agent.as_deref().map(Subagents::key);
    outcome.repeat = event.id.as_ref().is_some_and(|id| !state.recent_ids.insert(&[event.body.type_name(), id]));
    if !outcome.repeat {
        keep_time(config, state, event, &mut outcome);
        keep_cwd(state, event);
        state.standing.resolve(false, &mut outcome.resolved, &|finding| !config.enables(finding.rule));
        match (&event.body, agent) {
            (Body::Start, _) if config.briefing.enabled => outcome.advise(&briefing::text(config)),
            (Body::Tool(tool), _) => on_call(config, state, event, tool, &mut outcome),
            (Body::Stop, Some(key)) => {
                state.subagents.take(key);
                state.standing.resolve(false, &mut outcome.resolved, &|finding| finding.agent == agent);
            }
            (_, Some(_)) | (Body::Start, _) => {}
            (_, None) => on_talk(config, state, event, &mut outcome),
        }
    }
    let counters = agent.map_or(Some(&state.main), |key| state.subagents.get(key));
    outcome.turn = state.turn;
    outcome.status = Status {
        level: state.standing.level(),
        expires_at: state.clock.now().map(|now| now.saturating_add(config.idle_millis())),
        ..counters.map(Counters::status).unwrap_or_default()
    };
    outcome
}

fn keep_time(config: &Config, state: &mut State, event: &Event, outcome: &mut Outcome) {
    if event.at.is_some_and(|at| state.clock.advance(at, config.idle_millis())) {
        state.standing.resolve(false, &mut outcome.resolved, &|_| true);
        state.main.reset();
        state.subagents.reset();
        state.files.idle();
        state.conversation.idle();
        state.untested.idle(matches!(event.body, Body::Prompt { .. }));
    }
}

/// A subagent may work in a folder of its own, which must not move the main agent's.
fn keep_cwd(state: &mut State, event: &Event) {
    if let Some(cwd) = &event.cwd
        && state.cwd.as_ref() != Some(cwd)
        && (event.agent.is_none() || state.cwd.is_none())
    {
        let fits = cwd.len() <= MAX_CWD_BYTES && !cwd.contains(char::is_control);
        state.cwd = fits.then(|| cwd.clone());
    }
}

/// A prompt, reply or stop of the main agent.
fn on_talk(config: &Config, state: &mut State, event: &Event, outcome: &mut Outcome) {
    let State { standing, conversation, untested, cooldown, files, .. } = state;
    let converses = config.preset == Preset::Default;
    let mut cx = Context {
        config,
        event,
        turn: state.turn,
        turn_open: state.turn_open,
        call: state.main.call(),
        cwd: event.cwd.as_deref().or(state.cwd.as_deref()),
        at: event.at.or(state.clock.now()),
        agent: None,
        standing,
        outcome,
    };
    if let Body::Reply { text, late } = &event.body {
        if converses {
            conversation.reply(&mut cx, text, *late);
            untested.reply(text);
        }
        return;
    }

    // A prompt with no stop before it ends the previous turn too.
    if converses {
        untested.stop(&mut cx);
        if cx.turn_open {
            conversation.end_turn(&mut cx);
            cx.lapse_earlier_turns();
        }
    }
    cx.turn_open = false;
    if let Body::Prompt { text } = &event.body {
        cx.turn = cx.turn.saturating_add(1);
        cx.turn_open = true;
        files.new_turn();
        if converses {
            conversation.prompt(&mut cx, text);
            untested.prompt(text);
        }
        cooldown.route(&mut cx, text);
    }
    (state.turn, state.turn_open) = (cx.turn, cx.turn_open);
}

fn on_call(config: &Config, state: &mut State, event: &Event, tool: &ToolCall, outcome: &mut Outcome) {
    let cwd = event.cwd.as_deref().or(state.cwd.as_deref());
    let call = demur_calls::classify(tool, cwd, config.calls());
    outcome.kind = Some(call.kind);
    if !call.known && state.unclassified.insert(&[&tool.name]) {
        outcome.notices.push(unclassified_notice(&tool.name));
    }

    let agent = event.agent.as_deref().map(Subagents::key);
    let mut subagent = agent.map(|key| (key, state.subagents.take(key)));
    let counters = subagent.as_mut().map_or(&mut state.main, |(_, counters)| counters);
    let mut cx = Context {
        config,
        event,
        turn: state.turn,
        turn_open: state.turn_open,
        call: counters.next_call(),
        cwd,
        at: event.at.or(state.clock.now()),
        agent,
        standing: &mut state.standing,
        outcome,
    };
    if config.preset == Preset::Default {
        if agent.is_none() {
            state.conversation.call(&mut cx, tool, &call);
        }
        state.untested.call(&mut cx, tool, &call);
    }
    counters.count(&mut cx, tool, &call, &mut state.files);

    if let Some((key, counters)) = subagent {
        let dropped = state.subagents.put(key, counters);
        let lost = |agent: Option<u32>| agent.is_some_and(|key| dropped.contains(&key));
        state.standing.resolve(false, &mut outcome.resolved, &|finding| lost(finding.agent));
    }
}

fn unclassified_notice(tool: &str) -> Notice {
    let message = format!(
        "demur does not know the tool \"{}\", so its calls count as neutral. Say what it does under `tools` in the config.",
        Evidence::excerpt(tool, 80)
    );
    Notice::new(NoticeCode::UnclassifiedTool, message)
}
