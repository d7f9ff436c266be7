// What survives a reload. Storage may be full, switched off, damaged or written by another version.

import type { Config, Event } from "demur-wasm";
import type { LogSummary } from "./logs/messages.js";
import { replay, resolve } from "./replay.js";

const VERSION = 1;
const PAGE_KEY = "demur-page";
/** The log has a key of its own, so that a log too large to keep costs nothing else. */
const LOG_KEY = "demur-page:log";

export const MODES = ["story", "agent", "log"] as const;
export const THEMES = ["system", "light", "dark"] as const;

export interface Page {
  mode: (typeof MODES)[number];
  theme: (typeof THEMES)[number];
  story: string;
  /** The step at which the replay was paused, if it was. */
  paused: number | null;
  /** Only what the visitor changed. */
  config: Config;
  /** What the visitor did as the agent. */
  events: Event[];
  /** The session of the log that is on show. */
  session: string;
}

export interface KeptLog {
  summary: LogSummary;
  /** The log as demur events with keys masked, gzipped, in base64. */
  packed: string;
}

export function freshPage(): Page {
  return { mode: "story", theme: "system", story: "", paused: null, config: {}, events: [], session: "" };
}

export function loadPage(): Page | null {
  const page = load<Page>(PAGE_KEY, "session");
  if (!page) return null;
  const sound =
    MODES.includes(page.mode) &&
    THEMES.includes(page.theme) &&
    typeof page.story === "string" &&
    typeof page.session === "string" &&
    (page.paused === null || (Number.isInteger(page.paused) && page.paused >= 0)) &&
    Array.isArray(page.events);
  try {
    if (!sound) throw new Error("a field is missing or has the wrong type");
    resolve(page.config);
    replay(page.events, page.config);
  } catch (cause) {
    throw damaged(PAGE_KEY, "session", cause);
  }
  return page;
}

export function loadLog(): KeptLog | null {
  const log = load<KeptLog>(LOG_KEY, "log");
  if (log && (typeof log.packed !== "string" || !isSummary(log.summary))) throw damaged(LOG_KEY, "log");
  return log;
}

function isSummary(summary: LogSummary | undefined): boolean {
  return (
    typeof summary?.name === "string" &&
    typeof summary.skipped === "number" &&
    Array.isArray(summary.problems) &&
    summary.problems.every((problem) => typeof problem === "string")
  );
}

/** Each returns whether the browser took it. */
export const savePage = (page: Page): boolean => save(PAGE_KEY, page);
export const saveLog = (log: KeptLog): boolean => save(LOG_KEY, log);

export function forgetLog(): void {
  storage()?.removeItem(LOG_KEY);
}

/** Other pages on this host share the storage, so only this page's keys go. */
export function forgetAll(): void {
  forgetLog();
  storage()?.removeItem(PAGE_KEY);
}

function storage(): Storage | null {
  try {
    return localStorage;
  } catch {
    return null;
  }
}

/** The caller checks the fields. */
function load<T>(key: string, what: string): T | null {
  const text = storage()?.getItem(key);
  if (!text) return null;
  let stored: T & { version: unknown };
  try {
    stored = JSON.parse(text) as typeof stored;
    if (typeof stored.version !== "number") throw new Error("it has no version");
  } catch (cause) {
    throw damaged(key, what, cause);
  }
  if (stored.version !== VERSION) {
    throw new Error(`The saved ${what} is from another version of this page, so it was not opened.`);
  }
  return stored;
}

function damaged(key: string, what: string, cause?: unknown): Error {
  storage()?.removeItem(key);
  return new Error(`The saved ${what} was damaged, so the page starts without it.`, { cause });
}

function save(key: string, value: object): boolean {
  try {
    localStorage.setItem(key, JSON.stringify({ ...value, version: VERSION }));
    return true;
  } catch {
    return false;
  }
}
