// The page inside the timeline tab: a heading over the view that the demo and the report also use.
import "../../web/timeline/view.css";

import type { Explanation, Step } from "demur-wasm/web";

import { type TimelineOptions, renderTimeline } from "../../web/timeline/view.js";
import type { Part } from "../src/parts";
import { type Action, actionsFor } from "../src/present/actions";
import type { FromPage, Heading, ToPage } from "../src/present/page";
import { editor, part } from "./shell";

/** This is the timeline, and it has its own buttons for a verdict. */
const LEFT_OUT: Action["command"][] = ["demur.openTimeline", "demur.dismiss", "demur.undoDismissal"];

const send = (message: FromPage): void => editor.postMessage(message);
const root = part("timeline");
const asked = new Map<number, { resolve(explanation?: Explanation): void; reject(error: Error): void }>();
let requests = 0;
let steps: Step[] = [];

function showHeading(heading: Heading): void {
  for (const id of ["name", "badge", "title", "note"] as const) part(id).textContent = heading[id];
}

function explain(session: string, turn: number): Promise<Explanation | undefined> {
  return new Promise((resolve, reject) => {
    asked.set(++requests, { resolve, reject });
    send({ type: "explain", session, turn, request: requests });
  });
}

function draw({ session, heading, focus, hasFiles, part: json }: Extract<ToPage, { type: "timeline" }>): void {
  const { steps: added, fresh, rest } = JSON.parse(json) as Part;
  steps = fresh ? added : [...steps, ...added];
  if (!rest) return;
  showHeading(heading);
  const act = (finding: string, command: Action["command"]): void =>
    send({ type: "action", session, finding, command });
  const options: TimelineOptions = {
    key: session,
    timeline: { ...rest, steps },
    actions: (finding) =>
      actionsFor(finding, hasFiles)
        .filter(({ command }) => !LEFT_OUT.includes(command))
        .map(({ label, command }) => ({ label, run: () => act(finding.id, command) })),
    onVerdict: ({ id }, dismissed) => act(id, dismissed ? "demur.dismiss" : "demur.undoDismissal"),
    explain: (turn) => explain(session, turn),
  };
  renderTimeline(root, options);
  // Unlike `showFinding`, this leaves the keyboard where the person has it.
  if (focus !== undefined) renderTimeline(root, { ...options, focus });
}

window.addEventListener("message", ({ data }: MessageEvent<ToPage>) => {
  if (data.type === "timeline") return draw(data);
  if (data.type === "empty") {
    showHeading({ name: "", badge: "", title: "", note: data.message });
    return root.replaceChildren();
  }
  if (data.error === undefined) asked.get(data.request)?.resolve(data.explanation);
  else asked.get(data.request)?.reject(new Error(data.error));
  asked.delete(data.request);
});

send({ type: "ready" });
