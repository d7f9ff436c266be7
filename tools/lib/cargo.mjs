import { join } from "node:path";
import { EXE, TARGET } from "./paths.mjs";
import { run } from "./process.mjs";

/**
 * Builds a crate whose program has the crate's own name, and returns the program's path.
 * @param {string} crate
 */
export function cargoProgram(crate, profile = "dev") {
  run("cargo", ["build", "--quiet", "--package", crate, "--profile", profile]);
  return join(TARGET, profile === "dev" ? "debug" : profile, crate + EXE);
}
