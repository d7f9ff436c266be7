// The copy of the status bar item with its tooltip, and the latest text for the agent.

import type { Finding } from "demur-wasm";
import { counted, element, mark, printable } from "../../timeline/dom.js";
import { LEVEL_NAMES, evidenceList, fateOf } from "../../timeline/findings.js";
import type { Step } from "../../timeline/view.js";
import { find, onClick } from "./controls.js";
import { warningsOf } from "./replay.js";

/** Leaves room for the advice below it. */
const MOST_EVIDENCE = 4;

export class Verdict {
  #finding: Finding | undefined;
  #tooltip = "";
  #steps: Step[] = [];
  /** As in the editor, the item counts warnings until it is opened. */
  #seen = new Set<string>();

  constructor(open: (finding: Finding) => void) {
    onClick("item", () => {
      this.#seen = new Set(warningsOf(this.#steps).map(({ id }) => id));
      this.show(this.#steps);
      if (this.#finding) open(this.#finding);
    });
  }

  show(steps: Step[]): void {
    const level = steps.at(-1)?.outcome.status.level ?? "ok";
    const warnings = warningsOf(steps);
    const ended = new Map<string, boolean>();
    for (const { outcome } of steps) for (const { id, checked } of outcome.resolved) ended.set(id, checked);
    const standing = warnings.findLast((finding) => finding.level === level && !ended.has(finding.id));
    const finding = standing ?? warnings.at(-1);
    this.#finding = finding;
    this.#steps = steps;
    // A warning that a rewind or another session takes away is new when it comes again.
    this.#seen = new Set(warnings.map(({ id }) => id).filter((id) => this.#seen.has(id)));
    const unseen = warnings.length - this.#seen.size;

    const item = find("item");
    item.dataset.level = level;
    const label = unseen > 0 ? `demur ${unseen}` : "demur";
    item.replaceChildren(mark(level === "ok" ? "watching" : level), label);
    item.ariaLabel = `${label}: ${level === "ok" ? "quiet" : LEVEL_NAMES[level]}`;

    // The tooltip is a live region: rewriting it unchanged would have it read out again at every step.
    const checked = finding && ended.get(finding.id);
    const tooltip = JSON.stringify([finding, checked, warnings.length, steps.length > 0]);
    if (tooltip !== this.#tooltip)
      find("tooltip").replaceChildren(
        ...(steps.length > 0 ? explain(finding, checked, warnings.length) : ["Waiting for a session."]),
      );
    this.#tooltip = tooltip;

    const told = steps.findLast(({ outcome }) => outcome.advice)?.outcome.advice;
    const advice = find("advice");
    const text = printable(told ?? "Nothing so far. demur speaks only when there is something to check.");
    if (advice.textContent !== text) advice.textContent = text;
    advice.classList.toggle("silent", !told);
  }
}

function explain(finding: Finding | undefined, checked: boolean | undefined, warnings: number): Node[] {
  if (!finding) return [paragraph("All quiet", "No warning in this session.")];
  const last = warnings === 1 ? "The warning" : `The last of ${counted(warnings, "warning")}`;
  const lead =
    checked === undefined
      ? [paragraph(LEVEL_NAMES[finding.level], finding.message)]
      : [
          paragraph("Quiet again", `${last}${checked ? " was" : ""} ${fateOf(checked)}.`),
          element("p", "hint", finding.message),
        ];
  const evidence = evidenceList({ ...finding, evidence: finding.evidence.slice(-MOST_EVIDENCE) });
  const more = finding.evidence.length > MOST_EVIDENCE && element("p", "hint", "Click the item for all the evidence.");
  return [...lead, evidence, more].filter((node) => node !== false);
}

function paragraph(lead: string, text: string): Node {
  return element("p", "", element("strong", "", `${lead}. `), text);
}
