// The rows of one step: what happened, then what demur made of it.

import { LONGEST_TEXT, clip, counted, element, excerpt, mark } from "./dom.js";
import { advicePanel, findingPanel, textsOf } from "./findings.js";
import { subjectOf, timeOf } from "./session.js";

import type { Finding } from "demur-wasm";
import type { Child } from "./dom.js";
import type { Action } from "./findings.js";
import type { Counter, Session, Step } from "./session.js";

export interface Row {
  /** Names the row from one rendering to the next. */
  key: string;
  /** All that `build` depends on; the row is rebuilt when it changes. */
  content: unknown;
  build: () => HTMLElement;
  /** Its step. */
  index?: number;
}

export interface Context {
  session: Session;
  counters: Counter[];
  cwd: string;
  watched: boolean;
  actions: (finding: Finding) => Action[];
}

export function rowsOf(context: Context, index: number): Row[] {
  const { session } = context;
  const step = session.steps[index];
  if (!step) return [];
  const { event, outcome } = step;
  const subagent = event.agent ? clip(event.agent_type || event.agent, 40) : "";

  const rows: Row[] = [];
  const add: (key: string, className: string, content: unknown, children: () => Child[]) => void = (
    key,
    className,
    content,
    children,
  ) => {
    const classes = subagent ? `${className} dt-nested` : className;
    rows.push({ key, index, content: [classes, content], build: () => element("li", classes, ...children()) });
  };
  const line: (name: string, className: string, text: string) => void = (name, className, text) =>
    add(`${name}:${index}`, className, text, () => [text]);

  const gap = session.gaps.get(index);
  if (step.omitted) line("omitted", "dt-break", `${counted(step.omitted, "step")} left out`);
  if (gap) line("gap", "dt-break", `Idle for ${lengthOfTime(gap)}: the counters start again`);
  if (subagent && session.steps[index - 1]?.event.agent !== event.agent) {
    line("subagent", "dt-aside", `Subagent ${subagent}`);
  }

  if (outcome.repeat) {
    line("step", "dt-aside", "A repeated event, not counted");
  } else if (event.type === "prompt" || event.type === "reply") {
    const text = clip(event.text.trim(), LONGEST_TEXT);
    const speaker = event.type === "reply" ? "Agent" : subagent ? "Task" : "You";
    const when = speaker === "You" ? `Turn ${outcome.turn}${clockTime(timeOf(event))}` : "";
    add(`step:${index}`, `dt-row dt-${speaker.toLowerCase()}`, [text, when], () => [
      element("span", "dt-speaker", speaker),
      element("div", "dt-said", when && element("span", "dt-when", when), excerpt("dt-text", text, 320)),
    ]);
  } else if (event.type === "tool") {
    const kind = outcome.kind ?? "neutral";
    const name = clip(event.name, 60);
    const subject = clip(subjectOf(event.input, event.cwd ?? context.cwd), LONGEST_TEXT);
    const failed = event.ok === false;
    const effect = effectOf(step, session.steps[session.previous[index] ?? -1], context.counters);
    add(`step:${index}`, "dt-row dt-call", [kind, name, subject, failed, effect], () => [
      element("span", `dt-kind dt-${kind}`, kind),
      element(
        "div",
        "dt-what",
        element("span", "dt-tool", `${name} `),
        excerpt("dt-subject", subject, 140),
        failed && element("span", "dt-failed", "failed"),
      ),
      effect && element("span", "dt-effect", effect),
    ]);
  } else if (event.type === "stop") {
    line("step", "dt-aside", subagent ? "Subagent finished" : "Agent stopped");
  } else {
    line("step", "dt-aside", subagent ? "Subagent started" : "Session started");
  }

  if (outcome.resolved.some(({ id, checked }) => checked && session.warnings.has(id))) {
    add(`checked:${index}`, "dt-aside", null, () => [mark("ok"), "The check that was missing"]);
  }
  const texts = textsOf(step, { watched: context.watched, recorded: session.recorded });
  const fromNote = !outcome.route && outcome.findings.every(({ level }) => level === "note");
  for (const finding of outcome.findings) {
    const inside = fromNote ? texts.splice(0) : [];
    const checked = session.checked.get(finding.id);
    const labels = context.actions(finding).map(({ label }) => label);
    // A kept row must run the host's newest action, so each is looked up when it is pressed.
    const actions = labels.map((label, at) => ({ label, run: () => context.actions(finding)[at]?.run() }));
    add(`finding:${finding.id}`, "dt-remark", [finding, checked, labels, inside], () => [
      findingPanel(finding, checked, actions, inside),
    ]);
  }
  if (outcome.route) line("route", "dt-aside", `Calls for a review by ${outcome.route}`);
  texts.forEach((text, at) => {
    add(`advice:${index}:${at}`, "dt-remark", text, () => [advicePanel(text)]);
  });
  outcome.notices.forEach(({ message }, at) => line(`notice:${at}`, "dt-aside", message));
  return rows;
}

/** How a call moved its agent's counters. */
function effectOf({ outcome }: Step, before: Step | undefined, counters: Counter[]) {
  const moves = counters
    .filter(({ unit }) => !unit)
    .map(({ label, read }) => ({
      label: label.toLowerCase().replace(" edits", ""),
      was: (before && read(before.outcome.status)) ?? 0,
      now: read(outcome.status) ?? 0,
    }));
  if (outcome.kind === "modify") {
    const risen = moves.filter(({ was, now }) => now > was).map(({ label, now }) => `${label} ${now}`);
    return risen.join(" · ") || (moves.length > 0 ? "not counted" : "");
  }
  return moves.some(({ was, now }) => was > 0 && now === 0) ? "counters reset" : "";
}

function lengthOfTime(milliseconds: number) {
  const minutes = Math.round(milliseconds / 60_000);
  if (minutes < 2) return counted(Math.round(milliseconds / 1000), "second");
  if (minutes < 120) return counted(minutes, "minute");
  return minutes < 2880 ? counted(Math.round(minutes / 60), "hour") : counted(Math.round(minutes / 1440), "day");
}

const CLOCK = new Intl.DateTimeFormat(undefined, {
  month: "short",
  day: "numeric",
  hour: "numeric",
  minute: "2-digit",
});

function clockTime(at: number) {
  return Number.isNaN(new Date(at).getTime()) ? "" : ` · ${CLOCK.format(at)}`;
}
