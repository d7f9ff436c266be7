// The WASM toolchain. What the user already has comes first, then conda-forge, then each tool's ordinary route.
import { existsSync, readFileSync } from "node:fs";
import { homedir } from "node:os";
import { delimiter, join } from "node:path";
import { ROOT, TOOLS } from "../lib/paths.mjs";
import { Failure, capture, run, say, which } from "../lib/process.mjs";
import { CONDA_RUST, condaEnvironment } from "./conda.mjs";
import { npm } from "./npm.mjs";

export const WASM_TARGET = "wasm32-unknown-unknown";

const CONDA_PACKAGES = [`rust=${CONDA_RUST}`, `rust-std-${WASM_TARGET}=${CONDA_RUST}`, "wasm-pack", "binaryen"];

/** What Rust's WASM target emits. wasm-opt cannot read the list from a stripped module. */
const FEATURES = [
  "bulk-memory",
  "nontrapping-float-to-int",
  "sign-ext",
  "reference-types",
  "multivalue",
  "mutable-globals",
];

/**
 * An environment in which cargo builds for WASM.
 * @param {string[]} [rustFlags]
 * @returns {NodeJS.ProcessEnv}
 */
export function wasmEnvironment(rustFlags = []) {
  if (!which("cargo")) throw new Failure("cargo is missing. Install Rust: https://rustup.rs");
  // Keeps the builder's folder names out of the module.
  const remap = `--remap-path-prefix=${process.env.CARGO_HOME ?? join(homedir(), ".cargo")}=`;
  // Data lies above the stack, and addresses below 1 MiB take a byte less to write.
  const stack = "-Clink-arg=-zstack-size=786432";
  const env = { ...process.env, CARGO_ENCODED_RUSTFLAGS: [remap, stack, ...rustFlags].join("\x1f") };
  if (existsSync(capture("rustc", ["--print", "target-libdir", "--target", WASM_TARGET]))) return env;
  const conda = condaEnvironment("rust", CONDA_PACKAGES);
  if (conda) return withPath(env, conda);
  if (!which("rustup")) throw new Failure(`Rust's WASM target is missing. Run: rustup target add ${WASM_TARGET}`);
  say(`Installing Rust's ${WASM_TARGET} target`);
  run("rustup", ["target", "add", WASM_TARGET]);
  return env;
}

/**
 * Adds wasm-pack, and the wasm-bindgen program in the crate's exact version.
 * @param {NodeJS.ProcessEnv} env
 */
export function withWasmPack(env) {
  const manifest = readFileSync(join(ROOT, "detector-wasm/Cargo.toml"), "utf8");
  const version = String(/^wasm-bindgen = "=(.+)"/m.exec(manifest)?.[1]);
  const withBindgen = cargoTool(env, "wasm-bindgen", "wasm-bindgen-cli", version, (found) => found === version);
  // Custom profiles came with 0.14.
  return cargoTool(withBindgen, "wasm-pack", "wasm-pack", "0.14.0", (found) => !/^0\.(\d|1[0-3])\./.test(found));
}

/**
 * Shrinks a module with wasm-opt.
 * @param {NodeJS.ProcessEnv} env
 * @param {string} input
 * @param {string} output
 * @param {string[]} [flags]
 */
export function optimise(env, input, output, flags = []) {
  const args = [
    "-Os",
    "--reorder-functions",
    "--strip-producers",
    ...FEATURES.map((feature) => `--enable-${feature}`),
    ...flags,
    input,
    "-o",
    output,
  ];
  const own = which("wasm-opt", env.PATH);
  if (own) return void run(own, args, { env });
  const prefix = join(TOOLS, "binaryen");
  const script = join(prefix, "node_modules/binaryen/bin/wasm-opt");
  if (!existsSync(script)) {
    say(`Installing binaryen into ${prefix}`);
    npm(["install", "--prefix", prefix, "binaryen@121"]);
  }
  run(process.execPath, [script, ...args]);
}

/**
 * @param {NodeJS.ProcessEnv} env
 * @param {string} program
 * @param {string} crate
 * @param {string} version What to install if none suits.
 * @param {(version: string) => boolean} suits
 */
function cargoTool(env, program, crate, version, suits) {
  const root = join(TOOLS, program);
  const ours = withPath(env, join(root, "bin"));
  const found = [env, ours].find(({ PATH }) => {
    const path = which(program, PATH);
    return path && suits(capture(path, ["--version"]).split(" ")[1] ?? "");
  });
  if (found) return found;
  say(`Installing ${crate} ${version} into ${root}; this takes a few minutes, once`);
  run("cargo", ["install", crate, "--version", version, "--bin", program, "--debug", "--quiet", "--root", root], {
    env,
  });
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
