import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { EXE, ROOT } from "./paths.mjs";

/** A failure whose message says it all, so no stack trace is printed. */
export class Failure extends Error {
  /** @param {string} message */
  constructor(message, status = 1) {
    super(message);
    this.status = status;
  }
}

/**
 * Progress goes to stderr, which leaves stdout to a task's result.
 * @param {string} message
 */
export function say(message) {
  console.error(`» ${message}`);
}

/** @typedef {import("node:child_process").SpawnSyncOptions} Options */

/**
 * Runs a program in the checkout and fails if it does. Its output counts as progress unless `stdio` says otherwise.
 * @param {string} program
 * @param {string[]} args
 * @param {Options} [options]
 */
export function run(program, args, options = {}) {
  const result = spawnSync(program, args, { cwd: ROOT, stdio: ["ignore", 2, 2], maxBuffer: 1 << 30, ...options });
  if (result.error) throw new Failure(`could not run ${program}: ${result.error.message}`);
  if (result.status !== 0) throw failed([program, ...args], result.status ?? result.signal);
  return result;
}

/**
 * Like `run`, without holding up other work. With `together`, all that the program prints comes out in one piece when
 * it ends, so that it is not mixed with another's.
 * @param {string} program
 * @param {string[]} args
 * @param {{ env?: NodeJS.ProcessEnv, together?: boolean }} [options]
 */
export async function start(program, args, { env = process.env, together = false } = {}) {
  const child = spawn(program, args, {
    cwd: ROOT,
    env,
    stdio: together ? ["ignore", "pipe", "pipe"] : ["ignore", 1, 2],
  });
  /** @type {Buffer[]} */
  const printed = [];
  for (const stream of [child.stdout, child.stderr]) stream?.on("data", (chunk) => printed.push(chunk));
  const [status, signal] = await once(child, "close").catch((error) => {
    throw new Failure(`could not run ${program}: ${error.message}`);
  });
  process.stdout.write(Buffer.concat(printed));
  if (status !== 0) throw failed([program, ...args], status ?? signal);
}

/**
 * @param {string[]} command
 * @param {unknown} end Its exit status or signal.
 */
function failed(command, end) {
  return new Failure(`\`${command.join(" ")}\` failed (${end})`);
}

/**
 * Like `run`, and returns what the program printed.
 * @param {string} program
 * @param {string[]} args
 * @param {Options} [options]
 */
export function capture(program, args, options = {}) {
  return String(run(program, args, { stdio: ["ignore", "pipe", 2], ...options }).stdout).trim();
}

/**
 * The full path of a program, if there is one.
 * @param {string} name
 */
export function which(name, path = process.env.PATH ?? "") {
  const candidates = path.split(delimiter).map((folder) => join(folder, name + EXE));
  return candidates.find((file) => existsSync(file));
}
