// The whole session at a glance: its calls in a strip, and each counter under it against its thresholds.
// Sizes are set through the CSSOM, which a strict content security policy allows.

import type { Counter, Kind, Session, Step, Timeline } from "demur-wasm";
import { type Child, element, mark, shape } from "./dom.js";
import { isWarning } from "./kinds.js";

const FEWEST_COLUMNS = 12;
const MOST_COLUMNS = 120;
const KINDS: Kind[] = ["read", "search", "verify", "modify"];

/**
 * @param span How many steps the width stands for.
 * @param pick Called with the steps under a click.
 */
export function overview(
  { session, steps, counters }: Timeline,
  span: number,
  pick: (from: number, to: number) => void,
): Element[] {
  const each = Math.max(Math.ceil(span / MOST_COLUMNS), 1);
  const width = Math.max(Math.ceil(span / each), FEWEST_COLUMNS);
  const columns: Step[][] = [];
  for (let from = 0; from < steps.length; from += each) columns.push(steps.slice(from, from + each));

  const cells = columns.map((column, at) => {
    const cell = element(
      "span",
      "dt-column",
      pinOf(column, session),
      each === 1 ? stepCell(column[0]) : mixCell(column),
    );
    cell.addEventListener("click", () => pick(at * each, at * each + column.length));
    return cell;
  });
  const strip = element("div", "dt-strip", ...cells);
  strip.style.setProperty("--dt-columns", String(width));
  strip.classList.toggle("dt-dense", width > 40);
  strip.ariaHidden = "true";

  const key = KINDS.map((kind) => element("span", `dt-key dt-${kind}`, kind));
  const tracks = counters.flatMap((counter, at) => trackOf(counter, at, columns, width));
  return [element("div", "dt-legend", ...key), strip, ...tracks];
}

function pinOf(column: Step[], { findings }: Session): Child {
  const warnings = column.flatMap((step) => step.findings.flatMap((at) => findings[at] ?? [])).filter(isWarning);
  const has = (level: string) => warnings.some((warning) => warning.level === level);
  return has("escalate") ? mark("escalate") : has("warn") && mark("warn");
}

function stepCell(step: Step | undefined): HTMLElement {
  if (step?.call) {
    const { kind } = step.call;
    const cell = element("span", `dt-cell dt-kind dt-${kind}`, element("span", "", kind.charAt(0).toUpperCase()));
    cell.classList.toggle("dt-half", step.subagent !== null);
    cell.title = kind;
    return cell;
  }
  if (step?.type !== "prompt" || step.subagent !== null) return element("span", "dt-cell dt-talk");
  return element("span", "dt-cell dt-turn", element("span", "", `T${step.turn}`));
}

/** A stack that shows the mix of kinds in several steps, edits on top. */
function mixCell(column: Step[]): HTMLElement {
  const counts = new Map<Kind, number>();
  for (const { call } of column) if (call) counts.set(call.kind, (counts.get(call.kind) ?? 0) + 1);
  const parts = KINDS.map((kind) => {
    const count = counts.get(kind) ?? 0;
    if (count === 0) return null;
    const part = element("span", `dt-${kind}`);
    part.style.height = `${(100 * count) / column.length}%`;
    return part;
  });
  const cell = element("span", "dt-cell dt-mix", ...parts);
  cell.title = KINDS.map((kind) => `${counts.get(kind) ?? 0} ${kind}`).join(", ");
  return cell;
}

/** One counter of the main agent. A column shows its peak, so that no spike is lost in a long session. */
function trackOf(
  { label, meaning, warn, escalate, unit }: Counter,
  at: number,
  columns: Step[][],
  width: number,
): Element[] {
  const now = columns.at(-1)?.at(-1)?.counts[at] ?? null;
  const peaks = columns.map((column) => column.reduce((peak, { counts }) => Math.max(peak, counts[at] ?? -1), -1));
  if (unit && peaks.every((peak) => peak < 0)) return [];

  const limit = escalate ?? warn;
  const top = unit ? 100 : Math.min(Math.max(limit, ...peaks), 2 * limit);
  const y = (value: number) => top - Math.min(Math.max(value, 0), top);
  const outline = `M0 ${top}${peaks.map((peak, x) => `V${y(peak)}H${x + 1}`).join("")}`;
  const plot = shape("svg", {
    class: "dt-plot",
    viewBox: `0 0 ${width} ${top}`,
    preserveAspectRatio: "none",
    "aria-hidden": "true",
  });
  plot.append(
    shape("path", { class: "dt-area", d: `${outline}V${top}Z` }),
    shape("path", { class: "dt-limit dt-warn", d: `M0 ${y(warn)}H${width}` }),
    ...(escalate === null ? [] : [shape("path", { class: "dt-limit dt-escalate", d: `M0 ${y(escalate)}H${width}` })]),
    shape("path", { class: "dt-line", d: outline }),
  );

  const limits = unit
    ? `warn above ${warn}${unit}`
    : `warn ${warn}${escalate === null ? "" : ` · escalate ${escalate}`}`;
  const gauge = element(
    "div",
    "dt-gauge",
    element("span", "", `${label} `, element("strong", "", unit && now === null ? "–" : `${now ?? 0}${unit}`)),
    element("small", "", ` ${limits}`),
  );
  gauge.title = meaning;
  return [gauge, plot];
}
