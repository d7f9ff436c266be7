// The place of the overview's charts, which fold away where they would crowd out the steps.

import { button, element } from "./dom.js";

/** The charts take about 170 px and the lines above them 70, so with less than this the steps get too few rows. */
const LEAST_ROOM = 440;

export class Charts {
  readonly body = element("div", "dt-overview");
  readonly toggle = button("", () => {
    this.#wanted = this.toggle.ariaExpanded !== "true";
    this.#fold();
  });

  readonly #root: HTMLElement;
  /** What the reader chose. It goes over the room, for every session that is drawn in this root. */
  #wanted: boolean | undefined;

  constructor(root: HTMLElement) {
    this.#root = root;
    new ResizeObserver(() => this.#fold()).observe(root);
  }

  show(charts: Element[]): void {
    this.body.replaceChildren(...charts);
    this.#fold();
  }

  #fold(): void {
    // A root with a greatest height grows to fit the charts.
    const room = parseFloat(getComputedStyle(this.#root).maxHeight) || this.#root.clientHeight;
    const open = this.#wanted ?? room >= LEAST_ROOM;
    if (this.toggle.ariaExpanded === String(open)) return;
    const steps = this.#root.querySelector(".dt-scroller");
    const atEnd = steps && steps.scrollHeight - steps.scrollTop - steps.clientHeight < 2;
    this.body.hidden = !open;
    this.toggle.ariaExpanded = String(open);
    this.toggle.textContent = open ? "Hide charts" : "Show charts";
    if (atEnd) steps.scrollTop = steps.scrollHeight;
  }
}
