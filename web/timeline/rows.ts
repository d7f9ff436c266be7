// The rows of one step: what happened, then what demur made of it.

import type { Reported, Session, Step } from "demur-wasm";
import { type Child, clockTime, counted, element, excerpt, mark } from "./dom.js";
import { type Explanations, explanationPanel } from "./explanations.js";
import { type Action, advicePanel, findingPanel, placeOf } from "./findings.js";
import { isNudge } from "./kinds.js";

export interface Row {
  /** Names the row from one rendering to the next. */
  key: string;
  /** All that `build` depends on; the row is rebuilt when it changes. */
  content: unknown;
  build: () => HTMLElement;
  /** Its step's index. */
  index?: number;
}

/** What the reader can do with a step. */
interface Controls {
  actionsOf(finding: Reported): Action[];
  /** Absent where the host cannot explain a turn. */
  explanations?: Explanations;
  /** Each finding says where it is in the logs. */
  places?: boolean;
}

export function rowsOf(step: Step, session: Session, { actionsOf, explanations, places }: Controls): Row[] {
  const { index, subagent, call, text } = step;
  const rows: Row[] = [];
  const add = (key: string, className: string, content: unknown, children: () => Child[]) => {
    const classes = subagent === null ? className : `${className} dt-nested`;
    rows.push({ key, index, content: [classes, content], build: () => element("li", classes, ...children()) });
  };
  const line = (name: string, className: string, text: string) =>
    add(`${name}:${index}`, className, text, () => [text]);

  if (step.omitted) line("omitted", "dt-break", `${counted(step.omitted, "step")} left out`);
  if (step.idle) line("gap", "dt-break", `Idle for ${lengthOfTime(step.idle)}: the counters start again`);
  if (step.enters_subagent) line("subagent", "dt-aside", `Subagent ${subagent}`);

  if (call) {
    add(`step:${index}`, "dt-row dt-call", [call, text], () => [
      element("span", `dt-kind dt-${call.kind}`, call.kind),
      element(
        "div",
        "dt-what",
        element("span", "dt-tool", `${call.tool} `),
        excerpt("dt-subject", text, 140),
        call.failed && element("span", "dt-failed", "failed"),
      ),
      call.effect && element("span", "dt-effect", call.effect),
      element("span", "dt-number", `Call ${call.number}`),
    ]);
  } else if (step.type === "prompt" || step.type === "reply") {
    const speaker = step.type === "reply" ? "Agent" : subagent === null ? "You" : "Task";
    const when = speaker === "You" ? `Turn ${step.turn}${step.at === null ? "" : ` · ${clockTime(step.at)}`}` : "";
    const why = speaker === "You" ? explanations : undefined;
    const answer = why?.answerFor(step.turn);
    add(`step:${index}`, `dt-row dt-${speaker.toLowerCase()}`, [text, when, why && Boolean(answer)], () => [
      element("span", "dt-speaker", speaker),
      element(
        "div",
        "dt-said",
        when && element("span", "dt-when", when, why?.button(step.turn)),
        excerpt("dt-text", text, 320),
      ),
    ]);
    if (answer) add(`why:${index}`, "dt-remark", answer, () => [explanationPanel(answer)]);
  } else {
    line("step", "dt-aside", text);
  }

  if (step.checks) add(`checked:${index}`, "dt-aside", null, () => [mark("ok"), "The check that was missing"]);
  const findings = step.findings.flatMap((at) => session.findings[at] ?? []);
  const nudges = findings.filter(isNudge).map(({ advice }) => advice ?? "");
  // A nudge's advice is inside its own panel, so it is not drawn again below.
  const texts = step.told
    .map(({ title, text }) => ({ title, text: nudges.reduce((rest, advice) => rest.replace(advice, ""), text).trim() }))
    .filter(({ text }) => text !== "");
  for (const finding of findings) {
    const advice = isNudge(finding) && finding.advice;
    const told = advice && step.told.findLast(({ text }) => text.includes(advice));
    const inside = told ? [{ title: told.title, text: advice }] : [];
    const labels = actionsOf(finding).map(({ label }) => label);
    // A kept row must run the host's newest action, so each is looked up when it is pressed.
    const actions = labels.map((label, at) => ({ label, run: () => actionsOf(finding)[at]?.run() }));
    add(`finding:${finding.id}`, "dt-remark", [finding, labels, inside], () => [
      findingPanel(finding, actions, inside, places && placeOf(finding, session)),
    ]);
  }
  if (step.route) line("route", "dt-aside", `Calls for a review by ${step.route}`);
  texts.forEach((told, at) => add(`advice:${index}:${at}`, "dt-remark", told, () => [advicePanel(told)]));
  step.notices.forEach((notice, at) => line(`notice:${at}`, "dt-aside", notice));
  return rows;
}

function lengthOfTime(milliseconds: number): string {
  const minutes = Math.round(milliseconds / 60_000);
  if (minutes < 2) return counted(Math.round(milliseconds / 1000), "second");
  if (minutes < 120) return counted(minutes, "minute");
  return minutes < 2880 ? counted(Math.round(minutes / 60), "hour") : counted(Math.round(minutes / 1440), "day");
}
