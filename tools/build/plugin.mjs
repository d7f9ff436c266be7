import { join } from "node:path";
import { DIST } from "../lib/paths.mjs";
import { unlessFresh } from "../lib/stamp.mjs";
import { compile, optimise } from "./module.mjs";

export async function build() {
  const [compiled, output] = [await compile("demur-extism"), join(DIST, "demur-extism.wasm")];
  const inputs = [compiled, "tools/build/module.mjs"];
  await unlessFresh({ name: "plugin", inputs, outputs: [output] }, () => optimise(compiled, output));
}
