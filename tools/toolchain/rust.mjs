// Rust's other targets, and the tools that are crates.
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { TOOLS } from "../lib/paths.mjs";
import { capture, run, say, which } from "../lib/process.mjs";
import { condaBin } from "./conda.mjs";
import { missing } from "./system.mjs";

export const CROSS_TARGETS = ["x86_64-pc-windows-msvc", "aarch64-apple-darwin"];

/** An environment in which `cargo check` works for the other systems. Checking needs no linker. */
export function crossEnvironment() {
  return rustFor(CROSS_TARGETS, "rust-cross");
}

/**
 * An environment whose Rust has these targets. A target belongs to one compiler, so one that the user's own Rust
 * lacks comes with a whole toolchain from conda-forge.
 * @param {string[]} targets
 * @param {string} condaName
 * @returns {NodeJS.ProcessEnv}
 */
export function rustFor(targets, condaName) {
  if (!which("cargo")) throw missing("Rust", "the command at https://rustup.rs");
  const absent = targets.filter(
    (target) => !existsSync(capture("rustc", ["--print", "target-libdir", "--target", target])),
  );
  if (absent.length === 0) return process.env;
  const conda = condaBin(condaName);
  if (conda) return withPath(process.env, conda);
  const command = `rustup target add ${absent.join(" ")} (or install micromamba, and ./x will get it)`;
  throw missing(`Rust's target ${absent.join(", ")}`, command);
}

/**
 * Adds a program to an environment's PATH, by `cargo install` unless one that suits is there.
 * @param {NodeJS.ProcessEnv} env
 * @param {{ program: string, crate?: string, version: string, locked?: boolean, suits?: (found: string) => boolean }} tool
 */
export function withCargoTool(env, { program, crate = program, version, locked = true, suits = () => true }) {
  const root = join(TOOLS, program);
  const ours = withPath(env, join(root, "bin"));
  const found = [env, ours].find(({ PATH }) => {
    const path = which(program, PATH);
    return path && suits(capture(path, ["--version"]).split(" ")[1] ?? "");
  });
  if (found) return found;
  say(`Installing ${crate} ${version} into ${root}; this takes a few minutes, once`);
  const options = ["--version", version, "--bin", program, "--debug", "--quiet", "--root", root];
  if (locked) options.push("--locked");
  // On this PATH cargo has no reason to warn that the folder is not on it.
  run("cargo", ["install", crate, ...options], { env: ours });
  return ours;
}

/**
 * @param {NodeJS.ProcessEnv} env
 * @param {string} folder
 * @returns {NodeJS.ProcessEnv}
 */
function withPath(env, folder) {
  // Windows spells it Path.
  const { PATH, Path, ...rest } = env;
  return { ...rest, PATH: `${folder}${delimiter}${PATH ?? Path}` };
}
