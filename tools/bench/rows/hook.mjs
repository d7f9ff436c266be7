import { mkdirSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Failure, which } from "../../lib/process.mjs";
import { DEMUR, inScratchFolder, ratioRow, timeProcesses } from "../measure.mjs";
import { writeTranscript } from "../transcript.mjs";
import { asPayload, moments } from "../workload.mjs";

const SAMPLES = 300;

export function measure() {
  return inScratchFolder((folder) => [...againstNode(folder), lateAgainstEarly(folder)]);
}

/**
 * A session of hook calls: each call of the result gives the job for its next event.
 * @param {string} folder
 * @param {string} home
 * @param {string} session_id
 */
function session(folder, home, session_id, transcript = "small.jsonl") {
  const cwd = join(folder, "project");
  mkdirSync(join(cwd, ".git"), { recursive: true });
  const common = { session_id, transcript_path: join(folder, transcript), cwd };
  return (/** @type {string} */ label, /** @type {import("../workload.mjs").Moment} */ moment) => ({
    label,
    command: [DEMUR, "hook", "claude"],
    env: { HOME: join(folder, home) },
    stdin: JSON.stringify(asPayload(moment, common)),
  });
}

/**
 * @param {number} count
 * @param {number} seed
 */
function take(count, seed) {
  const source = moments(seed);
  return Array.from({ length: count }, () => source.next().value);
}

/** @param {string} folder */
function againstNode(folder) {
  mkdirSync(join(folder, "fresh"));
  writeFileSync(join(folder, "small.jsonl"), "");
  const hook = session(folder, "fresh", "one");
  const { millis } = timeProcesses(
    take(SAMPLES, 1).flatMap((moment) => [
      { label: "node", command: [process.execPath, "-e", "0"] },
      { label: "true", command: [which("true") ?? "true"] },
      hook("hook", moment),
    ]),
  );
  // A hook that fails also exits 0, and quickly.
  const logs = join(folder, "fresh/.demur/sessions");
  const logged = readdirSync(logs).flatMap((name) => readFileSync(join(logs, name), "utf8").trim().split("\n")).length;
  if (logged < SAMPLES * 0.9) throw new Failure(`the hook logged only ${logged} of ${SAMPLES} events`);
  const [what, ours] = ["`demur hook claude`, whole process", millis("hook")];
  return [
    ratioRow({ what, against: `\`node -e 0\` (${process.version})`, ours, theirs: millis("node") }, { faster: 15 }),
    ratioRow({ what, against: "`/bin/true`", ours, theirs: millis("true") }),
  ];
}

/** @param {string} folder */
function lateAgainstEarly(folder) {
  mkdirSync(join(folder, "crowded"));
  writeTranscript(join(folder, "large.jsonl"), 100e6);
  const old = session(folder, "crowded", "old", "large.jsonl");
  const others = take(5000, 2).map((moment, i) => session(folder, "crowded", `other-${i}`)("", moment));
  timeProcesses([...others, ...take(10_000, 3).map((moment) => old("", moment))]);

  // Each sample is the same event, as the 10th of a new session and as the next of the old one.
  const opening = take(9, 4);
  const samples = take(SAMPLES, 5).map((moment, i) => ({ moment, young: session(folder, "fresh", `young-${i}`) }));
  timeProcesses(samples.flatMap(({ young }) => opening.map((moment) => young("", moment))));
  const { millis } = timeProcesses(
    samples.flatMap(({ moment, young }) => [young("early", moment), old("late", moment)]),
  );
  const what = "The hook at event 10,000, with a 100 MB transcript and 5,000 other sessions";
  return ratioRow({ what, against: "event 10", ours: millis("late"), theirs: millis("early") }, { atMost: 1.2 });
}
