import { existsSync } from "node:fs";
import { join } from "node:path";
import { EXE, TOOLS } from "../lib/paths.mjs";
import { Failure, run, say, which } from "../lib/process.mjs";
import { condaEnvironment } from "./conda.mjs";

const MODULE = "github.com/rhysd/actionlint/cmd/actionlint@v1.7.12";

/**
 * The command for actionlint, which checks a workflow's shell scripts too where it finds shellcheck.
 * @returns {[string, ...string[]]}
 */
export function actionlint() {
  const own = which("actionlint");
  if (own) return [own];
  const conda = condaEnvironment("actionlint", ["actionlint", "shellcheck"]);
  return conda ? [join(conda, "actionlint"), "-shellcheck", join(conda, "shellcheck")] : [fromSource()];
}

function fromSource() {
  const folder = join(TOOLS, "go-bin");
  const program = join(folder, `actionlint${EXE}`);
  if (existsSync(program)) return program;
  if (!which("go")) throw new Failure(`actionlint is missing. Run: brew install actionlint, or: go install ${MODULE}`);
  say(`Installing actionlint into ${folder}`);
  run("go", ["install", MODULE], { env: { ...process.env, GOBIN: folder } });
  return program;
}
