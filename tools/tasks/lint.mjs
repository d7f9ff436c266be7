import { availableParallelism } from "node:os";
import { buildParts } from "../build/index.mjs";
import { doJobs } from "../lib/jobs.mjs";
import { capture, start } from "../lib/process.mjs";
import { actionlint } from "../toolchain/actionlint.mjs";
import { nodeModules, packageCommand } from "../toolchain/npm.mjs";
import { pythonBin } from "../toolchain/python.mjs";
import { run as generate } from "./gen.mjs";

/** @param {string[]} args With `--fix`, what a tool can mend is mended. */
export async function run(args) {
  const fix = args.includes("--fix");
  const [checkOnly, fixing] = fix ? [[], ["--fix"]] : [["--check"], []];
  await nodeModules();
  const clippy = ["clippy", "--quiet", "--workspace", "--all-targets", "--features", "demur-fuzz/targets"];
  const checks = {
    "generated files": () => generate(checkOnly),
    // rustfmt does not find the modules that a macro declares.
    rustfmt: () => check("cargo", ["fmt", "--all", ...checkOnly, "--", ...checkedIn("crates/core/src/rules/*.rs")]),
    tsc: typeCheck,
    "clippy, with the fuzz targets": () => check("cargo", [...clippy, "--", "-D", "warnings"]),
    prettier: () =>
      check(...packageCommand("prettier", "prettier", [fix ? "--write" : "--check", "--log-level=warn", "."])),
    eslint: () => check(...packageCommand("eslint", "eslint", ["--max-warnings=0", ...fixing, "."])),
    async "ruff and mypy"() {
      const files = checkedIn("*.py");
      await check(pythonBin("ruff"), ["format", "--quiet", ...checkOnly, ...files]);
      await check(pythonBin("ruff"), ["check", "--quiet", ...fixing, ...files]);
      await check(pythonBin("mypy"), ["--strict", "--no-error-summary", ...files]);
    },
    actionlint() {
      const [program, ...own] = actionlint();
      return check(program, own);
    },
  };
  // Tools that mend would write over each other.
  await doJobs(checks, fix ? 1 : availableParallelism());
}

async function typeCheck() {
  // The other projects import the package's generated types.
  await buildParts(["wasm"]);
  for (const project of checkedIn("*tsconfig.json")) {
    await check(...packageCommand("typescript", "tsc", ["--project", project]));
  }
}

/**
 * @param {string} program
 * @param {string[]} args
 */
function check(program, args) {
  return start(program, args, { together: true });
}

/** @param {string} pattern */
function checkedIn(pattern) {
  return capture("git", ["ls-files", "--cached", "--others", "--exclude-standard", pattern]).split("\n");
}
