// The built plugin in Extism's JavaScript SDK.

import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import createPlugin from "@extism/extism";
import { DIST } from "../../tools/lib/paths.mjs";

export const PLUGIN = join(DIST, "demur-extism.wasm");
if (!existsSync(PLUGIN)) throw new Error(`${PLUGIN} is missing. Run: ./x build plugin`);

export const MODULE = new WebAssembly.Module(readFileSync(PLUGIN));

/**
 * @param {object} [options]
 * @param {Record<string, string>} [options.manifest] The manifest's config.
 * @param {Map<string, string>} [options.vars] Stands in for the SDK's own vars, which a test cannot reach.
 */
export async function load({ manifest = {}, vars } = {}) {
  const functions = { "extism:host/env": vars ? varFunctions(vars) : {} };
  const plugin = await createPlugin({ wasm: [{ module: MODULE }] }, { config: manifest, functions });
  /** @param {string} name @param {string | Uint8Array} [input] */
  const raw = async (name, input) => (await plugin.call(name, input))?.json();
  return {
    raw,
    /** @param {string} name @param {unknown} [input] */
    call: (name, input) => raw(name, JSON.stringify(input)),
    memoryBytes: async () =>
      /** @type {WebAssembly.Memory} */ ((await plugin.getInstance()).exports.memory).buffer.byteLength,
  };
}

/** @param {Map<string, string>} vars */
function varFunctions(vars) {
  /** @typedef {import("@extism/extism").CallContext} Context */
  /** @param {Context} context @param {bigint} address */
  const text = (context, address) => context.read(address)?.text() ?? "";
  return {
    /** @param {Context} context @param {bigint} name */
    var_get(context, name) {
      const value = vars.get(text(context, name));
      return value === undefined ? 0n : context.store(value);
    },
    /** @param {Context} context @param {bigint} name @param {bigint} value */
    var_set(context, name, value) {
      if (value === 0n) vars.delete(text(context, name));
      else vars.set(text(context, name), text(context, value));
    },
  };
}

/** An edit to a file of its own. @param {string} session @param {number} [file] */
export function edit(session, file = 0) {
  return { type: "tool", session, name: "Edit", input: { file_path: `src/file${file}.rs` }, ok: true };
}
