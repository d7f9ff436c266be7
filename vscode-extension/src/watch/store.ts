// Two files in the editor's storage for each workspace: its recent sessions with the person's marks, and its history.
import { rmSync, statSync } from "node:fs";
import { basename, join } from "node:path";

import { type StoredMarks, markOf } from "../marks";
import { namesIn, replaceFile, statOf, textOf } from "./files";

const VERSION = 2;
const HISTORY_VERSION = 1;
const HISTORY_ENDING = ".history";
export const KEPT_FOR_MS = 14 * 24 * 3_600_000;

export interface Snapshot extends StoredMarks {
  sessions: string;
  /** When every log had last been read to its end. What was raised later is news to the next window. */
  caughtUpAt: number;
}

export interface StoredHistory {
  sessions: string;
  /** The logs that are not this workspace's, each with the time at which it was last written. */
  foreign: [string, number][];
  /** demur's version and the workspace's folders. When they change, the foreign logs are looked at again. */
  scope: string;
}

/** Version 1 had the marks among the sessions. The module migrates the rest of it. */
interface FirstVersion {
  version: 1;
  sessions: { id: string; muted: boolean; findings: { finding: { id: string }; seen: boolean }[] }[];
}

/** Throws when there is a snapshot that this version cannot use. */
export function load(path: string): Snapshot | undefined {
  const text = textOf(path);
  if (text === undefined) return undefined;
  const stored = JSON.parse(text) as FirstVersion | (Snapshot & { version: typeof VERSION });
  if (stored.version === 1) return { sessions: text, caughtUpAt: statSync(path).mtimeMs, ...marksOf(stored) };
  const { version, sessions, caughtUpAt, seen, muted } = stored;
  if (version !== VERSION) throw new Error(`its format is ${String(version)}, not ${VERSION}`);
  const isWhole = typeof sessions === "string" && typeof caughtUpAt === "number" && [seen, muted].every(Array.isArray);
  if (!isWhole) throw new Error("it is incomplete");
  return { sessions, caughtUpAt, seen, muted };
}

function marksOf({ sessions }: FirstVersion): StoredMarks {
  return {
    seen: sessions.flatMap(({ id, findings }) =>
      findings.map(({ finding, seen }): [string, boolean] => [markOf(id, finding.id), seen]),
    ),
    muted: sessions.filter(({ muted }) => muted).map(({ id }) => id),
  };
}

export function save(path: string, snapshot: Snapshot): void {
  replaceFile(path, JSON.stringify({ version: VERSION, ...snapshot }));
}

/** `path` is the snapshot's. Throws when there is a history that this version cannot use. */
export function loadHistory(path: string): StoredHistory | undefined {
  const text = textOf(path + HISTORY_ENDING);
  if (text === undefined) return undefined;
  const { version, sessions, foreign, scope } = JSON.parse(text) as StoredHistory & { version: number };
  if (version !== HISTORY_VERSION) throw new Error(`its format is ${String(version)}, not ${HISTORY_VERSION}`);
  if (typeof sessions !== "string" || !Array.isArray(foreign)) throw new Error("it is incomplete");
  return { sessions, foreign, scope };
}

export function saveHistory(path: string, history: StoredHistory): void {
  replaceFile(path + HISTORY_ENDING, JSON.stringify({ version: HISTORY_VERSION, ...history }));
}

/** Removes the files of workspaces that have not been open for a while. A history goes with its snapshot. */
export function removeStale(folder: string, now: number): void {
  for (const name of namesIn(folder)) {
    const stats = statOf(join(folder, basename(name, HISTORY_ENDING)));
    if (!stats || (stats.isFile() && now - stats.mtimeMs > KEPT_FOR_MS)) rmSync(join(folder, name), { force: true });
  }
}
