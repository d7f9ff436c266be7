import { dirname, join } from "node:path";
import { which } from "../lib/process.mjs";
import { condaProgram } from "./conda.mjs";

/**
 * The command for actionlint, which checks a workflow's shell scripts too where it finds shellcheck.
 * @returns {[string, ...string[]]}
 */
export function actionlint() {
  const own = which("actionlint");
  if (own) return [own];
  const program = condaProgram("actionlint", "actionlint", "brew install actionlint");
  return [program, "-shellcheck", join(dirname(program), "shellcheck")];
}
