// What the two WASM modules share: one profile and one set of flags, so that their dependencies are compiled once.
import { copyFileSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { TARGET } from "../lib/paths.mjs";
import { run, start } from "../lib/process.mjs";
import { WASM_TARGET, wasmEnvironment, wasmOpt } from "../toolchain/wasm.mjs";
import { QUICK } from "./mode.mjs";

/** Keeps the builder's folder names out of the module. */
const REMAP = `--remap-path-prefix=${process.env.CARGO_HOME ?? join(homedir(), ".cargo")}=`;
export const CARGO_FLAGS = ["--config", `target.${WASM_TARGET}.rustflags=${JSON.stringify([REMAP])}`];

/** What Rust's WASM target emits. wasm-opt 121 does not know all the names by which a module lists them. */
const FEATURES = [
  "bulk-memory",
  "nontrapping-float-to-int",
  "sign-ext",
  "reference-types",
  "multivalue",
  "mutable-globals",
];

/**
 * Compiles a crate, and returns the path of its module.
 * @param {string} crate
 */
export async function compile(crate) {
  const options = ["--package", crate, "--target", WASM_TARGET, "--profile", QUICK ? "dev" : "wasm"];
  await start("cargo", ["build", "--quiet", ...options, ...CARGO_FLAGS], { env: wasmEnvironment() });
  return join(TARGET, WASM_TARGET, QUICK ? "debug" : "wasm", `${crate.replaceAll("-", "_")}.wasm`);
}

/**
 * @param {string} input
 * @param {string} output
 */
export function optimise(input, output) {
  if (QUICK) return copyFileSync(input, output);
  const [program, ...args] = wasmOpt();
  const features = FEATURES.map((feature) => `--enable-${feature}`);
  run(program, [...args, "-Os", "--strip-producers", "--strip-target-features", ...features, input, "-o", output]);
}
