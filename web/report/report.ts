// Draws each session's timeline when it is first opened, and follows the history's links to it.

import type { Timeline } from "demur-wasm";
import { type Open, follow, followLinks } from "../history/view.js";
import { isWarning } from "../timeline/kinds.js";
import { renderTimeline, showFinding } from "../timeline/view.js";

const panels = Array.from(document.querySelectorAll<HTMLDetailsElement>("details.session"), (panel) => ({
  panel,
  root: panel.querySelector(".timeline") as HTMLElement,
  timeline: JSON.parse(panel.querySelector("script")?.textContent ?? "") as Timeline,
}));

function draw({ panel, root, timeline }: (typeof panels)[number]): void {
  if (!panel.open || root.hasChildNodes()) return;
  renderTimeline(root, { timeline, places: true, focus: timeline.session.findings.find(isWarning)?.id });
}

const open: Open = (key, finding) => {
  const session = panels.find(({ timeline }) => timeline.session.key === key);
  if (!session) return;
  session.panel.open = true;
  draw(session);
  session.panel.scrollIntoView();
  if (finding) showFinding(session.root, finding);
  else session.panel.querySelector("summary")?.focus();
};

for (const session of panels) {
  session.panel.addEventListener("toggle", () => draw(session));
  if (location.hash === `#${session.panel.id}`) session.panel.open = true;
  draw(session);
}
followLinks(document.body, open);
follow(location.hash, open);
