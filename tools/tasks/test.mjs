import { readdirSync } from "node:fs";
import { join } from "node:path";
import { buildParts } from "../build/index.mjs";
import { ROOT } from "../lib/paths.mjs";
import { Failure, run as runProgram, say } from "../lib/process.mjs";

/** @param {string[]} asked */
export async function run(asked) {
  const folders = readdirSync(join(ROOT, "tests"), { withFileTypes: true }).filter((entry) => entry.isDirectory());
  const known = ["rust", ...folders.map(({ name }) => name).filter((name) => testFiles(name).length > 0)];
  const unknown = asked.find((name) => !known.includes(name));
  if (unknown) throw new Failure(`there is no suite "${unknown}"; the suites are ${known.join(", ")}`, 2);
  const suites = asked.length > 0 ? asked : known;
  if (suites.some((suite) => suite !== "rust")) await buildParts();

  // Every suite runs even after one fails, so that one run shows all that is wrong.
  const failed = suites.filter((suite) => !passes(suite));
  if (failed.length > 0) throw new Failure(`these suites failed: ${failed.join(", ")}`);
  say(`These suites passed: ${suites.join(", ")}`);
}

/** @param {string} suite */
function passes(suite) {
  say(`Testing: ${suite}`);
  try {
    if (suite === "rust")
      runProgram("cargo", ["test", "--workspace", "--no-fail-fast", "--quiet"], { stdio: "inherit" });
    else {
      // One file at a time: editors, browsers and agent clients each want the whole machine.
      const options = ["--test", "--test-concurrency=1", "--test-reporter=spec"];
      runProgram(process.execPath, [...options, ...testFiles(suite)], { stdio: "inherit" });
    }
    return true;
  } catch (error) {
    if (error instanceof Failure) return false;
    throw error;
  }
}

/** @param {string} suite */
function testFiles(suite) {
  const names = readdirSync(join(ROOT, "tests", suite)).filter((name) => name.endsWith(".test.mjs"));
  return names.map((name) => join("tests", suite, name));
}
