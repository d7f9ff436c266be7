// The timeline of one session, shared by the editor, the browser page and the HTML report.

import type { Reported, Timeline } from "demur-wasm";
import { Charts } from "./charts.js";
import { button, counted, element, mark } from "./dom.js";
import { type Explain, Explanations } from "./explanations.js";
import type { Action } from "./findings.js";
import { around, foldRow, stretchesOf } from "./folds.js";
import { canBeDismissed, isNudge, isWarning } from "./kinds.js";
import { overview } from "./overview.js";
import { type Row, rowsOf } from "./rows.js";

export interface TimelineOptions {
  timeline: Timeline;
  /** A finding to open and scroll to, each time that this changes. */
  focus?: string | null;
  /** Buttons under a finding's evidence. */
  actions?: (finding: Reported) => Action[];
  /** The reader dismissed a warning or a nudge, or took that back. The host stores the verdict and draws again. */
  onVerdict?: (finding: Reported, dismissed: boolean) => void;
  /** How a turn was read, and what each rule made of it. It is asked again when an open turn changes. */
  explain?: Explain;
  /** Each finding gives its time, its log's path and line, and the command that resumes its session. */
  places?: boolean;
  /** The reader went to this warning, by a button or on the strip. */
  onWarning?: (id: string) => void;
  /** How many steps there will be, for a replay that fills from the left. */
  span?: number;
  /** Scroll to the last step, wherever the reader was. */
  toEnd?: boolean;
  /** The view starts afresh when this changes. By default, the session's key. */
  key?: string;
}

/** A finding, and where its step is in the timeline's list. */
interface Placed {
  finding: Reported;
  position: number;
}

const views = new WeakMap<HTMLElement, View>();

/**
 * Draws the timeline in `root`, or brings it up to date: open panels, focus and scroll position are kept.
 * With a height on `root`, the steps scroll under the overview and follow the end.
 */
export function renderTimeline(root: HTMLElement, options: TimelineOptions): void {
  const key = options.key ?? options.timeline.session.key;
  let view = views.get(root);
  if (view?.key !== key || !view.isIn(root)) {
    view = new View(root, key, options, view?.charts ?? new Charts(root));
    views.set(root, view);
  }
  view.update(options);
}

/** Opens a finding of the timeline in `root`, and moves the keyboard's focus to it. */
export function showFinding(root: HTMLElement, id: string): void {
  views.get(root)?.show(id)?.focus();
}

class View {
  readonly key: string;
  readonly charts: Charts;
  #options: TimelineOptions;
  #findings: Placed[] = [];
  #warnings: Placed[] = [];
  #nudges: Placed[] = [];
  #dismissed: Placed[] = [];
  #explanations = new Explanations(() => this.#drawRows());
  #rows = new Map<string, { node: HTMLElement; content: string; index?: number }>();
  /** The `index` of each step that the reader asked for. Unlike its position, that holds when earlier steps are dropped. */
  #revealed = new Set<number>();
  /** The `focus` option last acted on. */
  #focused = "";
  /** The finding last shown, from which "next" and "previous" move. */
  #current = "";

  #lead = element("div", "dt-lead");
  #totals = element("span", "dt-totals");
  #jumps = element(
    "span",
    "dt-jumps",
    button("Previous warning", () => this.#jump(this.#warnings, -1)),
    button("Next warning", () => this.#jump(this.#warnings, 1)),
  );
  #nextNudge = element(
    "span",
    "dt-jumps",
    button("Next nudge", () => this.#jump(this.#nudges, 1)),
  );
  #nextDismissed = element(
    "span",
    "dt-jumps",
    button("Next dismissed", () => this.#jump(this.#dismissed, 1)),
  );
  #list = element("ol", "dt-list");
  #scroller = element("div", "dt-scroller", this.#list);

  constructor(root: HTMLElement, key: string, options: TimelineOptions, charts: Charts) {
    this.key = key;
    this.charts = charts;
    this.#options = options;
    this.#scroller.tabIndex = 0;
    this.#scroller.setAttribute("role", "group");
    this.#scroller.setAttribute("aria-label", "Steps of the session");
    root.classList.add("demur-timeline");
    const bar = element(
      "div",
      "dt-bar",
      this.#totals,
      this.#nextDismissed,
      this.#nextNudge,
      this.#jumps,
      charts.toggle,
    );
    root.replaceChildren(this.#lead, element("div", "dt-head", bar, charts.body), this.#scroller);
  }

  isIn(root: HTMLElement): boolean {
    return this.#scroller.parentNode === root;
  }

  update(options: TimelineOptions): void {
    const { timeline, focus } = options;
    const { session, steps } = timeline;
    const scroller = this.#scroller;
    const following = options.toEnd || scroller.scrollHeight - scroller.scrollTop - scroller.clientHeight < 40;
    // Nothing that is being read may fold away as the session grows.
    for (const { node, index } of this.#rows.values()) {
      const inUse =
        !following || node.querySelector("[open], .dt-explanation") || node.contains(document.activeElement);
      if (inUse && index !== undefined) this.#revealed.add(index);
    }

    this.#options = options;
    this.#findings = placeFindings(timeline);
    this.#warnings = this.#findings.filter(({ finding }) => isWarning(finding));
    this.#nudges = this.#findings.filter(({ finding }) => isNudge(finding) && finding.fate !== "dismissed");
    this.#dismissed = this.#findings.filter(({ finding }) => finding.fate === "dismissed");
    this.#explanations.update(timeline, options.explain);

    this.#drawLead();
    this.#totals.textContent = [
      counted(session.prompts, "turn"),
      counted(session.tool_calls, "call"),
      session.warnings > 0 ? counted(session.warnings, "warning") : "no warning",
      ...(this.#dismissed.length > 0 ? [`${this.#dismissed.length} dismissed`] : []),
    ].join(" · ");
    this.#jumps.hidden = this.#warnings.length === 0 || (this.#warnings.length === 1 && steps.length < 40);
    this.#nextNudge.hidden = this.#nudges.length === 0 || steps.length < 40;
    this.#nextDismissed.hidden = this.#dismissed.length === 0 || steps.length < 40;
    const span = Math.max(options.span ?? 0, steps.length);
    this.charts.show(overview(timeline, span, (from, to) => this.#pick(from, to)));
    this.#drawRows();

    if (following) scroller.scrollTop = scroller.scrollHeight;
    if (!focus) this.#focused = "";
    else if (focus !== this.#focused && this.show(focus)) this.#focused = focus;
  }

  /** Opens a finding and returns its summary line, if the session has it. */
  show(id: string): HTMLElement | null {
    const found = this.#findings.find(({ finding }) => finding.id === id);
    if (!found) return null;
    this.#current = id;
    this.#reveal(...around(found.position));
    const panel = this.#rows.get(`finding:${id}`)?.node.querySelector("details");
    if (!panel) return null;
    panel.open = true;
    this.#scrollTo(panel);
    return panel.querySelector("summary");
  }

  #jump(among: Placed[], direction: 1 | -1): void {
    const ids = among.map(({ finding }) => finding.id);
    const at = ids.indexOf(this.#current);
    const next = ids.at(at < 0 ? Math.min(direction, 0) : (at + direction) % ids.length);
    if (next && this.show(next) && among === this.#warnings) this.#options.onWarning?.(next);
  }

  /** Goes to the first warning among these steps, or else to the first of them. */
  #pick(from: number, to: number): void {
    const warning = this.#warnings.find(({ position }) => position >= from && position < to);
    if (warning && this.show(warning.finding.id)) return this.#options.onWarning?.(warning.finding.id);
    this.#reveal(...around(from));
    const node = this.#stepNode(from);
    if (node) this.#scrollTo(node);
  }

  #reveal(from: number, to: number): void {
    for (const { index } of this.#options.timeline.steps.slice(Math.max(from, 0), to)) this.#revealed.add(index);
    this.#drawRows();
  }

  /** The pressed button goes away with its fold, so the focus moves to the first new step. */
  #unfold(from: number, to: number): void {
    this.#reveal(from, to);
    const node = this.#stepNode(from);
    if (!node) return;
    node.tabIndex = -1;
    node.focus();
  }

  #stepNode(position: number): HTMLElement | undefined {
    return this.#rows.get(`step:${this.#options.timeline.steps[position]?.index}`)?.node;
  }

  #scrollTo(node: HTMLElement): void {
    const scroller = this.#scroller;
    const top = node.getBoundingClientRect().top - scroller.getBoundingClientRect().top;
    scroller.scrollTop += top - Math.max((scroller.clientHeight - node.offsetHeight) / 2, 0);
  }

  /** An unchanged text is left alone, so that it can be selected while the session grows. */
  #drawLead(): void {
    const { score_text: sentences, unjudged } = this.#options.timeline.session;
    const [headline, ...rest] = sentences;
    const lead = element(
      "div",
      "",
      unjudged && element("p", "dt-unjudged", mark("note"), unjudged),
      headline && element("p", "dt-score", headline, rest.length > 0 && element("span", "", ` ${rest.join(" ")}`)),
    );
    if (lead.textContent !== this.#lead.textContent) this.#lead.replaceChildren(...lead.childNodes);
  }

  #actionsOf(finding: Reported): Action[] {
    const { actions, onVerdict } = this.#options;
    const own = actions?.(finding) ?? [];
    const dismiss = finding.fate !== "dismissed";
    if (!onVerdict || (dismiss && !canBeDismissed(finding))) return own;
    return [{ label: dismiss ? "Not a problem" : "Undo", run: () => onVerdict(finding, dismiss) }, ...own];
  }

  #drawRows(): void {
    const { timeline } = this.#options;
    const warnings = this.#warnings.map(({ position }) => position);
    const controls = {
      actionsOf: (finding: Reported) => this.#actionsOf(finding),
      explanations: this.#options.explain && this.#explanations,
      places: this.#options.places,
    };
    const rows = stretchesOf(timeline.steps, warnings, this.#revealed).flatMap(({ from, to, folded }): Row[] =>
      folded
        ? [foldRow(from, to, warnings, (start, end) => this.#unfold(start, end))]
        : timeline.steps.slice(from, to).flatMap((step) => rowsOf(step, timeline.session, controls)),
    );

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
    // A frame remembers its active element after the person has left it, and must not take the focus back.
    if (refocus instanceof HTMLElement && document.hasFocus()) refocus.focus({ preventScroll: true });
  }
}

function placeFindings({ session, steps }: Timeline): Placed[] {
  const placed: Placed[] = [];
  steps.forEach((step, position) => {
    for (const at of step.findings) {
      const finding = session.findings[at];
      if (finding) placed.push({ finding, position });
    }
  });
  return placed;
}

/** Opens a rebuilt row as the old one was open, and returns the control that should take over its focus. */
function carryOver(old: HTMLElement, rebuilt: HTMLElement): Element | undefined {
  if (old.querySelector("[open]")) rebuilt.querySelector("details")?.setAttribute("open", "");
  const controls = (row: HTMLElement) => Array.from(row.querySelectorAll("summary, button"));
  return controls(rebuilt)[controls(old).findIndex((control) => control === document.activeElement)];
}
