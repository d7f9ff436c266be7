// Two builds side by side. They take turns, and each goes first as often as the other.
import { mkdirSync } from "node:fs";
import { join } from "node:path";
import { EXE } from "../lib/paths.mjs";
import { capture } from "../lib/process.mjs";
import { pythonBin } from "../toolchain/python.mjs";
import { assertLogged, hookSession } from "./hooks.mjs";
import { inScratchFolder, ratioRow, timeProcesses } from "./measure.mjs";
import { writeTranscripts } from "./transcript.mjs";
import { eventSessions, firstMoments } from "./workload.mjs";

/**
 * @typedef {{ ours: string, theirs: string, logs?: string }} Builds Two `dist` folders, and a folder of real logs.
 * @typedef {import("./measure.mjs").Row} Row
 */

const HOOK_CALLS = 1000;
const AUDIT_ROUNDS = 20;

/** @type {Record<string, (builds: Builds) => Row[] | Promise<Row[]>>} */
export const COMPARISONS = { hook, audit, extism };

/**
 * @param {number} round
 * @returns {("ours" | "theirs")[]}
 */
function sides(round) {
  return round % 2 === 0 ? ["ours", "theirs"] : ["theirs", "ours"];
}

/**
 * @param {string} what
 * @param {import("./measure.mjs").Job[]} jobs
 * @param {number} atMost
 */
function compareProcesses(what, jobs, atMost) {
  const { millis } = timeProcesses(jobs);
  return ratioRow({ what, against: "the other build", ours: millis("ours"), theirs: millis("theirs") }, { atMost });
}

/** @param {Builds} builds */
function hook(builds) {
  return inScratchFolder((folder) => {
    const jobs = firstMoments(HOOK_CALLS, 1).flatMap((moment, round) =>
      sides(round).map((side) => {
        const program = join(builds[side], `demur${EXE}`);
        return hookSession({ folder, home: side, id: "one", program })(side, moment);
      }),
    );
    const row = compareProcesses("`demur hook claude`, whole process", jobs, 1.2);
    for (const side of sides(0)) assertLogged(join(folder, side), HOOK_CALLS);
    return [row];
  });
}

/** @param {Builds} builds */
function audit(builds) {
  return inScratchFolder((folder) => {
    const [home, generated] = [join(folder, "home"), join(folder, "logs")];
    mkdirSync(home);
    writeTranscripts(generated, 100e6);
    const inputs = { "100 MB of transcripts": generated, ...(builds.logs && { "the given logs": builds.logs }) };
    return Object.entries(inputs).map(([name, path]) => {
      const args = ["audit", "--format", "json", "--threads", "1", path];
      const jobs = Array.from({ length: AUDIT_ROUNDS }, (_, round) =>
        sides(round).map((side) => ({
          label: side,
          command: [join(builds[side], `demur${EXE}`), ...args],
          env: { HOME: home },
        })),
      );
      return compareProcesses(`\`demur audit\` on ${name}, one thread`, jobs.flat(), 1.5);
    });
  });
}

/** @param {Builds} builds */
function extism(builds) {
  const plugins = sides(0).map((side) => join(builds[side], "demur-extism.wasm"));
  const input = JSON.stringify(eventSessions());
  const args = ["tools/bench/rows/extism_calls.py", ...plugins];
  const [ours, theirs] = JSON.parse(capture(pythonBin("python"), args, { env: {}, input, stdio: ["pipe", "pipe", 2] }));
  const what = "Extism `observe`, a tool event, Python host";
  return [ratioRow({ what, against: "the other build", ours, theirs }, { atMost: 1.5 })];
}
