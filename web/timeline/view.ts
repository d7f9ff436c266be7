// The timeline of one session, shared by the editor, the browser page and the HTML report.

import { button, counted, element } from "./dom.js";
import { around, foldRow, stretchesOf } from "./folds.js";
import { overview } from "./overview.js";
import { rowsOf } from "./rows.js";
import { countersOf, readSession } from "./session.js";

import type { Finding } from "demur-wasm";
import type { Action } from "./findings.js";
import type { Context, Row } from "./rows.js";
import type { Limits, Step } from "./session.js";

export type { Step };

export interface TimelineOptions {
  steps: Step[];
  /** As resolved, so that every threshold is there. */
  config: Limits;
  /** A finding to open and scroll to, each time that this changes. */
  focus?: string | null;
  /** Buttons under a finding's evidence. */
  actions?: (finding: Finding) => Action[];
  /** The agent heard none of the advice. */
  watched?: boolean;
  /** How many steps there will be, for a replay that fills from the left. */
  span?: number;
  /** Scroll to the last step, wherever the reader was. */
  toEnd?: boolean;
  /** The view starts afresh when this changes. By default, the session's id. */
  key?: string;
}

const timelines: WeakMap<HTMLElement, Timeline> = new WeakMap();

/**
 * Draws the timeline in `root`, or brings it up to date: open panels, focus and scroll position are kept.
 * With a height on `root`, the steps scroll under the overview and follow the end.
 */
export function renderTimeline(root: HTMLElement, options: TimelineOptions) {
  const key = options.key ?? options.steps[0]?.event.session ?? "";
  let timeline = timelines.get(root);
  if (timeline?.key !== key || !timeline.isIn(root)) {
    timeline = new Timeline(root, key);
    timelines.set(root, timeline);
  }
  timeline.update(options);
}

/** Opens a finding of the timeline in `root`, and moves the keyboard's focus to it. */
export function showFinding(root: HTMLElement, id: string) {
  timelines.get(root)?.show(id)?.focus();
}

class Timeline {
  readonly key: string;
  #actions: TimelineOptions["actions"];
  #context: Context = {
    session: readSession([], 0),
    counters: [],
    cwd: "",
    watched: false,
    actions: (finding) => this.#actions?.(finding) ?? [],
  };
  #rows: Map<string, { node: HTMLElement; content: string; index?: number }> = new Map();
  #revealed: Set<number> = new Set();
  /** The `focus` option last acted on. */
  #focused = "";
  /** The finding last shown, from which "next" and "previous" move. */
  #current = "";

  #totals = element("span", "dt-totals");
  #jumps = element(
    "span",
    "dt-jumps",
    button("Previous warning", () => this.#jump(-1)),
    button("Next warning", () => this.#jump(1)),
  );
  #overview = element("div", "dt-overview");
  #list = element("ol", "dt-list");
  #scroller = element("div", "dt-scroller", this.#list);

  constructor(root: HTMLElement, key: string) {
    this.key = key;
    this.#scroller.tabIndex = 0;
    this.#scroller.setAttribute("role", "group");
    this.#scroller.setAttribute("aria-label", "Steps of the session");
    root.classList.add("demur-timeline");
    const bar = element("div", "dt-bar", this.#totals, this.#jumps);
    root.replaceChildren(element("div", "dt-head", bar, this.#overview), this.#scroller);
  }

  isIn(root: HTMLElement) {
    return this.#scroller.parentNode === root;
  }

  update(options: TimelineOptions) {
    const { steps, config, focus } = options;
    const scroller = this.#scroller;
    const following = options.toEnd || scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight < 40;
    // Nothing that is being read may fold away as the session grows.
    for (const { node, index } of this.#rows.values()) {
      const inUse = !following || node.querySelector("[open]") || node.contains(document.activeElement);
      if (inUse && index !== undefined) this.#revealed.add(index);
    }

    const session = readSession(steps, config.idle_seconds);
    const counters = countersOf(config);
    const cwd = steps.find(({ event }) => event.cwd)?.event.cwd ?? "";
    this.#actions = options.actions;
    this.#context = { ...this.#context, session, counters, cwd, watched: options.watched ?? false };

    const warnings = session.warnings.size;
    this.#totals.textContent = [
      counted(steps.at(-1)?.outcome.turn ?? 0, "turn"),
      counted(session.calls, "call"),
      warnings > 0 ? counted(warnings, "warning") : "no warning",
    ].join(" · ");
    this.#jumps.hidden = warnings === 0 || (warnings === 1 && steps.length < 40);
    const span = Math.max(options.span ?? 0, steps.length);
    this.#overview.replaceChildren(...overview(steps, counters, span, (from, to) => this.#pick(from, to)));
    this.#drawRows();

    if (following) scroller.scrollTop = scroller.scrollHeight;
    if (!focus) this.#focused = "";
    else if (focus !== this.#focused && this.show(focus)) this.#focused = focus;
  }

  /** Opens a finding and returns its summary line, if the session has it. */
  show(id: string) {
    const found = this.#context.session.findings.find(({ finding }) => finding.id === id);
    if (!found) return undefined;
    this.#current = id;
    this.#reveal(...around(found.index));
    const panel = this.#rows.get(`finding:${id}`)?.node.querySelector("details");
    if (!panel) return undefined;
    panel.open = true;
    this.#scrollTo(panel);
    return panel.querySelector("summary");
  }

  #jump(direction: 1 | -1) {
    const ids = [...this.#context.session.warnings.keys()];
    const at = ids.indexOf(this.#current);
    const next = ids.at(at < 0 ? Math.min(direction, 0) : (at + direction) % ids.length);
    if (next) this.show(next);
  }

  /** Goes to the first warning among these steps, or else to the first of them. */
  #pick(from: number, to: number) {
    const warning = [...this.#context.session.warnings].find(([, index]) => index >= from && index < to);
    if (warning && this.show(warning[0])) return;
    this.#reveal(...around(from));
    const row = this.#rows.get(`step:${from}`);
    if (row) this.#scrollTo(row.node);
  }

  #reveal(from: number, to: number) {
    for (let index = Math.max(from, 0); index < to; index++) this.#revealed.add(index);
    this.#drawRows();
  }

  /** The pressed button goes away with its fold, so the focus moves to the first new step. */
  #unfold(from: number, to: number) {
    this.#reveal(from, to);
    const node = this.#rows.get(`step:${from}`)?.node;
    if (!node) return;
    node.tabIndex = -1;
    node.focus();
  }

  #scrollTo(node: HTMLElement) {
    const scroller = this.#scroller;
    const top = node.getBoundingClientRect().top - scroller.getBoundingClientRect().top;
    scroller.scrollTop += top - Math.max((scroller.clientHeight - node.offsetHeight) / 2, 0);
  }

  #drawRows() {
    const { session } = this.#context;
    const rows: Row[] = [];
    for (const { from, to, folded } of stretchesOf(session, this.#revealed)) {
      if (folded) rows.push(foldRow(session, from, to, (start, end) => this.#unfold(start, end)));
      else for (let index = from; index < to; index++) rows.push(...rowsOf(this.#context, index));
    }

    const before = this.#rows;
    let refocus: Element | undefined;
    this.#rows = new Map();
    for (const { key, content: parts, build, index } of rows) {
      if (this.#rows.has(key)) continue;
      const content = JSON.stringify(parts);
      const old = before.get(key);
      const node = old?.content === content ? old.node : build();
      if (old && node !== old.node) refocus = carryOver(old.node, node) ?? refocus;
      this.#rows.set(key, { node, content, index });
    }

    // Moving a node would drop its focus, so stale rows go first and kept rows stay where they are.
    for (const [key, { node }] of before) if (this.#rows.get(key)?.node !== node) node.remove();
    let cursor = this.#list.firstChild;
    for (const { node } of this.#rows.values()) {
      if (node === cursor) cursor = node.nextSibling;
      else this.#list.insertBefore(node, cursor);
    }
    if (refocus instanceof HTMLElement) refocus.focus({ preventScroll: true });
  }
}

/** Opens a rebuilt row as the old one was open, and returns the control that should take over its focus. */
function carryOver(old: HTMLElement, rebuilt: HTMLElement) {
  if (old.querySelector("[open]")) rebuilt.querySelector("details")?.setAttribute("open", "");
  const controls = (row: HTMLElement) => Array.from(row.querySelectorAll("summary, button"));
  return controls(rebuilt)[controls(old).findIndex((control) => control === document.activeElement)];
}
