// A long session shows its warnings and its end; the stretches between them fold away.

import { button, counted, element } from "./dom.js";

import type { Session } from "./session.js";
import type { Row } from "./rows.js";

const SHOWN_WHOLE = 150;
const TAIL = 60;
const RECENT_WARNINGS = 20;
const SMALLEST_FOLD = 5;
const PAGE = 50;

/** The steps that lead up to a step and follow from it, as a half-open range. */
export function around(index: number): [number, number] {
  return [index - 8, index + 4];
}

/**
 * Cuts the session into half-open ranges that are shown or folded.
 * @param revealed Steps that the reader asked for.
 */
export function stretchesOf({ steps, warnings }: Session, revealed: Set<number>) {
  const shown = new Uint8Array(steps.length).fill(1, steps.length <= SHOWN_WHOLE ? 0 : -TAIL);
  for (const index of [...warnings.values()].slice(-RECENT_WARNINGS)) {
    const [from, to] = around(index);
    shown.fill(1, Math.max(from, 0), to);
  }
  for (const index of revealed) shown[index] = 1;

  const stretches = [];
  for (let from = 0; from < steps.length;) {
    const next = shown.indexOf(shown[from] ? 0 : 1, from);
    const to = next < 0 ? steps.length : next;
    stretches.push({ from, to, folded: !shown[from] && to - from >= SMALLEST_FOLD });
    from = to;
  }
  return stretches;
}

export function foldRow(session: Session, from: number, to: number, unfold: (from: number, to: number) => void): Row {
  const warnings = [...session.warnings.values()].filter((index) => index >= from && index < to).length;
  const label = `${counted(to - from, "step")}, ${warnings ? counted(warnings, "warning") : "no warning"}`;
  const buttons = () =>
    to - from <= 2 * PAGE
      ? [button("Show them", () => unfold(from, to))]
      : [
          button(`Show first ${PAGE}`, () => unfold(from, from + PAGE)),
          button(`Show last ${PAGE}`, () => unfold(to - PAGE, to)),
        ];
  return {
    key: `fold:${from}`,
    content: [to, label],
    build: () => element("li", "dt-fold", element("span", "", label), ...buttons()),
  };
}
