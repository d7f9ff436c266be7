// The shell of the pages in `webview/`, and the messages between them and the extension.
import type { Explanation } from "demur-wasm/web";

import type { PackedPart } from "../parts";
import type { HistoryView, SessionView, View } from "../view";
import type { Action } from "./actions";
import { clientName, counted, mutedRules, plain, reach } from "./text";

export type PageName = "timeline" | "history";

export interface Heading {
  name: string;
  badge: string;
  title: string;
  note: string;
}

export type ToPage =
  | { type: "empty"; message: string }
  /** `part` is the JSON of a `Part`. */
  | { type: "timeline"; session: string; heading: Heading; part: string; hasFiles: boolean; focus?: string }
  | { type: "explanation"; request: number; explanation?: Explanation; error?: string };

export type FromPage =
  | { type: "ready" }
  | { type: "action"; session: string; finding: string; command: Action["command"] }
  | { type: "explain"; session: string; turn: number; request: number };

export interface ToHistory {
  history: string;
  note: string;
}

export type FromHistory = { type: "ready" } | { type: "open"; session: string; finding?: string };

export function historyOffer({ sessions, score }: HistoryView): string {
  return `demur has read ${counted(sessions, "session")} of this workspace. ${score[0] ?? ""}`.trim();
}

export function historyNote(view: View | undefined): string {
  const reading = view?.history.reading;
  if (reading) return `Still reading: ${reading.done} of ${reading.total} logs so far.`;
  return view?.mutedRules.length ? `${mutedRules(view.mutedRules)}.` : "";
}

export function pageHeading(session: SessionView, { whole }: PackedPart, muted: string[]): Heading {
  const hidden = muted.length > 0 && `${mutedRules(muted)}. “demur: Unmute Rules” undoes that.`;
  const noted = (note: string): string => [note, hidden].filter(Boolean).join(" ");
  if (session.sample) {
    const note = "A made-up session. Watch the status bar as it plays, and close this tab to end it.";
    return { name: "Sample", badge: session.live ? "playing" : "finished", title: "", note: noted(note) };
  }
  const gone = whole?.steps === 0 ? "This session's log is gone." : "";
  const partial = whole && whole.calls < session.calls;
  return {
    name: clientName(session),
    badge: `${session.live ? "live" : session.past ? "ended" : "idle"} · ${reach(session)}`,
    title: plain(session.title),
    note: noted(gone || (partial ? "Its log no longer holds all of this session." : "")),
  };
}

/** The arguments come from the editor. Nothing from a log is ever written into this HTML. */
export function pageHtml(name: PageName, source: string, script: string, style: string): string {
  return `<!doctype html>
<html lang="en">
  <head>
    <meta charset="utf-8">
    <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src ${source}; script-src ${source}">
    <meta name="viewport" content="width=device-width, initial-scale=1">
    <title>${name}</title>
    <link rel="stylesheet" href="${style}">
  </head>
  <body>
    ${name === "timeline" ? '<header><h1 id="name"></h1><span id="badge"></span><span id="title"></span></header>' : ""}
    <p id="note" role="status">Reading…</p>
    <main id="${name}"></main>
    <script src="${script}"></script>
  </body>
</html>`;
}
