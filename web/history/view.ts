// The overview of many sessions, shared by the editor, the browser page and the HTML report.
// Its markup comes from `crates/history`, so that the report can be read with no script.

import { clockTime } from "../timeline/dom.js";

/** Shows a session's timeline, at a finding if one is given. */
export type Open = (session: string, finding?: string) => void;

interface HistoryOptions {
  /** What `Sessions.history()` returned. Its template has escaped all text from logs; nothing else may be passed. */
  history: string;
  open: Open;
}

const drawn = new WeakMap<HTMLElement, string>();
const CONTROLS = "a, summary, [tabindex]";

/** Draws the history in `root`, or brings it up to date: what the reader unfolded, and the focus, are kept. */
export function renderHistory(root: HTMLElement, { history, open }: HistoryOptions): void {
  followLinks(root, open);
  if (drawn.get(root) === history && root.hasChildNodes()) return;
  drawn.set(root, history);
  const unfolded = new Map(Array.from(root.querySelectorAll("details"), (part) => [part.dataset.name, part.open]));
  const focused = Array.from(root.querySelectorAll(CONTROLS)).findIndex((it) => it === document.activeElement);

  // eslint-disable-next-line no-restricted-globals -- the one place that takes markup, and only from that template
  const { body } = new DOMParser().parseFromString(history, "text/html");
  for (const part of body.querySelectorAll("details")) part.open = unfolded.get(part.dataset.name) ?? part.open;
  for (const time of body.querySelectorAll<HTMLElement>("[data-at]")) {
    time.textContent = clockTime(Number(time.dataset.at));
  }
  root.classList.add("demur-history");
  root.replaceChildren(...body.childNodes);
  root.querySelectorAll<HTMLElement>(CONTROLS)[focused]?.focus({ preventScroll: true });
}

export function followLinks(root: HTMLElement, open: Open): void {
  root.onclick = (event) => {
    const link = event.target instanceof Element && event.target.closest("a");
    if (!link || !follow(link.hash, open)) return;
    event.preventDefault();
    event.stopPropagation();
  };
}

/** Opens what a link's `#` part names. False if it names no session. */
export function follow(hash: string, open: Open): boolean {
  const { session, finding } = Object.fromEntries(new URLSearchParams(hash.slice(1)));
  if (session !== undefined) open(session, finding);
  return session !== undefined;
}
