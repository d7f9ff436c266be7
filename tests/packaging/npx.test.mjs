// The program's npm packages, for someone who has Node and no Rust.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import * as fs from "node:fs";
import { join } from "node:path";
import { before, test } from "node:test";
import { DIST, ROOT } from "../../tools/lib/paths.mjs";
import { which } from "../../tools/lib/process.mjs";
import { emptyFolder, output, withoutBuild } from "./outside.mjs";
import { assertHookWarns } from "./smoke.mjs";

const [cwd, home, bin, tarballs] = [emptyFolder(), emptyFolder(), emptyFolder(), emptyFolder()];
const env = { HOME: home, PATH: bin, npm_config_offline: "true" };
const COPY = join(home, ".demur/bin/demur");

/** @param {string[]} command */
const run = (...command) => output(withoutBuild(command), { cwd, env });
const install = () => run("npm", "install", ...fs.readdirSync(tarballs).map((name) => join(tarballs, name)));

/** Runs a line that may fail. @param {string} line */
function attempt(line) {
  const [program = "", ...args] = withoutBuild(["sh", "-ec", line]);
  return spawnSync(program, args, { cwd, env, encoding: "utf8" });
}

before(() => {
  for (const tool of ["node", "npm", "npx", "sh"]) fs.symlinkSync(String(which(tool)), join(bin, tool));
  fs.cpSync(join(DIST, "npm"), tarballs, { recursive: true });
  fs.writeFileSync(join(cwd, "package.json"), "{}");
  install();
});

test("no package has an install script", () => {
  /** @type {{ packages: Record<string, { hasInstallScript?: boolean }> }} */
  const { packages } = JSON.parse(fs.readFileSync(join(cwd, "package-lock.json"), "utf8"));
  const names = ["", "node_modules/demur", `node_modules/demur-${process.platform}-${process.arch}`];
  assert.deepEqual(Object.keys(packages), names);
  assert.ok(Object.values(packages).every(({ hasInstallScript }) => !hasInstallScript));
});

test("npx audits a log, and exits with the program's own code", () => {
  fs.copyFileSync(join(ROOT, "samples/session.jsonl"), join(cwd, "my run.jsonl"));
  assert.match(run("npx", "demur", "audit", "my run.jsonl"), /unverified-agreement/);
  assert.equal(attempt("npx demur audit 'my run.jsonl' --fail-on warn").status, 1);
});

test("a hook that npx installed works without node_modules or Node, until npx takes it away", () => {
  run("npx", "demur", "install", "claude");
  fs.rmSync(join(cwd, "node_modules"), { recursive: true });
  assertHookWarns(home, withoutBuild);

  install();
  run("npx", "demur", "uninstall", "claude");
  assert.deepEqual([COPY, join(home, ".claude/settings.json")].filter(fs.existsSync), []);
});

test("without its platform's package, the launcher says so", () => {
  fs.rmSync(join(cwd, `node_modules/demur-${process.platform}-${process.arch}`), { recursive: true });
  const { status, stderr } = attempt("node_modules/.bin/demur audit");
  assert.match(stderr, /the package demur-\w+-\w+, which holds the program, is not installed/);
  assert.equal(status, 2);
});
