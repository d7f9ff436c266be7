// A long session shows its warnings and its end; the stretches between them fold away.

import type { Step } from "demur-wasm";
import { button, counted, element } from "./dom.js";
import type { Row } from "./rows.js";

/** A half-open range of positions in a timeline's steps. */
interface Stretch {
  from: number;
  to: number;
  folded: boolean;
}

const SHOWN_WHOLE = 150;
const TAIL = 60;
const RECENT_WARNINGS = 20;
const SMALLEST_FOLD = 5;
const PAGE = 50;

/** The steps that lead up to a step and follow from it, as a half-open range. */
export function around(position: number): [number, number] {
  return [position - 8, position + 4];
}

/** Cuts the steps into stretches, given the position of each warning and the `index` of each step to show anyway. */
export function stretchesOf(steps: Step[], warnings: number[], revealed: Set<number>): Stretch[] {
  const shown = new Uint8Array(steps.length).fill(1, steps.length <= SHOWN_WHOLE ? 0 : -TAIL);
  for (const position of warnings.slice(-RECENT_WARNINGS)) {
    const [from, to] = around(position);
    shown.fill(1, Math.max(from, 0), to);
  }
  steps.forEach(({ index }, position) => {
    if (revealed.has(index)) shown[position] = 1;
  });

  const stretches: Stretch[] = [];
  for (let from = 0; from < steps.length;) {
    const next = shown.indexOf(shown[from] ? 0 : 1, from);
    const to = next < 0 ? steps.length : next;
    stretches.push({ from, to, folded: !shown[from] && to - from >= SMALLEST_FOLD });
    from = to;
  }
  return stretches;
}

export function foldRow(from: number, to: number, warnings: number[], unfold: (from: number, to: number) => void): Row {
  const inside = warnings.filter((position) => position >= from && position < to).length;
  const label = `${counted(to - from, "step")}, ${inside ? counted(inside, "warning") : "no warning"}`;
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
