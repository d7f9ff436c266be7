// The copy of the status bar item with its tooltip, and what the agent is told about the warning in it.

import type { Reported, Timeline } from "demur-wasm";
import { counted, element, mark, printable } from "../../timeline/dom.js";
import { LEVEL_NAMES, evidenceList } from "../../timeline/findings.js";
import { isWarning } from "../../timeline/kinds.js";
import { find, onClick } from "./controls.js";

/** Leaves room for the advice below it. */
const MOST_EVIDENCE = 4;

export class Card {
  #timeline: Timeline | undefined;
  #finding: Reported | undefined;
  #tooltip = "";
  /** The warning that the visitor went to. It leads until the session's warnings change. */
  #chosen: string | undefined;
  /** As in the editor, the item counts warnings until it is opened. */
  #seen = new Set<string>();

  constructor(open: (finding: Reported) => void) {
    onClick("item", () => {
      if (!this.#timeline) return;
      this.#seen = new Set(warningsOf(this.#timeline).map(({ id }) => id));
      this.show(this.#timeline);
      if (this.#finding) open(this.#finding);
    });
  }

  choose(id: string): void {
    this.#chosen = id;
    if (this.#timeline) this.show(this.#timeline);
  }

  show(timeline: Timeline): void {
    const { level } = timeline.session;
    const warnings = warningsOf(timeline);
    if (this.#timeline && warningsOf(this.#timeline).at(-1)?.id !== warnings.at(-1)?.id) this.#chosen = undefined;
    const finding =
      warnings.find(({ id }) => id === this.#chosen) ??
      warnings.findLast((it) => it.level === level && it.fate === "standing") ??
      warnings.at(-1);
    this.#timeline = timeline;
    this.#finding = finding;
    // A warning that a rewind or another session takes away is new when it comes again.
    this.#seen = new Set(warnings.map(({ id }) => id).filter((id) => this.#seen.has(id)));
    const unseen = warnings.length - this.#seen.size;

    const item = find("item");
    item.dataset.level = level;
    const label = unseen > 0 ? `demur ${unseen}` : "demur";
    item.replaceChildren(mark(level === "ok" ? "watching" : level), label);
    item.ariaLabel = `${label}: ${level === "ok" ? "quiet" : LEVEL_NAMES[level]}`;

    // The tooltip is a live region: rewriting it unchanged would have it read out again at every step.
    const begun = timeline.steps.length > 0;
    const tooltip = JSON.stringify([finding, warnings.length, begun]);
    if (tooltip !== this.#tooltip) {
      find("tooltip").replaceChildren(...(begun ? explain(finding, warnings) : ["Waiting for a session."]));
    }
    this.#tooltip = tooltip;
    showAdvice(timeline, finding);
  }
}

function warningsOf({ session }: Timeline): Reported[] {
  return session.findings.filter(isWarning);
}

/** A warning is shown with its own advice, and anything that the agent was told after it is set apart. */
function showAdvice({ steps }: Timeline, finding: Reported | undefined): void {
  const step = steps.findLast(({ told }) => told.length > 0);
  const latest = step?.told.at(-1)?.text;
  const advice = finding ? finding.advice : latest;
  const silence = finding
    ? "Nothing about this warning."
    : "Nothing so far. demur speaks only when there is something to check.";
  setText("advice", advice ?? silence);
  find("advice").classList.toggle("silent", !advice);

  const later = finding && step && step.index > finding.step;
  find("later").hidden = !later;
  setText("later-title", later ? `Later, in turn ${step.turn}` : "");
  setText("later-advice", (later && latest) || "");
}

/** Leaves an unchanged text alone, so that the visitor can select it while a story plays. */
function setText(id: string, text: string): void {
  if (find(id).textContent !== printable(text)) find(id).textContent = printable(text);
}

function explain(finding: Reported | undefined, warnings: Reported[]): Node[] {
  if (!finding) return [paragraph("All quiet", "No warning in this session.")];
  const isLast = finding === warnings.at(-1);
  const which = isLast ? "The last" : `Number ${warnings.indexOf(finding) + 1}`;
  const last = warnings.length === 1 ? "The warning" : `${which} of ${counted(warnings.length, "warning")}`;
  const lead =
    finding.fate === "standing"
      ? [paragraph(LEVEL_NAMES[finding.level], finding.message)]
      : [
          paragraph(
            isLast ? "Quiet again" : "Earlier",
            `${last}${finding.fate === "checked" ? " was" : ""} ${finding.fate_text}.`,
          ),
          element("p", "hint", finding.message),
        ];
  const evidence = evidenceList({ ...finding, evidence: finding.evidence.slice(-MOST_EVIDENCE) });
  const more = finding.evidence.length > MOST_EVIDENCE && element("p", "hint", "Click the item for all the evidence.");
  return [...lead, evidence, more].filter((node) => node !== false);
}

function paragraph(lead: string, text: string): Node {
  return element("p", "", element("strong", "", `${lead}. `), text);
}
