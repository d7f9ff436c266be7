// The workload as calls of Claude Code's hook.
import { mkdirSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Failure } from "../lib/process.mjs";
import { DEMUR } from "./measure.mjs";
import { asPayload } from "./workload.mjs";

/**
 * A session of hook calls: each call of the result gives the job for its next event.
 * @param {{ folder: string, home: string, id: string, transcript?: string, program?: string }} session
 *   The home and the transcript are in `folder`.
 */
export function hookSession({ folder, home, id, transcript = "small.jsonl", program = DEMUR }) {
  const cwd = join(folder, "project");
  for (const path of [join(cwd, ".git"), join(folder, home)]) mkdirSync(path, { recursive: true });
  writeFileSync(join(folder, transcript), "", { flag: "a" });
  const common = { session_id: id, transcript_path: join(folder, transcript), cwd };
  return (/** @type {string} */ label, /** @type {import("./workload.mjs").Moment} */ moment) => ({
    label,
    command: [program, "hook", "claude"],
    env: { HOME: join(folder, home) },
    stdin: JSON.stringify(asPayload(moment, common)),
  });
}

/**
 * A hook that fails also exits 0, and quickly, so its log has to show that it worked.
 * @param {string} home
 * @param {number} calls
 */
export function assertLogged(home, calls) {
  const logs = join(home, ".demur/sessions");
  const logged = readdirSync(logs).flatMap((name) => readFileSync(join(logs, name), "utf8").trim().split("\n")).length;
  if (logged < calls * 0.9) throw new Failure(`the hook logged only ${logged} of ${calls} events`);
}
