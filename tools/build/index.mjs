import { mkdirSync } from "node:fs";
import { DIST } from "../lib/paths.mjs";
import { Failure } from "../lib/process.mjs";
import { nodeModules } from "../toolchain/npm.mjs";

/**
 * Each part is `build/NAME.mjs`, which exports `build`, and is listed with the parts it needs.
 * @type {Record<string, string[]>}
 */
const PARTS = { cli: [], wasm: [], plugin: [], extension: ["cli", "wasm"], demo: ["wasm"] };

/** `DEMUR_QUICK=1` builds without optimising, for a faster edit loop. */
export const QUICK = process.env.DEMUR_QUICK === "1";

/** What every Rust artefact is built from. */
export const CORE_SOURCES = ["Cargo.toml", "Cargo.lock", "crates", "tools/toolchain/wasm.mjs"];

/**
 * Brings parts of `dist/` up to date, all of them by default.
 * @param {string[]} [names]
 */
export async function buildParts(names = Object.keys(PARTS)) {
  const unknown = names.find((name) => !Object.hasOwn(PARTS, name));
  if (unknown) throw new Failure(`there is no part "${unknown}"; the parts are ${Object.keys(PARTS).join(", ")}`, 2);
  await nodeModules();
  mkdirSync(DIST, { recursive: true });
  for (const name of new Set(names.flatMap((name) => [...(PARTS[name] ?? []), name]))) {
    /** @type {{ build(): Promise<void> }} */
    const part = await import(`./${name}.mjs`);
    await part.build();
  }
}
