// Seeds a target's corpus from the tests' fixtures, then fuzzes it.
import { copyFileSync, mkdirSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { join, parse } from "node:path";
import { ROOT } from "../lib/paths.mjs";
import { Failure, run as runProgram } from "../lib/process.mjs";
import { withCargoTool } from "../toolchain/rust.mjs";

const FUZZ = join(ROOT, "tools/fuzz");

/**
 * Each line of these files is a seed.
 * @type {Record<string, string[]>}
 */
const SEED_LINES = {
  shell: ["tools/fuzz/seeds/shell.txt", "crates/calls/tests/calls/commands.txt"],
  text: ["tools/fuzz/seeds/text.txt"],
  state: ["tools/fuzz/seeds/state.txt"],
};

/**
 * So is each file in this folder whose path matches.
 * @type {Record<string, [string, RegExp]>}
 */
const SEED_FILES = {
  cues: ["crates/language/languages", /^(?!en\.)/],
  state: ["tests/fixtures", /^formats.cursor-v/],
  log: ["tests/fixtures", /^(logs.|formats.(events|hook-log)).*\.jsonl?$/],
};

/** @param {string[]} args */
export function run([name = "", seconds = "600", ...extra]) {
  const [target = "", client] = name.split(":");
  const known = readdirSync(join(FUZZ, "targets")).map((name) => parse(name).name);
  if (!known.includes(target)) throw new Failure(`name a target: ${known.join(", ")}`, 2);
  if (!/^[1-9]\d*$/.test(seconds) || extra.length > 0)
    throw new Failure("after the target, give a number of seconds", 2);
  const corpus = join(FUZZ, "corpus", name.replace(/\W/g, "-"));
  seed(target, corpus);
  const env = {
    ...withCargoTool(process.env, { program: "cargo-fuzz", version: "0.13.2" }),
    DEMUR_FUZZ_CLIENT: client,
    // The fuzzed crates have no unsafe code, so no sanitizer is needed, and stable Rust will do.
    RUSTC_BOOTSTRAP: "1",
    CARGO_PROFILE_RELEASE_LTO: "off",
    CARGO_PROFILE_RELEASE_STRIP: "none",
  };
  const build = ["--fuzz-dir", FUZZ, "--features", "targets", "--sanitizer", "none", "--debug-assertions", "--release"];
  const limits = [`-max_total_time=${seconds}`, "-timeout=20", "-print_final_stats=1"];
  runProgram("cargo-fuzz", ["run", ...build, target, corpus, "--", ...limits], {
    env,
    cwd: join(ROOT, "cli"),
    stdio: "inherit",
  });
}

/**
 * @param {string} target
 * @param {string} corpus
 */
function seed(target, corpus) {
  mkdirSync(corpus, { recursive: true });
  const lines = (SEED_LINES[target] ?? []).flatMap((file) => readFileSync(join(ROOT, file), "utf8").split("\n"));
  lines.forEach((line, index) => writeFileSync(join(corpus, `seed-${index}`), line));
  const [folder, pattern] = SEED_FILES[target] ?? [];
  if (!folder || !pattern) return;
  for (const path of readdirSync(join(ROOT, folder), { recursive: true, encoding: "utf8" })) {
    if (pattern.test(path)) copyFileSync(join(ROOT, folder, path), join(corpus, path.replace(/\W/g, "-")));
  }
}
