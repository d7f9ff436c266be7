import { buildParts } from "../build/index.mjs";
import { Failure, run as runProgram } from "../lib/process.mjs";
import { nodeModules } from "../toolchain/npm.mjs";
import { pythonBin } from "../toolchain/python.mjs";
import { valkeyServer } from "../toolchain/valkey.mjs";

const FOLDER = "extism-plugin/examples";
/** Extism's SDK loads Node's experimental WASI module, though the plugin does not use it. */
const NODE = /** @type {const} */ ([process.execPath, "--no-warnings"]);

/**
 * Each example's program and arguments, run from the checkout's root. Asking for them installs what is missing.
 * @type {Record<"minimal" | "python" | "valkey", () => [string, ...string[]]>}
 */
export const EXAMPLES = {
  minimal: () => [...NODE, `${FOLDER}/minimal/host.mjs`],
  python: () => [pythonBin("python"), `${FOLDER}/python/agent.py`],
  valkey: () => [...NODE, `${FOLDER}/valkey/main.mjs`, "dist/demur-extism.wasm", valkeyServer()],
};

/** @param {string[]} args The example's name, then its own arguments. */
export async function run([name, ...args]) {
  const command = Object.entries(EXAMPLES).find(([known]) => known === name)?.[1];
  if (!command) throw new Failure(`name an example: ${Object.keys(EXAMPLES).join(", ")}`, 2);
  await nodeModules();
  await buildParts(["plugin"]);
  const [program, ...own] = command();
  runProgram(program, [...own, ...args], { stdio: "inherit" });
}
