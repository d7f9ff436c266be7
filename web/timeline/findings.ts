// A finding with its evidence, and the texts that demur gave the agent.

import { button, clip, element, mark } from "./dom.js";

import type { Finding } from "demur-wasm";
import type { Step } from "./session.js";

export type Action = { label: string; run: () => void };
export type Told = { title: string; text: string };

export const LEVEL_NAMES = { note: "Note", warn: "Warning", escalate: "Escalated" };

/**
 * What became of a finding.
 * @param checked Undefined while it stands.
 */
export function fateOf(checked: boolean | undefined) {
  if (checked) return "checked afterwards";
  return checked === false ? "lapsed with no check" : "not checked yet";
}

/** The prompts, replies and calls behind a finding. */
export function evidenceList(finding: Finding) {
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

/** A warning shows its message at once. A note takes one line until it is opened, and holds the advice that came of it. */
export function findingPanel(finding: Finding, checked: boolean | undefined, actions: Action[], texts: Told[]) {
  const isNote = finding.level === "note";
  const fate = isNote ? texts[0]?.title : fateOf(checked);
  const heading = element(
    "span",
    "dt-heading",
    element("strong", "", LEVEL_NAMES[finding.level] ?? finding.level),
    element("code", "dt-rule", finding.rule),
    fate && element("span", "dt-fate", isNote ? mark("advice") : checked && mark("ok"), fate),
  );
  const panel = element(
    "details",
    `dt-panel dt-finding dt-${finding.level}`,
    element("summary", "", mark(finding.level), element("span", "dt-summary", heading, !isNote && finding.message)),
    isNote && element("p", "", finding.message, checked && ` It was ${fateOf(checked)}.`),
    evidenceList(finding),
    ...texts.map(({ title, text }) => element("p", "dt-told", element("strong", "", `${title}: `), text)),
    actions.length > 0 && element("p", "dt-actions", ...actions.map(({ label, run }) => button(label, run))),
  );
  panel.dataset.finding = finding.id;
  return panel;
}

/** The texts of one step, each under a title that says whether the agent heard it. */
export function textsOf(
  { event, outcome: { advice }, delivered, advised }: Step,
  { watched, recorded }: { watched: boolean; recorded: boolean },
): Told[] {
  const verb = event.type === "start" ? "briefed" : "told";
  const texts = delivered ? [{ title: `demur ${verb} the agent`, text: delivered }] : [];
  if (!advice || delivered?.includes(advice)) return texts;
  let title = `demur ${verb} the agent`;
  if (watched || advised === false) title = `demur would have ${verb} the agent`;
  else if (recorded) title = "Held until the agent could take it";
  return [...texts, { title, text: advice }];
}

export function advicePanel({ title, text }: Told) {
  const preview = element("span", "dt-preview", clip(text, 200));
  preview.ariaHidden = "true";
  return element(
    "details",
    "dt-panel dt-advice",
    element("summary", "", mark("advice"), element("span", "dt-summary", element("strong", "", title), preview)),
    element("p", "dt-told", text),
  );
}
