// Draws each session's timeline when it is first opened.

import { type Step, renderTimeline } from "../timeline/view.js";

function embedded(id: string) {
  return JSON.parse(document.getElementById(id)?.textContent ?? "null");
}

function drawSession(panel: HTMLDetailsElement) {
  const root = panel.querySelector(".timeline");
  if (!panel.open || !(root instanceof HTMLElement) || root.hasChildNodes()) return;
  const steps: Step[] = embedded(`${panel.id}-steps`);
  const first = steps.flatMap(({ outcome }) => outcome.findings).find(({ level }) => level !== "note");
  // An audit replays a log after the fact, so the agent heard none of this run's advice.
  renderTimeline(root, { steps, config: embedded("config"), watched: true, focus: first?.id });
}

for (const panel of document.querySelectorAll("details.session")) {
  if (!(panel instanceof HTMLDetailsElement)) continue;
  panel.addEventListener("toggle", () => drawSession(panel));
  document.querySelector(`a[href="#${panel.id}"]`)?.addEventListener("click", () => (panel.open = true));
  if (location.hash === `#${panel.id}`) panel.open = true;
  drawSession(panel);
}
