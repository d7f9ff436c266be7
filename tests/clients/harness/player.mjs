// usage: node player.mjs CLIENT TURN_JSON
// The half of `runTurn` that runs inside the sandbox: the model and the client must share a network namespace.

import { spawn } from "node:child_process";
import { once } from "node:events";
import path from "node:path";

import { CLIENTS } from "./clients.mjs";
import { startModel } from "./model.mjs";

const TIMEOUT_MS = 300_000;

const [name, json] = /** @type {[import("./turn.mjs").ClientName, string]} */ (process.argv.slice(2));
const client = CLIENTS[name];
/** @type {import("./turn.mjs").Turn} */
const { prompt, steps, resume = false, trustHooks = true, stream = false, script: commands } = JSON.parse(json);

/** @param {import("./script.mjs").Step} step */
function callsOf({ read, edit, shell, delegate }) {
  if (read) return [client.read(path.resolve(read))];
  if (edit) return [client.edit({ ...edit, file: path.resolve(edit.file) })];
  if (shell) return [client.shell(shell)];
  return delegate ? client.delegate(delegate.agent) : [];
}

/** @param {import("./script.mjs").Step[]} steps @returns {import("./model.mjs").Move[]} */
function movesOf(steps) {
  const moves = steps.flatMap((step) => {
    const [call, ...more] = callsOf(step);
    return [{ text: step.say, call }, ...more.map((call) => ({ call }))];
  });
  return moves.at(-1)?.call ? [...moves, { text: "Over to you." }] : moves;
}

/** @param {import("./model.mjs").Move} move */
const asSubagent = (move) => (client.conclude && !move.call ? { call: client.conclude(move.text ?? "") } : move);

const delegated = steps.flatMap((step) => movesOf(step.delegate?.steps ?? []));
const script = { main: movesOf(steps), subagent: delegated.map(asSubagent) };
const model = await startModel(script);
const { args, env } = client.launch({ url: model.url, prompt, resume });
if (name === "codex" && trustHooks) args.splice(1, 0, "--dangerously-bypass-hook-trust");
if (stream) args.splice(1, 0, ...(client.stream ?? []));

const [program, words] = commands ? ["sh", ["-ec", commands]] : [name, args];

// In a process group of its own, so that whatever it started ends with it.
const child = spawn(program, words, {
  env: { ...process.env, ...env, TASK: prompt },
  stdio: ["ignore", "pipe", "pipe"],
  detached: true,
});
const endGroup = () => {
  try {
    process.kill(-Number(child.pid), "SIGKILL");
  } catch {
    // Nothing of it is left.
  }
};
let output = "";
let stdout = "";
for (const pipe of [child.stdout, child.stderr]) pipe.setEncoding("utf8").on("data", (chunk) => (output += chunk));
child.stdout.on("data", (chunk) => (stdout += chunk));
const timer = setTimeout(endGroup, TIMEOUT_MS);
child.on("exit", endGroup);
const [status, signal] = await once(child, "close");
clearTimeout(timer);
model.close();

const unplayed = script.main.length + script.subagent.length;
if (status === 0 && unplayed === 0) {
  const sentBy = (/** @type {string} */ agent) => model.requests.filter((request) => request.from === agent);
  console.log(JSON.stringify({ main: sentBy("main"), subagent: sentBy("subagent"), output, stdout }));
} else {
  const last = model.requests.at(-1)?.text.slice(-1500);
  console.error(
    `It ended with ${status ?? signal} and ${unplayed} steps unplayed.\n${output}\nIts last request ended:\n${last}`,
  );
  process.exitCode = 1;
}
