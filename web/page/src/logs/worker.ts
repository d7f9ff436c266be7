// Reads and replays a visitor's log away from the page's thread.

import type { Config, Event } from "demur-wasm";
import { initSync } from "demur-wasm/web";
import { LONGEST_TEXT } from "../../../timeline/dom.js";
import type { Step } from "../../../timeline/view.js";
import { messageOf } from "../errors.js";
import { replay, warningsOf } from "../replay.js";
import type { FromWorker, LogSummary, Reply, Request, SessionSummary, ToWorker } from "./messages.js";
import { pack, unpack } from "./pack.js";
import { type Sessions, readFiles } from "./read.js";

const EVENTS_PER_PART = 1000;
/** A longer session is judged whole, but only its end goes to the page, where each redraw walks every step. */
const MOST_STEPS = 100_000;

/** Answers the page, and says whether the job is still wanted. */
type Send = (reply: Reply) => boolean;

/** By the job that opened them. One stays until the page replays a newer one, since it may have cancelled that. */
const logs = new Map<number, Sessions>();
let tallied = "";
let newestJob = 0;

addEventListener("message", ({ data }: MessageEvent<ToWorker>) => {
  if ("module" in data) {
    initSync({ module: data.module });
    return;
  }
  const job = (newestJob = data.job);
  const send: Send = (reply) => {
    if (job === newestJob) postMessage({ ...reply, job } satisfies FromWorker);
    return job === newestJob;
  };
  handle(data, send).catch((error: unknown) => send({ type: "failed", message: messageOf(error) }));
});

async function handle(request: Request & { job: number }, send: Send): Promise<void> {
  switch (request.type) {
    case "read":
      return open(request.job, request.files, send);
    case "restore":
      return open(request.job, [new File([await unpack(request.packed)], request.summary.name)], send, request);
    case "replay":
      for (const job of logs.keys()) if (job !== request.log) logs.delete(job);
      return judge(request, send);
    case "forget":
      return logs.clear();
    case "cancel":
      return;
  }
}

async function open(
  job: number,
  files: File[],
  send: Send,
  kept?: { summary: LogSummary; packed: string },
): Promise<void> {
  const total = files.reduce((sum, { size }) => sum + size, 0);
  let done = 0;
  const log = await readFiles(files, (bytes) => {
    done += bytes;
    return send({
      type: "progress",
      label: `Read ${megabytes(done)} of ${megabytes(total)} MB`,
      fraction: done / total,
    });
  });
  if (!log) return;
  const packed = kept?.packed ?? (await pack([...log.sessions.values()].flat()));
  const list = Array.from(log.sessions, summarise).sort((a, b) => b.turns + b.calls - (a.turns + a.calls));
  const opened = { summary: kept?.summary ?? log.summary, sessions: list, packed };
  if (send({ type: "opened", log: opened })) logs.set(job, log.sessions);
}

async function judge({ log, session, config }: Request & { type: "replay" }, send: Send): Promise<void> {
  const sessions: Sessions = logs.get(log) ?? new Map();
  const events = sessions.get(session) ?? [];
  const omitted = Math.max(events.length - MOST_STEPS, 0);
  let done = 0;
  for await (const steps of replayInParts(events, config)) {
    const shown = steps.slice(Math.max(omitted - done, 0)).map(forDisplay);
    if (shown[0] && done <= omitted) shown[0].omitted = omitted;
    done += steps.length;
    const last = done === events.length;
    if (!last) send({ type: "progress", label: "Replaying", fraction: done / events.length });
    if (!send({ type: "steps", steps: shown, last })) return;
  }

  const tally = JSON.stringify([log, config]);
  if (sessions.size < 2 || tally === tallied) return;
  const job = newestJob;
  const warnings = new Map<string, number>();
  for (const [id, events] of sessions) {
    for await (const steps of replayInParts(events, config)) {
      if (job !== newestJob) return;
      warnings.set(id, (warnings.get(id) ?? 0) + warningsOf(steps).length);
    }
  }
  if (send({ type: "tally", warnings })) tallied = tally;
}

let sincePause = 0;

async function* replayInParts(events: Event[], config: Config): AsyncGenerator<Step[]> {
  let state: string | null = null;
  for (let from = 0; from < events.length; from += EVENTS_PER_PART) {
    // Lets a newer job in, such as the next position of a slider.
    if (sincePause >= EVENTS_PER_PART) {
      sincePause = 0;
      await new Promise((resume) => setTimeout(resume));
    }
    const part = replay(events.slice(from, from + EVENTS_PER_PART), config, state);
    state = part.state;
    sincePause += part.steps.length;
    yield part.steps;
  }
}

/** Leaves out what the timeline would not show. */
function forDisplay({ event, outcome }: Step): Step {
  if (event.type === "tool") return { event: { ...event, output: undefined, paths: undefined }, outcome };
  return { event: "text" in event ? { ...event, text: event.text.slice(0, LONGEST_TEXT + 1) } : event, outcome };
}

function summarise([id, events]: [string, Event[]]): SessionSummary {
  return {
    id,
    client: events[0]?.client ?? "generic",
    turns: events.filter(({ type, agent }) => type === "prompt" && !agent).length,
    calls: events.filter(({ type }) => type === "tool").length,
  };
}

function megabytes(bytes: number): string {
  return (bytes / 1e6).toFixed(0);
}
