// On request: how a turn was read, and why each rule did or did not fire.

import type { Explanation, Step, Timeline } from "demur-wasm";
import { button, clip, element } from "./dom.js";
import { messageOf } from "./errors.js";

export type Explain = (turn: number) => Explanation | undefined | Promise<Explanation | undefined>;

/** The host's explanation, or words to show in its place. */
type Answer = Explanation | string;

/** The turns that the reader has asked about. */
export class Explanations {
  /** `asked` is what the turn held when the host was last asked. */
  readonly #open = new Map<number, { asked: string; answer: Answer }>();
  readonly #changed: () => void;
  #timeline: Timeline | undefined;
  #explain: Explain | undefined;

  constructor(changed: () => void) {
    this.#changed = changed;
  }

  update(timeline: Timeline, explain: Explain | undefined): void {
    [this.#timeline, this.#explain] = [timeline, explain];
    for (const turn of this.#open.keys()) void this.#ask(turn);
  }

  answerFor(turn: number): Answer | undefined {
    return this.#open.get(turn)?.answer;
  }

  button(turn: number): HTMLElement {
    const toggle = button("Why?", () => {
      if (!this.#open.delete(turn)) {
        this.#open.set(turn, { asked: "", answer: "Reading the turn…" });
        void this.#ask(turn);
      }
      this.#changed();
    });
    toggle.classList.add("dt-more", "dt-why");
    toggle.ariaLabel = `Why? Explain turn ${turn}`;
    toggle.ariaExpanded = String(this.#open.has(turn));
    return toggle;
  }

  async #ask(turn: number): Promise<void> {
    const [open, timeline] = [this.#open.get(turn), this.#timeline];
    if (!open || !timeline) return;
    // The next prompt can end a turn, and new settings change the counters or the findings.
    const asked = JSON.stringify([
      timeline.steps.findLast((step) => step.turn <= turn)?.index,
      timeline.session.prompts > turn,
      timeline.session.findings.filter((finding) => finding.turn === turn),
      timeline.counters,
    ]);
    if (asked === open.asked) return;
    open.asked = asked;
    let answer: Answer;
    try {
      answer = (await this.#explain?.(turn)) ?? "This turn can no longer be read.";
    } catch (error) {
      answer = `This turn cannot be explained: ${messageOf(error)}`;
    }
    if (open.asked !== asked) return;
    open.answer = answer;
    this.#changed();
  }
}

export function explanationPanel(answer: Answer): HTMLElement {
  if (typeof answer === "string") return element("div", "dt-explanation", element("p", "", answer));
  const readings = answer.steps.flatMap((step) =>
    step.readings ? [element("dt", "", nameOf(step)), element("dd", "", quoteOf(step), step.readings.join(" "))] : [],
  );
  const reasons = answer.rules.flatMap(({ rule, fired, text }) => [
    element("dt", "", element("code", "", rule)),
    element("dd", "", fired && element("strong", "", "Fired. "), text),
  ]);
  return element(
    "div",
    "dt-explanation",
    element("p", "", element("strong", "", `How demur read turn ${answer.turn}`)),
    readings.length > 0 && element("dl", "dt-evidence", ...readings),
    element("p", "", element("strong", "", "Why each rule did or did not fire")),
    element("dl", "dt-evidence dt-reasons", ...reasons),
  );
}

function nameOf({ type, call, subagent }: Step): string {
  const name = call
    ? `Call ${call.number}`
    : { prompt: "You", reply: "Agent", start: "Start", stop: "End", tool: "" }[type];
  return subagent === null ? name : `${name} (subagent)`;
}

function quoteOf({ type, call, text }: Step): HTMLElement | false {
  if (type === "start" || type === "stop") return false;
  const start = clip(text.replace(/\s+/g, " "), 60);
  return call ? element("code", "dt-about", `${call.tool} ${start}`) : element("q", "dt-about", start);
}
