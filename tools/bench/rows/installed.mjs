// The lines that `demur install` writes, run by a shell as a client runs them.
import { mkdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { Failure, capture, run } from "../../lib/process.mjs";
import { systemProgram } from "../../toolchain/system.mjs";
import { assertLogged } from "../hooks.mjs";
import { DEMUR, inScratchFolder, ratioRow, timeProcesses } from "../measure.mjs";
import { transcriber } from "../transcript.mjs";
import { asPayload, firstMoments } from "../workload.mjs";

/**
 * @typedef {import("../workload.mjs").Moment} Moment
 * @typedef {import("../measure.mjs").Job} Job
 * @typedef {{ session_id: string, transcript_path: string, cwd: string }} Common
 */

const SAMPLES = 1000;
const TITLES = {
  claude: "Claude Code's hook line",
  codex: "Codex's hook line, which reads the transcript",
  changed: "The status line, after an event",
  same: "The status line, with nothing new",
};

export function measure() {
  return inScratchFolder((folder) => {
    const claude = install(join(folder, "claude"), ["claude", "--statusline"], ".claude/settings.json");
    const codex = install(join(folder, "codex"), ["codex"], ".codex/hooks.json");
    const [lines, statusLine] = [transcriber("one"), String(claude.settings.statusLine.command)];
    const jobs = firstMoments(SAMPLES, 1).flatMap((recorded) => {
      const moment = { ...recorded, at: Date.now() };
      const { payload, logged } = asCodex(moment, codex.common);
      return [
        claude.job("builtin", "true", undefined, lines(moment)),
        codex.job("true", claude.hook.replace(DEMUR, systemProgram("true", "coreutils")), undefined, logged),
        claude.job("claude", claude.hook, asPayload(moment, claude.common)),
        ...(payload ? [codex.job("codex", codex.hook, payload)] : []),
        claude.job("changed", statusLine, claude.common),
        claude.job("same", statusLine, claude.common),
      ];
    });
    const { millis } = timeProcesses(jobs);
    for (const { home } of [claude, codex]) assertLogged(home, SAMPLES);
    const input = JSON.stringify(claude.common);
    const shown = capture(DEMUR, ["statusline"], { env: { HOME: claude.home }, input, stdio: ["pipe", "pipe", 2] });
    if (!/^demur (ok|warn|escalate)/.test(shown)) throw new Failure(`the status line says: ${shown}`);

    return Object.entries(TITLES).map(([label, what]) => {
      const against = "the same line with `/bin/true`";
      const row = ratioRow({ what, against, ours: millis(label), theirs: millis("true") }, { atMost: 2 });
      const [slowest, bare] = [millis(label, 99) / millis("true", 99), millis(label) / millis("builtin")];
      return { ...row, value: `${row.value}; p99 ${slowest.toFixed(2)}×; ${bare.toFixed(2)}× \`sh -c true\`` };
    });
  });
}

/**
 * @param {string} home
 * @param {string[]} args
 * @param {string} file
 */
function install(home, args, file) {
  mkdirSync(join(home, "project/.git"), { recursive: true });
  run(DEMUR, ["install", ...args], { env: { HOME: home }, cwd: home, stdio: "ignore" });
  const settings = JSON.parse(readFileSync(join(home, file), "utf8"));
  const common = { session_id: "one", transcript_path: join(home, "one.jsonl"), cwd: join(home, "project") };
  /** @type {(label: string, line: string, input?: object, logged?: string) => Job} */
  const job = (label, line, input, logged = "") => ({
    label,
    command: ["/bin/sh", "-c", line],
    env: { HOME: home },
    stdin: JSON.stringify(input),
    append: [common.transcript_path, logged],
  });
  return { home, settings, common, job, hook: String(settings.hooks.PostToolUse[0].hooks[0].command) };
}

/**
 * Codex sends a hook no reply and no exit code, so those come from its transcript.
 * @param {Moment} moment
 * @param {Common} common
 */
function asCodex(moment, common) {
  const record = (/** @type {string} */ type, /** @type {object} */ payload) =>
    `${JSON.stringify({ timestamp: new Date(moment.at).toISOString(), type, payload })}\n`;
  const event = { ...asPayload(moment, common), model: "scripted", turn_id: moment.id };
  if (moment.type === "reply") {
    const content = [{ type: "output_text", text: moment.text }];
    return { logged: record("response_item", { type: "message", role: "assistant", content }) };
  }
  if (moment.type !== "tool") return { payload: event, logged: "" };
  const { file_path: path, command = path ? `cat ${path}` : "rg -n priceOf" } = moment.input;
  const patch = `*** Begin Patch\n*** Update File: ${path}\n@@\n-a\n+b\n*** End Patch\n`;
  const [tool_name, input] = moment.name === "Edit" ? ["apply_patch", patch] : ["Bash", command];
  const item = {
    type: "CommandExecution",
    id: moment.id,
    command: ["bash", "-lc", input],
    aggregated_output: moment.text,
    exit_code: 0,
  };
  return {
    payload: { ...event, tool_name, tool_input: { command: input }, tool_response: moment.text },
    logged:
      (tool_name === "Bash" ? record("event_msg", { type: "item_completed", item }) : "") +
      record("response_item", { type: "function_call_output", call_id: moment.id, output: moment.text }),
  };
}
