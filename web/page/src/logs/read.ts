// Files to sessions of events. The formats are the module's business.

import type { Event } from "demur-wasm";
import { LogReader, redact } from "demur-wasm/web";
import { timeOf } from "../../../timeline/session.js";
import { messageOf } from "../errors.js";
import type { LogSummary } from "./messages.js";

const CHUNK_BYTES = 1 << 20;
const LISTED_PROBLEMS = 50;

export type Sessions = Map<string, Event[]>;

/** Throws if no file holds an event. `advance` is told of each chunk, and ends the reading by returning false. */
export async function readFiles(
  files: File[],
  advance: (bytes: number) => boolean,
): Promise<{ sessions: Sessions; summary: LogSummary } | null> {
  const sessions: Sessions = new Map();
  const name = files.length === 1 && files[0] ? files[0].name : `${files.length} files`;
  const summary: LogSummary = { name, skipped: 0, problems: [] };
  const failures: string[] = [];
  const report = (problem: string) => {
    if (summary.skipped++ < LISTED_PROBLEMS) summary.problems.push(problem);
  };

  for (const file of files) {
    try {
      const found = await readFile(file, advance, report);
      if (!found) return null;
      for (const [id, events] of found) sessions.set(id, interleave(sessions.get(id) ?? [], events));
    } catch (error) {
      // A folder looks like a file until it is opened.
      const reason =
        error instanceof DOMException ? "it cannot be opened, or is a folder with no log in it." : messageOf(error);
      failures.push(`${file.name}: ${reason}`);
      report(`${file.name}: ${reason}`);
    }
  }
  if (sessions.size === 0) throw new Error(failures.slice(0, 5).join("\n"));
  return { sessions, summary };
}

async function readFile(
  file: File,
  advance: (bytes: number) => boolean,
  report: (problem: string) => void,
): Promise<Sessions | null> {
  const sessions: Sessions = new Map();
  const reader = new LogReader({ name: file.name });
  const take = ({ entries, problems }: ReturnType<LogReader["finish"]>) => {
    for (const { line, message } of problems) report(`${file.name}, line ${line}: ${message}`);
    for (const entry of entries) {
      const event = redact(entry.event);
      const id = event.session ?? "default";
      const events = sessions.get(id);
      if (events) events.push(event);
      else sessions.set(id, [event]);
    }
  };
  try {
    for (let offset = 0; offset < file.size; offset += CHUNK_BYTES) {
      const chunk = new Uint8Array(await file.slice(offset, offset + CHUNK_BYTES).arrayBuffer());
      if (!advance(chunk.length)) return null;
      take(reader.push(chunk));
    }
    take(reader.finish());
  } finally {
    reader.free();
  }
  if (sessions.size === 0) throw new Error("it holds no prompt, reply or tool call.");
  return sessions;
}

/** Joins two files of one session, such as an agent's and its subagent's, by time. Each keeps its own order. */
function interleave(first: Event[], second: Event[]): Event[] {
  const joined: Event[] = [];
  let taken = 0;
  for (const event of first) {
    for (let next; (next = second[taken]) && timeOf(next) < timeOf(event); taken++) joined.push(next);
    joined.push(event);
  }
  return joined.concat(second.slice(taken));
}
