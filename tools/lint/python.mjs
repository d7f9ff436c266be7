import { capture, run } from "../lib/process.mjs";
import { pythonBin } from "../toolchain/python.mjs";

/** @param {boolean} fix */
export function check(fix) {
  const files = capture("git", ["ls-files", "--cached", "--others", "--exclude-standard", "*.py"]).split("\n");
  run(pythonBin("ruff"), ["format", "--quiet", ...(fix ? [] : ["--check"]), ...files]);
  run(pythonBin("ruff"), ["check", "--quiet", ...(fix ? ["--fix"] : []), ...files]);
  run(pythonBin("mypy"), ["--strict", "--no-error-summary", ...files]);
}
