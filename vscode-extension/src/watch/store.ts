// One file in the editor's storage for each workspace: the sessions, in their own stored form, and the person's marks.
import { readFileSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";

import { type StoredMarks, markOf } from "../marks";
import { isGone, namesIn, replaceFile, statOf } from "./files";

const VERSION = 2;
export const KEPT_FOR_MS = 14 * 24 * 3_600_000;

export interface Snapshot extends StoredMarks {
  sessions: string;
  /** When every log had last been read to its end. What was raised later is news to the next window. */
  caughtUpAt: number;
}

/** Version 1 had the marks among the sessions. The module migrates the rest of it. */
interface FirstVersion {
  version: 1;
  sessions: { id: string; muted: boolean; findings: { finding: { id: string }; seen: boolean }[] }[];
}

/** Throws when there is a snapshot that this version cannot use. */
export function load(path: string): Snapshot | undefined {
  let text: string;
  try {
    text = readFileSync(path, "utf8");
  } catch (error) {
    if (isGone(error)) return undefined;
    throw error;
  }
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

/** Removes the snapshots of workspaces that have not been open for as long as sessions are kept. */
export function removeStale(folder: string, now: number): void {
  for (const name of namesIn(folder)) {
    const stats = statOf(join(folder, name));
    if (stats?.isFile() && now - stats.mtimeMs > KEPT_FOR_MS) {
      rmSync(join(folder, name), { force: true });
    }
  }
}
