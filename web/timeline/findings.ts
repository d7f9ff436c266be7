// A finding with its evidence, and the texts that demur gave the agent.

import type { Finding, Level, Reported, Session, Step } from "demur-wasm";
import { type Child, button, clip, clockTime, element, mark } from "./dom.js";
import { isNudge } from "./kinds.js";

export interface Action {
  label: string;
  run: () => void;
}

type Told = Step["told"][number];

export const LEVEL_NAMES: Record<Level, string> = { note: "Note", warn: "Warning", escalate: "Escalated" };

/** The prompts, replies and calls behind a finding. */
export function evidenceList(finding: Finding): HTMLElement | false {
  const entries = finding.evidence.flatMap(({ kind, turn, call, tool, path, text }) => {
    const source = kind === "call" ? `Call ${call ?? ""}` : kind === "prompt" ? "You" : "Agent";
    const when = turn === finding.turn ? "" : `, turn ${turn}`;
    const said =
      kind === "call"
        ? [tool && `${tool} `, path && element("code", "", path), text && ` ${text}`]
        : [element("q", "", text)];
    return [element("dt", "", source.trim() + when), element("dd", "", ...said)];
  });
  return entries.length > 0 && element("dl", "dt-evidence", ...entries);
}

/** A warning shows its message at once. A note or a nudge takes one line until it is opened. A nudge holds its advice. */
export function findingPanel(finding: Reported, actions: Action[], texts: Told[], place: Child): HTMLElement {
  const isNote = finding.level === "note";
  const checked = finding.fate === "checked";
  const dismissed = finding.fate === "dismissed";
  const telling = isNote && !dismissed;
  const fate = telling ? texts[0]?.title : finding.fate_text;
  const heading = element(
    "span",
    "dt-heading",
    element("strong", "", isNudge(finding) ? "Nudge" : LEVEL_NAMES[finding.level]),
    element("code", "dt-rule", finding.rule),
    fate && element("span", "dt-fate", telling ? mark("advice") : checked && mark("ok"), fate),
  );
  const panel = element(
    "details",
    `dt-panel dt-finding dt-${dismissed ? "dismissed" : finding.level}`,
    element("summary", "", mark(finding.level), element("span", "dt-summary", heading, !isNote && finding.message)),
    isNote && element("p", "", finding.message, checked && ` It was ${finding.fate_text}.`),
    evidenceList(finding),
    ...texts.map(({ title, text }) => element("p", "dt-told", element("strong", "", `${title}: `), text)),
    place,
    actions.length > 0 && element("p", "dt-actions", ...actions.map(({ label, run }) => button(label, run))),
  );
  Object.assign(panel.dataset, { finding: finding.id, rule: finding.rule, level: finding.level, fate: finding.fate });
  return panel;
}

export function placeOf({ time, source, line }: Reported, session: Session): HTMLElement {
  return element(
    "p",
    "dt-place",
    time !== null && `${clockTime(time)} · `,
    element("code", "", source ?? session.source, line !== null && `:${line}`),
    session.resume && element("span", "", " · Resume with ", element("code", "", session.resume)),
  );
}

export function advicePanel({ title, text }: Told): HTMLElement {
  const preview = element("span", "dt-preview", clip(text, 200));
  preview.ariaHidden = "true";
  return element(
    "details",
    "dt-panel dt-advice",
    element("summary", "", mark("advice"), element("span", "dt-summary", element("strong", "", title), preview)),
    element("p", "dt-told", text),
  );
}
