// Draws each session's timeline when it is first opened.

import type { Timeline } from "demur-wasm";
import { renderTimeline } from "../timeline/view.js";

function drawSession(panel: HTMLDetailsElement): void {
  const root = panel.querySelector<HTMLElement>(".timeline");
  const data = document.getElementById(`${panel.id}-timeline`);
  if (!panel.open || !root || !data || root.hasChildNodes()) return;
  const timeline = JSON.parse(data.textContent) as Timeline;
  renderTimeline(root, { timeline, focus: timeline.session.findings.find(({ level }) => level !== "note")?.id });
}

for (const panel of document.querySelectorAll<HTMLDetailsElement>("details.session")) {
  panel.addEventListener("toggle", () => drawSession(panel));
  document.querySelector(`a[href="#${panel.id}"]`)?.addEventListener("click", () => (panel.open = true));
  if (location.hash === `#${panel.id}`) panel.open = true;
  drawSession(panel);
}
