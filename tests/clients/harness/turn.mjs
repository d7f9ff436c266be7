// Plays one turn in a real client, in a network namespace that has only loopback.

import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import { text } from "node:stream/consumers";
import { fileURLToPath } from "node:url";

import { clientsBin } from "../../../tools/toolchain/clients.mjs";
import { systemProgram } from "../../../tools/toolchain/system.mjs";
import { CLIENTS } from "./clients.mjs";

/**
 * @typedef {object} Turn
 * @property {string} prompt
 * @property {import("./script.mjs").Step[]} steps A closing remark is added unless the last step is one.
 * @property {boolean} [resume] Goes on with the last session.
 * @property {boolean} [stream] Has the client print its events as JSON, if it can.
 * @property {string} [script] Shell commands that start the client themselves. The prompt is in `$TASK`.
 * @property {boolean} [trustHooks] Codex only: false leaves out its flag for untrusted hooks.
 *
 * @typedef {object} Played
 * @property {import("./request.mjs").Request[]} main The request before each step, and so after the one before it.
 * @property {import("./request.mjs").Request[]} subagent
 * @property {string} output What the client printed.
 * @property {string} stdout The part of that which was not on standard error.
 *
 * @typedef {keyof typeof CLIENTS} ClientName
 */

const PLAYER = fileURLToPath(new URL("player.mjs", import.meta.url));
const ISOLATED = [
  "unshare",
  process.getuid?.() === 0 ? "-n" : "-rn",
  "sh",
  "-c",
  'ip link set lo up && exec "$@"',
  "sh",
];

/**
 * The command and options that run a program with the sandbox's environment, the clients on its PATH, and no network.
 * @param {import("./sandbox.mjs").Sandbox} box
 * @param {string[]} command
 * @returns {[string, string[], {cwd: string, env: Record<string, string>}]}
 */
export function confine(box, command) {
  const env = { ...box.env, PATH: [clientsBin(), box.env.PATH].join(path.delimiter) };
  systemProgram("ip", "iproute2");
  const trial = spawnSync("env", [...ISOLATED, "true"], { env, encoding: "utf8" });
  if (trial.status !== 0) {
    throw new Error(
      `Real clients run only without the network, and \`unshare\` could not make a namespace: ${trial.stderr}` +
        "These tests need Linux. On Ubuntu, run: sudo sysctl --write kernel.apparmor_restrict_unprivileged_userns=0",
    );
  }
  return ["env", [...ISOLATED, ...command], { cwd: box.project, env }];
}

/**
 * Writes the settings that a client can't start without, unless the file is there. Call it before `demur install`.
 * @param {import("./sandbox.mjs").Sandbox} box
 * @param {ClientName} client
 */
export function setUpClient(box, client) {
  for (const [name, settings] of Object.entries(CLIENTS[client].settings ?? {})) {
    const file = path.join(box.home, name);
    if (!fs.existsSync(file)) box.write(file, JSON.stringify(settings, null, 2));
  }
}

/**
 * Throws unless the client asks for every step and exits 0.
 * @param {import("./sandbox.mjs").Sandbox} box
 * @param {ClientName} client
 * @param {Turn} turn
 * @returns {Promise<Played>}
 */
export async function runTurn(box, client, turn) {
  setUpClient(box, client);
  const player = spawn(...confine(box, [process.execPath, PLAYER, client, JSON.stringify(turn)]));
  const [played, complaint, [status]] = await Promise.all([
    text(player.stdout),
    text(player.stderr),
    once(player, "close"),
  ]);
  if (status !== 0) throw new Error(`${client} did not finish "${turn.prompt}":\n${complaint}`);
  return JSON.parse(played);
}
