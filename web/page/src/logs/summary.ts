// What the page says about a visitor's logs: where to find them, and what they hold.

import type { Problem, Timeline, Totals } from "demur-wasm";
import { clients } from "demur-wasm/web";
import { clip, counted, element, printable } from "../../../timeline/dom.js";
import { find } from "../controls.js";
import type { LogSummary } from "../saved.js";
import type { ListedSession } from "./worker.js";

const LISTED_PROBLEMS = 50;
const LISTED_CLIENTS = 6;

/** A folder with several homes differs by system and by edition, so it is left out. */
export function showPlaces(): void {
  const all = clients();
  const folders = all.flatMap(({ title, home, logs }) =>
    logs
      .filter(({ archive, homes }) => !archive && homes.length === 0)
      .flatMap(({ owner, path }) => place(owner ?? title, ["", `~/${home.folder}/${path}/`])),
  );
  // Reversed, so that the format which belongs to no client comes last.
  const exports = all
    .toReversed()
    .flatMap((client) => (client.export ? place(client.title, client.export.split("`")) : []));
  find("place-list").replaceChildren(...folders, ...exports);
}

/** Every second part is code. */
function place(owner: string, parts: string[]): HTMLElement[] {
  const words = parts.map((part, at) => (at % 2 === 0 ? part : element("code", "", part)));
  return [element("dt", "", owner), element("dd", "", ...words)];
}

export function summaryOf(name: string, problems: Problem[]): LogSummary {
  const listed = problems
    .slice(0, LISTED_PROBLEMS)
    .map(({ source, line, message }) => `${source}${line === null ? "" : `, line ${line}`}: ${message}`);
  return { name, skipped: problems.length, problems: listed };
}

export function showSummary({ name, skipped, problems }: LogSummary, sessions: ListedSession[], kept: boolean): void {
  const titles = new Map<string, string>(clients().map(({ id, title }) => [id, title]));
  const names = new Set(sessions.map(({ client }) => titles.get(client) ?? clip(client, 20)));
  find("log-summary").replaceChildren(
    element("strong", "", name),
    printable(` · ${[...names].slice(0, LISTED_CLIENTS).join(", ")} · ${counted(sessions.length, "session")}`),
    kept ? "" : " · This browser has no room to keep it: choose it again after a reload.",
  );

  const more = skipped > problems.length ? `; the first ${problems.length} are listed` : "";
  find("problems").hidden = skipped === 0;
  find("problem-count").textContent = `${counted(skipped, "problem")}. The rest was read${more}.`;
  find("problem-list").replaceChildren(...problems.map((problem) => element("li", "", problem)));
}

/** Fills the picker, and selects the session with the key `chosen`, or else the first. */
export function showSessions(picker: HTMLSelectElement, sessions: ListedSession[], chosen: string): void {
  const sharingId = new Set(sessions.filter(({ key, id }) => key !== id).map(({ id }) => id));
  const options = document.createDocumentFragment();
  for (const { key, id, source, title, prompts, tool_calls, warnings, unjudged } of sessions) {
    const name = sharingId.has(id) ? source : clip(id, 24);
    const counts = [counted(prompts, "turn"), counted(tool_calls, "call")];
    if (warnings > 0) counts.push(counted(warnings, "warning"));
    if (unjudged) counts.push("not fully judged");
    const label = `${name}: ${counts.join(", ")}${title && ` · ${clip(title, 48)}`}`;
    options.append(new Option(printable(label), key, false, key === chosen));
  }
  picker.replaceChildren(options);
  picker.hidden = sessions.length < 2;
}

export function showTotals(totals: Totals): void {
  const { sessions, turns, calls, warnings, escalations, warned_sessions: warned, score_text: score } = totals;
  const raised =
    warned === 0 ? "no warning" : `${counted(warnings + escalations, "warning")} in ${counted(warned, "session")}`;
  find("log-figures").textContent = `In all: ${counted(turns, "turn")}, ${counted(calls, "call")}, ${raised}.`;
  find("log-score").textContent = score[0] ?? "";
  find("log-totals").hidden = sessions < 2;
}

export function showLimit({ steps, total }: Timeline): void {
  find("log-limit").textContent =
    steps.length < total
      ? `The page counts all of this session’s ${counted(total, "step")}, and shows ${steps.length.toLocaleString("en")}: its end, and those around its warnings.`
      : "";
}

export function clearSummary(): void {
  for (const id of ["log-error", "log-summary", "log-limit", "log-session", "problem-list", "history"])
    find(id).replaceChildren();
  find("log-session").hidden = find("log-totals").hidden = find("problems").hidden = true;
}
