import { existsSync } from "node:fs";
import { delimiter } from "node:path";
import { Failure, capture, run, say, which } from "../lib/process.mjs";
import { CONDA_RUST, condaEnvironment } from "./conda.mjs";

export const CROSS_TARGETS = ["x86_64-pc-windows-msvc", "aarch64-apple-darwin"];

/**
 * An environment in which `cargo check` works for the other systems. Checking needs their standard library, and no linker.
 * @returns {NodeJS.ProcessEnv}
 */
export function crossEnvironment() {
  const missing = CROSS_TARGETS.filter(
    (target) => !existsSync(capture("rustc", ["--print", "target-libdir", "--target", target])),
  );
  if (missing.length === 0) return process.env;
  const libraries = CROSS_TARGETS.map((target) => `rust-std-${target}=${CONDA_RUST}`);
  const conda = condaEnvironment("rust-cross", [`rust=${CONDA_RUST}`, ...libraries]);
  if (conda) return { ...process.env, PATH: `${conda}${delimiter}${process.env.PATH}` };
  if (!which("rustup")) throw new Failure(`Rust targets are missing. Run: rustup target add ${missing.join(" ")}`);
  say(`Installing the Rust targets ${missing.join(", ")}`);
  run("rustup", ["target", "add", ...missing]);
  return process.env;
}
