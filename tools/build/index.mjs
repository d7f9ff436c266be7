import { mkdirSync } from "node:fs";
import { DIST } from "../lib/paths.mjs";
import { Failure, say } from "../lib/process.mjs";
import { nodeModules } from "../toolchain/npm.mjs";

/**
 * Each part is `build/NAME.mjs`, which exports `build`, and is listed with the parts it needs.
 * @type {Record<string, string[]>}
 */
export const PARTS = { cli: [], npm: ["cli"], wasm: [], plugin: [], extension: ["cli", "wasm"], demo: ["wasm"] };

/** These need none of the checkout's npm packages. */
const WITHOUT_NPM = ["cli", "npm", "plugin"];

/** @type {Map<string, Promise<void>>} */
const begun = new Map();

/**
 * Brings parts of `dist/` up to date, side by side, since linking each takes only one core.
 * @param {string[]} [names]
 */
export async function buildParts(names = Object.keys(PARTS)) {
  const unknown = names.find((name) => !Object.hasOwn(PARTS, name));
  if (unknown) throw new Failure(`there is no part "${unknown}"; the parts are ${Object.keys(PARTS).join(", ")}`, 2);
  if (names.some((name) => !WITHOUT_NPM.includes(name))) await nodeModules();
  for (const name of names) if (!begun.has(name)) begun.set(name, buildPart(name));
  await Promise.all(names.map((name) => begun.get(name)));
}

/** @param {string} name */
async function buildPart(name) {
  await buildParts(PARTS[name]);
  // The compiler is quiet, and its first run is long enough to look like a hang.
  say(`Building: ${name}${PARTS[name]?.length === 0 ? " (a first build takes a few minutes)" : ""}`);
  mkdirSync(DIST, { recursive: true });
  /** @type {{ build(): Promise<void> }} */
  const part = await import(`./${name}.mjs`);
  await part.build();
}
