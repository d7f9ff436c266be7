// What survives a reload. Storage may be full, switched off, damaged or written by another version.

import type { Config, Event } from "demur-wasm";
import { replay } from "demur-wasm/web";
import { resolve } from "./config.js";
import type { Packed } from "./logs/pack.js";

/** One stored value. Every version from 1 up to `version` can be read. */
interface Slot {
  key: string;
  what: string;
  version: number;
}

const PAGE: Slot = { key: "demur-page", what: "session", version: 2 };
/** The log has a key of its own, so that a log too large to keep costs nothing else. */
const LOG: Slot = { key: "demur-page:log", what: "log", version: 2 };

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
  /** What "Start over" took away, until "Undo" brings it back. */
  discarded: Event[];
  /** The visitor's verdicts on findings in logs, as `verdicts.jsonl` has them. */
  verdicts: string;
  /** The other findings that the visitor dismissed, each as "story:NAME ID" or "agent ID". */
  dismissed: string[];
  /** The rules for which the visitor has answered the offer to keep them to nudges. */
  offered: string[];
  /** The key of the log's session that is on show. */
  session: string;
}

export interface LogSummary {
  name: string;
  /** How many lines and files could not be read, and why, for the first of them. */
  skipped: number;
  problems: string[];
}

export interface KeptLog extends Packed {
  summary: LogSummary;
}

export function freshPage(): Page {
  return {
    mode: "story",
    theme: "system",
    story: "",
    paused: null,
    config: {},
    events: [],
    discarded: [],
    verdicts: "",
    dismissed: [],
    offered: [],
    session: "",
  };
}

export function loadPage(): Page | null {
  const stored = load<Page>(PAGE);
  if (!stored) return null;
  // Version 1 had none of these.
  const { discarded = [], verdicts = "", dismissed = [], offered = [] } = stored;
  const page = { ...stored, discarded, verdicts, dismissed, offered };
  const sound =
    MODES.includes(page.mode) &&
    THEMES.includes(page.theme) &&
    typeof page.story === "string" &&
    typeof page.session === "string" &&
    (page.paused === null || (Number.isInteger(page.paused) && page.paused >= 0)) &&
    page.config !== null &&
    typeof page.verdicts === "string" &&
    areTexts(page.dismissed) &&
    areTexts(page.offered) &&
    Array.isArray(page.events) &&
    Array.isArray(page.discarded);
  try {
    if (!sound) throw new Error("a field is missing or has the wrong type");
    resolve(page.config);
    replay([...page.discarded, ...page.events], { config: page.config });
  } catch (cause) {
    throw damaged(PAGE, cause);
  }
  return page;
}

export function loadLog(): KeptLog | null {
  const log = load<KeptLog>(LOG);
  if (log && (typeof log.packed !== "string" || !isSummary(log.summary))) throw damaged(LOG);
  return log;
}

function isSummary(summary: LogSummary | undefined): boolean {
  return typeof summary?.name === "string" && typeof summary.skipped === "number" && areTexts(summary.problems);
}

function areTexts(value: unknown): boolean {
  return Array.isArray(value) && value.every((entry) => typeof entry === "string");
}

/** What every tab of the browser shares. The rest says what one tab is looking at. */
export function sharedPart({ theme, config, events, discarded, verdicts, dismissed, offered }: Page): Partial<Page> {
  return { theme, config, events, discarded, verdicts, dismissed, offered };
}

/** What is stored now, which another tab may have written. */
export function latestPage(): Page | null {
  try {
    return loadPage();
  } catch {
    return null;
  }
}

/** Each returns whether the browser took it. */
export const savePage = (page: Page): boolean => save(PAGE, page);
export const saveLog = (summary: LogSummary, packed: string): boolean => save(LOG, { summary, packed });

export function forgetLog(): void {
  storage()?.removeItem(LOG.key);
  storage("sessionStorage")?.removeItem(LOG.key);
}

interface Tab {
  showsLog(): boolean;
  changed(): void;
  cleared(): void;
}

/** Follows the page's other tabs. When one replaces the log that is open here, this tab keeps it for its own reloads. */
export function followOtherTabs(tab: Tab): void {
  addEventListener("storage", ({ key, oldValue, newValue }) => {
    const own = storage("sessionStorage");
    if (key === null || (key === PAGE.key && newValue === null)) {
      own?.removeItem(LOG.key);
      tab.cleared();
    } else if (key === PAGE.key) {
      tab.changed();
    } else if (key === LOG.key && oldValue && tab.showsLog() && !own?.getItem(key)) {
      own?.setItem(key, oldValue);
    }
  });
}

/** Other pages on this host share the storage, so only this page's keys go. */
export function forgetAll(): void {
  forgetLog();
  storage()?.removeItem(PAGE.key);
}

function storage(area: "localStorage" | "sessionStorage" = "localStorage"): Storage | null {
  try {
    return window[area];
  } catch {
    return null;
  }
}

/** The caller checks the fields. */
function load<T>(slot: Slot): T | null {
  const text = storage("sessionStorage")?.getItem(slot.key) ?? storage()?.getItem(slot.key);
  if (!text) return null;
  let stored: T & { version: number };
  try {
    stored = JSON.parse(text) as typeof stored;
    if (typeof stored.version !== "number") throw new Error("it has no version");
  } catch (cause) {
    throw damaged(slot, cause);
  }
  if (stored.version < 1 || stored.version > slot.version) {
    throw new Error(`The saved ${slot.what} is from another version of this page, so it was not opened.`);
  }
  return stored;
}

function damaged({ key, what }: Slot, cause?: unknown): Error {
  storage()?.removeItem(key);
  return new Error(`The saved ${what} was damaged, so the page starts without it.`, { cause });
}

function save({ key, version }: Slot, value: object): boolean {
  try {
    localStorage.setItem(key, JSON.stringify({ ...value, version }));
    return true;
  } catch {
    return false;
  }
}
