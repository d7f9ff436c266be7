// The tools that turn a crate into a WASM module. conda-forge's Rust comes with wasm-pack and wasm-opt.
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT, TOOLS } from "../lib/paths.mjs";
import { say, which } from "../lib/process.mjs";
import { npm } from "./npm.mjs";
import { rustFor, withCargoTool } from "./rust.mjs";

export const WASM_TARGET = "wasm32-unknown-unknown";

/** An environment in which cargo builds for WASM. */
export function wasmEnvironment() {
  return rustFor([WASM_TARGET], "rust");
}

/** The same with wasm-pack, and with the wasm-bindgen program in the crate's exact version. */
export function wasmPackEnvironment() {
  const manifest = readFileSync(join(ROOT, "detector-wasm/Cargo.toml"), "utf8");
  const version = String(/^wasm-bindgen = "=(.+)"/m.exec(manifest)?.[1]);
  const env = withCargoTool(wasmEnvironment(), {
    program: "wasm-bindgen",
    crate: "wasm-bindgen-cli",
    version,
    // Its lock file names versions that not every registry mirror has.
    locked: false,
    suits: (found) => found === version,
  });
  // Custom profiles came with 0.14.
  const suits = (/** @type {string} */ found) => found.localeCompare("0.14", "en", { numeric: true }) >= 0;
  return withCargoTool(env, { program: "wasm-pack", version: "0.14.0", suits });
}

/**
 * The command for wasm-opt: the one on PATH, or npm's.
 * @returns {[string, ...string[]]}
 */
export function wasmOpt() {
  const own = which("wasm-opt", wasmEnvironment().PATH);
  if (own) return [own];
  const prefix = join(TOOLS, "binaryen");
  const script = join(prefix, "node_modules/binaryen/bin/wasm-opt");
  if (!existsSync(script)) {
    say(`Installing binaryen into ${prefix}`);
    npm(["install", "--loglevel=error", "--prefix", prefix, "binaryen@121.0.0"]);
  }
  return [process.execPath, script];
}
