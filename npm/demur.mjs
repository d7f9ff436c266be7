#!/usr/bin/env node
// Starts the native program, which npm installs as a package for each platform. Hooks never come through here.
import { spawn } from "node:child_process";
import { createRequire } from "node:module";
import { constants } from "node:os";

const NAME = `demur-${process.platform}-${process.arch}`;

/** @param {string} message @returns {never} */
function fail(message) {
  console.error(`demur: ${message}`);
  // To a client, a hook that exits with 2 is an order to block the agent.
  process.exit(process.argv[2] === "hook" ? 0 : 2);
}

function findProgram() {
  try {
    return createRequire(import.meta.url).resolve(`${NAME}/demur${process.platform === "win32" ? ".exe" : ""}`);
  } catch {
    return fail(
      `the package ${NAME}, which holds the program, is not installed. Install demur again without ` +
        "--omit=optional. If there is no package for this platform, build the program with cargo.",
    );
  }
}

const child = spawn(findProgram(), process.argv.slice(2), { stdio: "inherit" });
for (const signal of /** @type {const} */ (["SIGINT", "SIGTERM", "SIGHUP"])) {
  process.on(signal, () => child.kill(signal));
}
child.on("error", (error) => fail(`cannot start the program in ${NAME}: ${error.message}`));
child.on("exit", (code, signal) => process.exit(signal ? 128 + constants.signals[signal] : code));
