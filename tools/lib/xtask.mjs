import { join } from "node:path";
import { EXE, TARGET } from "./paths.mjs";
import { run } from "./process.mjs";

/** Builds the Rust half of the tasks, and returns its path. */
export function xtask(profile = "debug") {
  run("cargo", ["build", "--quiet", "--package", "xtask", ...(profile === "debug" ? [] : ["--profile", profile])]);
  return join(TARGET, profile, `xtask${EXE}`);
}

/**
 * Runs one of its tasks, optimised, where the user stands.
 * @param {string[]} args
 */
export function runXtask(args) {
  run(xtask("tasks"), args, { cwd: process.cwd(), stdio: "inherit" });
}
