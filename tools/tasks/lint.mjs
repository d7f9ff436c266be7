import { buildParts } from "../build/index.mjs";
import { Failure, capture, run as runProgram, say } from "../lib/process.mjs";
import { check as checkPython } from "../lint/python.mjs";
import { check as checkWorkflows } from "../lint/workflows.mjs";
import { nodeModules, runPackage } from "../toolchain/npm.mjs";
import { run as generate } from "./gen.mjs";

/** @param {string[]} args With `--fix`, what a tool can mend is mended. */
export async function run(args) {
  const fix = args.includes("--fix");
  await nodeModules();
  /** @type {Record<string, () => unknown>} */
  const checks = {
    "generated files": () => generate(fix ? [] : ["--check"]),
    rustfmt: () => runProgram("cargo", ["fmt", "--all", ...(fix ? [] : ["--check"])]),
    "rustfmt, for the fuzz targets": () =>
      runProgram("cargo", ["fmt", "--manifest-path", "tools/fuzz/Cargo.toml", ...(fix ? [] : ["--check"])]),
    clippy: () => runProgram("cargo", ["clippy", "--quiet", "--workspace", "--all-targets", "--", "-D", "warnings"]),
    prettier: () => runPackage("prettier", "prettier", [fix ? "--write" : "--check", "--log-level=warn", "."]),
    eslint: () => runPackage("eslint", "eslint", ["--max-warnings=0", ...(fix ? ["--fix"] : []), "."]),
    tsc: typeCheck,
    "ruff and mypy": () => checkPython(fix),
    actionlint: checkWorkflows,
  };
  const failed = [];
  for (const [name, check] of Object.entries(checks)) {
    say(`Checking: ${name}`);
    try {
      await check();
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      console.error(error.message);
      failed.push(name);
    }
  }
  if (failed.length > 0) throw new Failure(`these checks failed: ${failed.join(", ")}`);
}

async function typeCheck() {
  // The other projects import the package's generated types.
  await buildParts(["wasm"]);
  const projects = capture("git", ["ls-files", "--cached", "--others", "--exclude-standard", "*tsconfig.json"]);
  for (const project of projects.split("\n")) runPackage("typescript", "tsc", ["--project", project]);
}
