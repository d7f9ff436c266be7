// The page inside the timeline tab: a heading over the view that the demo and the report also use.
import "../../web/timeline/view.css";

import type { Step } from "demur-wasm/web";

import { type TimelineOptions, renderTimeline } from "../../web/timeline/view.js";
import type { FromPage, Heading, ToPage } from "../src/present/page";
import { editor, part } from "./shell";

const send = (message: FromPage): void => editor.postMessage(message);
const root = part("timeline");
let steps: Step[] = [];

function showHeading(heading: Heading): void {
  for (const id of ["name", "badge", "title", "note"] as const) part(id).textContent = heading[id];
}

window.addEventListener("message", ({ data }: MessageEvent<ToPage>) => {
  if (data.type === "empty") {
    showHeading({ name: "", badge: "", title: "", note: data.message });
    return root.replaceChildren();
  }
  const { session, heading, focus } = data;
  const { steps: added, fresh, rest } = data.part;
  steps = fresh ? added : [...steps, ...added];
  if (!rest) return;
  const offered = new Map(data.actions);
  showHeading(heading);
  const options: TimelineOptions = {
    key: session,
    timeline: { ...rest, steps },
    actions: ({ id }) =>
      (offered.get(id) ?? []).map(({ label, command }) => ({
        label,
        run: () => send({ type: "action", finding: id, command }),
      })),
  };
  renderTimeline(root, options);
  // Unlike `showFinding`, this leaves the keyboard where the person has it.
  if (focus !== undefined) renderTimeline(root, { ...options, focus });
});

send({ type: "ready" });
