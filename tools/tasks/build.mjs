import { readdirSync } from "node:fs";
import { buildParts } from "../build/index.mjs";
import { DIST } from "../lib/paths.mjs";

/** @param {string[]} parts */
export async function run(parts) {
  await buildParts(parts.length > 0 ? parts : undefined);
  for (const name of readdirSync(DIST)) console.log(`dist/${name}`);
}
