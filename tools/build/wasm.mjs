// The npm package `demur-wasm`: detector-wasm/pkg/, and its tarball in dist/.
import { cpSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { DIST, ROOT } from "../lib/paths.mjs";
import { run } from "../lib/process.mjs";
import { unlessFresh } from "../lib/stamp.mjs";
import { npm, packageCommand } from "../toolchain/npm.mjs";
import { wasmPackEnvironment } from "../toolchain/wasm.mjs";
import { QUICK } from "./mode.mjs";
import { CARGO_FLAGS, compile, optimise } from "./module.mjs";
import { LICENCES } from "./release.mjs";

const CRATE = join(ROOT, "detector-wasm");
const BINDINGS = join(CRATE, "js/bindings");
const PKG = join(CRATE, "pkg");
const TARBALL = join(DIST, "demur-wasm.tgz");

/** The types of `demur-wasm/web`. Only these include the loader's types, which depend on the DOM's. */
const WEB_TYPES = `export * from "./api.js";
export { default, default as init, initSync } from "./loader.js";
export type { InitInput, InitOutput, SyncInitInput } from "./loader.js";
`;

export async function build() {
  const env = wasmPackEnvironment();
  const compiled = await compile("demur-wasm");
  const own = ["Cargo.toml", "package.json", "README.md", "js"].map((name) => join(CRATE, name));
  const inputs = [compiled, ...own, "crates/core/schema", "tools/build/wasm.mjs", "tools/build/module.mjs"];
  await unlessFresh({ name: "wasm", inputs, outputs: [PKG, BINDINGS, TARBALL] }, async () => {
    rmSync(PKG, { recursive: true, force: true });
    mkdirSync(PKG);
    bind(env);
    await bundle();
    declare(env, compiled);
    pack();
  });
}

/** @param {NodeJS.ProcessEnv} env */
function bind(env) {
  const profile = QUICK ? ["--dev"] : ["--profile", "wasm"];
  const output = ["--target", "web", "--out-dir", BINDINGS, "--out-name", "demur", "--no-pack", "--no-opt"];
  const args = ["--quiet", "build", CRATE, "--mode", "no-install", ...output, ...profile, "--", ...CARGO_FLAGS];
  run("wasm-pack", args, { env });
  optimise(join(BINDINGS, "demur_bg.wasm"), join(PKG, "demur.wasm"));
}

async function bundle() {
  const esbuild = await import("esbuild");
  /** @param {string[]} names */
  const entries = (names) => ({ entryPoints: names.map((name) => join(CRATE, "js", `${name}.ts`)), outdir: PKG });
  const shared = { bundle: true, external: ["node:*"], target: "es2022", absWorkingDir: CRATE };
  await esbuild.build({ ...shared, ...entries(["web", "node", "browser"]), format: "esm" });
  await esbuild.build({
    ...shared,
    ...entries(["web", "node"]),
    format: "cjs",
    platform: "node",
    outExtension: { ".js": ".cjs" },
    define: { "import.meta.url": "moduleUrl" },
    banner: { js: '"use strict";\nconst moduleUrl = require("node:url").pathToFileURL(__filename);' },
  });
}

/**
 * Writes the types, for both module systems.
 * @param {NodeJS.ProcessEnv} env
 * @param {string} compiled
 */
function declare(env, compiled) {
  const emitted = join(BINDINGS, "types");
  rmSync(emitted, { recursive: true, force: true });
  const options = [
    "--noEmit",
    "false",
    "--declaration",
    "--emitDeclarationOnly",
    "--rootDir",
    ROOT,
    "--outDir",
    emitted,
  ];
  run(...packageCommand("typescript", "tsc", ["--project", join(CRATE, "js"), ...options]));
  // For a bundler, wasm-bindgen declares the same API with no loader.
  run("wasm-bindgen", [compiled, "--target", "bundler", "--out-dir", emitted, "--out-name", "demur"], { env });
  const api = `/// <reference lib="esnext.disposable" />\n${readFileSync(join(emitted, "demur.d.ts"), "utf8")}`;
  for (const folder of [PKG, join(PKG, "cjs")]) {
    cpSync(join(emitted, "detector-wasm/js"), folder, { recursive: true });
    cpSync(join(BINDINGS, "demur.d.ts"), join(folder, "loader.d.ts"));
    mkdirSync(join(folder, "bindings"), { recursive: true });
    writeFileSync(join(folder, "bindings/demur.d.ts"), api);
    writeFileSync(join(folder, "web.d.ts"), WEB_TYPES);
  }
  writeFileSync(join(PKG, "cjs/package.json"), '{ "type": "commonjs" }\n');
}

function pack() {
  for (const licence of LICENCES) cpSync(join(ROOT, licence), join(PKG, licence));
  const packed = npm(["pack", "--silent", "--pack-destination", DIST], { cwd: CRATE, stdio: ["ignore", "pipe", 2] });
  renameSync(join(DIST, String(packed.stdout).trim()), TARBALL);
}
