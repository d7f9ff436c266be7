// The shell of the pages in `webview/`, and the messages between them and the extension.
import type { Part, SessionView } from "../view";
import type { Action } from "./finding";
import { clientName, mutedRules, plain, reach } from "./text";

export type PageName = "timeline" | "history";

export interface Heading {
  name: string;
  badge: string;
  title: string;
  note: string;
}

export type ToPage =
  | { type: "empty"; message: string }
  | {
      type: "timeline";
      session: string;
      heading: Heading;
      part: Part;
      /** By finding id. */
      actions: [string, Action[]][];
      focus?: string;
    };

export type FromPage = { type: "ready" } | { type: "action"; finding: string; command: string };

export function pageHeading(session: SessionView, { rest }: Part, muted: string[]): Heading {
  const hidden = muted.length > 0 && `${mutedRules(muted)}. “demur: Unmute Rules” undoes that.`;
  const noted = (note: string): string => [note, hidden].filter(Boolean).join(" ");
  if (session.sample) {
    const note = "A made-up session. Watch the status bar as it plays, and close this tab to end it.";
    return { name: "Sample", badge: session.live ? "playing" : "finished", title: "", note: noted(note) };
  }
  const gone = rest?.total === 0 ? "This session's log is gone." : "";
  const partial = rest && rest.session.tool_calls < session.calls;
  return {
    name: clientName(session),
    badge: `${session.live ? "live" : "idle"} · ${reach(session)}`,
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
    <header><h1 id="name"></h1><span id="badge"></span><span id="title"></span></header>
    <p id="note" role="status">Reading…</p>
    <main id="${name}"></main>
    <script src="${script}"></script>
  </body>
</html>`;
}
