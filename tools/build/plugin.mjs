import { copyFileSync } from "node:fs";
import { join } from "node:path";
import { DIST, TARGET } from "../lib/paths.mjs";
import { run, say } from "../lib/process.mjs";
import { unlessFresh } from "../lib/stamp.mjs";
import { WASM_TARGET, optimise, wasmEnvironment } from "../toolchain/wasm.mjs";
import { CORE_SOURCES, QUICK } from "./index.mjs";

export async function build() {
  const output = join(DIST, "demur-extism.wasm");
  const inputs = [...CORE_SOURCES, "extism-plugin/Cargo.toml", "extism-plugin/src", "tools/build/plugin.mjs"];
  await unlessFresh({ name: "plugin", inputs, outputs: [output], variant: String(QUICK) }, () => {
    const env = wasmEnvironment();
    say("Building dist/demur-extism.wasm");
    const profile = QUICK ? "dev" : "wasm";
    run("cargo", ["build", "--quiet", "--package", "demur-extism", "--target", WASM_TARGET, "--profile", profile], {
      env,
    });
    const built = join(TARGET, WASM_TARGET, QUICK ? "debug" : profile, "demur_extism.wasm");
    if (QUICK) copyFileSync(built, output);
    else optimise(env, built, output);
  });
}
