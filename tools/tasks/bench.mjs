// Each file in bench/rows/ exports `measure`, which gives rows of the table.
import { existsSync, readdirSync } from "node:fs";
import { cpus } from "node:os";
import { join, resolve } from "node:path";
import { parseArgs } from "node:util";
import { COMPARISONS } from "../bench/compare.mjs";
import { buildParts } from "../build/index.mjs";
import { QUICK } from "../build/mode.mjs";
import { DIST, EXE, ROOT } from "../lib/paths.mjs";
import { Failure, say } from "../lib/process.mjs";

/** @param {string[]} args */
export async function run(args) {
  if (QUICK) throw new Failure("unset DEMUR_QUICK: an unoptimised build says nothing about speed", 2);
  const { values, positionals: asked } = parse(args);
  const measures = values.against ? comparisons(values.against, values.logs) : ownRows();
  const known = Object.keys(measures);
  const unknown = asked.find((name) => !known.includes(name));
  if (unknown) throw new Failure(`there is no row "${unknown}"; the rows are ${known.join(", ")}`, 2);
  if (values.logs && !values.against) throw new Failure("--logs goes with --against", 2);
  await buildParts(values.against ? ["cli", "plugin"] : ["cli", "wasm", "plugin"]);

  /** @type {import("../bench/measure.mjs").Row[]} */
  const rows = [];
  for (const [name, measure] of Object.entries(measures)) {
    if (asked.length > 0 && !asked.includes(name)) continue;
    say(`Measuring: ${name}`);
    rows.push(...(await measure()));
  }
  console.log(`${cpus().length} × ${cpus()[0]?.model}, ${process.platform}\n`);
  console.log("| What | Against | Measured | Target |\n|---|---|---|---|");
  for (const { what, against, value, target, met } of rows) {
    console.log(`| ${what} | ${against} | ${value} | ${target}${met ? "" : ": **missed**"} |`);
  }
}

/** @param {string[]} args */
function parse(args) {
  try {
    return parseArgs({
      args,
      options: { against: { type: "string" }, logs: { type: "string" } },
      allowPositionals: true,
    });
  } catch (error) {
    throw new Failure(error instanceof Error ? error.message : String(error), 2);
  }
}

function ownRows() {
  const files = readdirSync(join(ROOT, "tools/bench/rows")).filter((name) => name.endsWith(".mjs"));
  return Object.fromEntries(
    files.map((file) => [file.replace(/\.mjs$/, ""), async () => (await import(`../bench/rows/${file}`)).measure()]),
  );
}

/**
 * @param {string} other Another build's `dist` folder.
 * @param {string} [logs]
 */
function comparisons(other, logs) {
  const needed = [join(other, `demur${EXE}`), join(other, "demur-extism.wasm"), ...(logs ? [logs] : [])];
  const absent = needed.find((path) => !existsSync(path));
  if (absent) throw new Failure(`${absent} does not exist`, 2);
  const builds = { ours: DIST, theirs: resolve(other), logs: logs && resolve(logs) };
  return Object.fromEntries(Object.entries(COMPARISONS).map(([name, compare]) => [name, () => compare(builds)]));
}
