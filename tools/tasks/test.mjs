import { readdirSync } from "node:fs";
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { PARTS, buildParts } from "../build/index.mjs";
import { doJobs } from "../lib/jobs.mjs";
import { ROOT } from "../lib/paths.mjs";
import { Failure, start } from "../lib/process.mjs";
import { browserPath } from "../toolchain/browser.mjs";
import { clientsBin } from "../toolchain/clients.mjs";
import { codeServer } from "../toolchain/editor.mjs";
import { nodeModules } from "../toolchain/npm.mjs";
import { pythonBin } from "../toolchain/python.mjs";
import { crossEnvironment } from "../toolchain/rust.mjs";
import { valkeyServer } from "../toolchain/valkey.mjs";

const EVERY_PART = Object.keys(PARTS);
const python = () => pythonBin("python");

/**
 * What each folder of tests/ needs: parts of dist/ by name, and tools by the function that gets them. A folder that is
 * not listed gets every part. The slowest come first, so that none is left to run alone at the end.
 * @type {Record<string, (string | (() => unknown))[]>}
 */
const NEEDS = {
  clients: ["cli", "npm", "wasm", clientsBin],
  editor: ["extension", browserPath, codeServer],
  packaging: ["cli", "npm", "wasm", "plugin", browserPath, python, crossEnvironment],
  browser: ["cli", "demo", browserPath],
  readme: [...EVERY_PART, codeServer],
  extension: ["cli", "wasm"],
  agreement: ["cli", "demo", browserPath],
  plugin: ["plugin", "wasm", python, valkeyServer],
  hosts: ["wasm", "plugin"],
  reader: ["wasm"],
};

/**
 * The suites that cargo runs, which need nothing else. `rust` includes `scenarios`.
 * @type {Record<string, string[]>}
 */
const CARGO_SUITES = { rust: ["--workspace"], scenarios: ["--package", "demur-scenarios"] };

/** @param {string[]} asked */
export async function run(asked) {
  const entries = readdirSync(join(ROOT, "tests"), { withFileTypes: true });
  const present = entries
    .filter((entry) => entry.isDirectory() && testFiles(entry.name).length > 0)
    .map(({ name }) => name);
  const folders = [...new Set([...Object.keys(NEEDS).filter((name) => present.includes(name)), ...present])];
  const known = [...Object.keys(CARGO_SUITES), ...folders];
  const unknown = asked.find((name) => !known.includes(name));
  if (unknown) throw new Failure(`there is no suite "${unknown}"; the suites are ${known.join(", ")}`, 2);
  const suites = asked.length > 0 ? asked : ["rust", ...folders];

  // Nothing is built while tests run, since a build replaces the files that they use.
  const inNode = suites.filter((suite) => !CARGO_SUITES[suite]);
  if (inNode.length > 0) await nodeModules();
  await buildParts(inNode.flatMap((suite) => NEEDS[suite] ?? EVERY_PART).filter((need) => typeof need === "string"));
  const jobs = suites.map((suite) => [suite, () => runSuite(suite, suites.length > 1)]);
  await doJobs(Object.fromEntries(jobs), availableParallelism());
}

/**
 * @param {string} suite
 * @param {boolean} together
 */
async function runSuite(suite, together) {
  const crates = CARGO_SUITES[suite];
  if (crates) return start("cargo", ["test", ...crates, "--no-fail-fast", "--quiet"], { together });
  for (const need of NEEDS[suite] ?? []) if (typeof need === "function") await need();
  // One file at a time, so that each suite takes about one core.
  const options = ["--test", "--test-concurrency=1", "--test-reporter=spec"];
  return start(process.execPath, [...options, ...testFiles(suite)], { together });
}

/** @param {string} suite */
function testFiles(suite) {
  const names = readdirSync(join(ROOT, "tests", suite)).filter((name) => name.endsWith(".test.mjs"));
  return names.map((name) => join("tests", suite, name));
}
