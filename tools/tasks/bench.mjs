// Each file in bench/rows/ exports `measure`, which gives rows of the table.
import { readdirSync } from "node:fs";
import { cpus } from "node:os";
import { join } from "node:path";
import { QUICK, buildParts } from "../build/index.mjs";
import { ROOT } from "../lib/paths.mjs";
import { Failure, say } from "../lib/process.mjs";

/** @param {string[]} asked */
export async function run(asked) {
  if (QUICK) throw new Failure("unset DEMUR_QUICK: an unoptimised build says nothing about speed", 2);
  const files = readdirSync(join(ROOT, "tools/bench/rows")).filter((name) => name.endsWith(".mjs"));
  const known = files.map((name) => name.replace(/\.mjs$/, ""));
  const unknown = asked.find((name) => !known.includes(name));
  if (unknown) throw new Failure(`there is no row "${unknown}"; the rows are ${known.join(", ")}`, 2);
  await buildParts(["cli", "wasm", "plugin"]);

  /** @type {import("../bench/measure.mjs").Row[]} */
  const rows = [];
  for (const name of asked.length > 0 ? asked : known) {
    say(`Measuring: ${name}`);
    const { measure } = await import(`../bench/rows/${name}.mjs`);
    rows.push(...(await measure()));
  }
  console.log(`${cpus().length} × ${cpus()[0]?.model}, ${process.platform}\n`);
  console.log("| What | Against | Measured | Target |\n|---|---|---|---|");
  for (const { what, against, value, target, met } of rows) {
    console.log(`| ${what} | ${against} | ${value} | ${target}${met ? "" : ": **missed**"} |`);
  }
}
