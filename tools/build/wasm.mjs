// The npm package `demur-wasm`: detector-wasm/pkg/, and its tarball in dist/.
import { copyFileSync, cpSync, mkdirSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { DIST, ROOT } from "../lib/paths.mjs";
import { Failure, run, say } from "../lib/process.mjs";
import { unlessFresh } from "../lib/stamp.mjs";
import { npm, runPackage } from "../toolchain/npm.mjs";
import { optimise, wasmEnvironment, withWasmPack } from "../toolchain/wasm.mjs";
import { CORE_SOURCES, QUICK } from "./index.mjs";

const CRATE = join(ROOT, "detector-wasm");
const BINDINGS = join(CRATE, "js/bindings");
const PKG = join(CRATE, "pkg");
const TARBALL = join(DIST, "demur-wasm.tgz");

export async function build() {
  const own = ["Cargo.toml", "package.json", "README.md", "src", "js", "types"].map((name) => join(CRATE, name));
  const inputs = [...CORE_SOURCES, ...own, "tools/build/wasm.mjs"];
  await unlessFresh({ name: "wasm", inputs, outputs: [PKG, BINDINGS, TARBALL], variant: String(QUICK) }, async () => {
    rmSync(PKG, { recursive: true, force: true });
    mkdirSync(PKG);
    compile();
    await bundle();
    declare();
    pack();
  });
}

function compile() {
  const env = withWasmPack(wasmEnvironment(["-Ctarget-feature=+simd128"]));
  say("Building the WASM module");
  const profile = QUICK ? ["--dev"] : ["--profile", "wasm-web"];
  const output = ["--target", "web", "--out-dir", BINDINGS, "--out-name", "demur", "--no-pack", "--no-opt"];
  run("wasm-pack", ["--quiet", "build", CRATE, "--mode", "no-install", ...output, ...profile], { env });
  const [built, module] = [join(BINDINGS, "demur_bg.wasm"), join(PKG, "demur.wasm")];
  if (QUICK) copyFileSync(built, module);
  else optimise(env, built, module, ["--enable-simd"]);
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

/** Types for both module systems. Only `demur-wasm/web` gets the loader's, which need the DOM's. */
function declare() {
  const options = ["--noEmit", "false", "--declaration", "--emitDeclarationOnly", "--skipLibCheck"];
  const emitted = join(BINDINGS, "types");
  runPackage("typescript", "tsc", ["-p", join(CRATE, "js"), ...options, "--rootDir", ROOT, "--outDir", emitted]);
  const bindings = readFileSync(join(BINDINGS, "demur.d.ts"), "utf8");
  const loaderStart = bindings.indexOf("export type InitInput");
  if (loaderStart < 0) throw new Failure("wasm-bindgen's types no longer end with the loader's");
  const files = {
    "api.d.ts": readFileSync(join(emitted, "detector-wasm/js/api.d.ts"), "utf8"),
    "web.d.ts":
      'export * from "./api.js";\nexport * from "./loader.js";\nexport { default, default as init } from "./loader.js";\n',
    "bindings/demur.d.ts": `/// <reference lib="esnext.disposable" />\n${bindings.slice(0, loaderStart)}`,
    "loader.d.ts": bindings.slice(loaderStart),
  };
  for (const folder of [PKG, join(PKG, "cjs")]) {
    mkdirSync(join(folder, "bindings"), { recursive: true });
    for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
  }
  writeFileSync(join(PKG, "cjs/package.json"), '{ "type": "commonjs" }\n');
}

function pack() {
  for (const licence of ["LICENSE-MIT", "LICENSE-APACHE"]) cpSync(join(ROOT, licence), join(PKG, licence));
  const packed = npm(["pack", "--silent", "--pack-destination", DIST], { cwd: CRATE, stdio: ["ignore", "pipe", 2] });
  renameSync(join(DIST, String(packed.stdout).trim()), TARBALL);
}
