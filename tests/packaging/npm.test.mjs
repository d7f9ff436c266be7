import assert from "node:assert/strict";
import { cpSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { before, test } from "node:test";
import { DIST, ROOT } from "../../tools/lib/paths.mjs";
import { serve } from "../../tools/tasks/demo.mjs";
import { launchBrowser } from "../../tools/toolchain/browser.mjs";
import { emptyFolder, output, withoutBuild } from "./outside.mjs";

const cwd = emptyFolder();
const TARBALL = "demur-wasm.tgz";
/** What each program in consumer/ prints. */
const EXPECTED = "warn compliance-run";

/** @param {string[]} command */
const run = (...command) => output(withoutBuild(command), { cwd, env: { PATH: process.env.PATH, HOME: cwd } }).trim();
/** One of the checkout's tools. @param {string} name */
const tool = (name) => join(ROOT, "node_modules/.bin", name);

before(() => {
  cpSync(join(DIST, TARBALL), join(cwd, TARBALL));
  writeFileSync(join(cwd, "package.json"), "{}");
  run("npm", "install", "--offline", "--no-audit", `./${TARBALL}`);
  cpSync(join(ROOT, "tests/packaging/consumer"), cwd, { recursive: true });
});

test("the package works from an ES module, with no set-up call", () => {
  assert.equal(run(process.execPath, "module.mjs"), EXPECTED);
});

test("it works from CommonJS, with no set-up call", () => {
  assert.equal(run(process.execPath, "common.cjs"), EXPECTED);
});

test("it works from strict TypeScript, in both module systems and for a bundler", () => {
  cpSync(join(cwd, "typed.mts"), join(cwd, "typed.cts"));
  const strict = [tool("tsc"), "--strict", "--target", "es2022"];
  run(...strict, "--module", "nodenext", "--outDir", "compiled", "typed.mts", "typed.cts");
  run(...strict, "--module", "preserve", "--noEmit", "typed.mts");
  for (const file of ["typed.mjs", "typed.cjs"]) assert.equal(run(process.execPath, join("compiled", file)), EXPECTED);
});

test("a Vite build of it works in a browser", async (t) => {
  run(tool("vite"), "build", "--outDir", "site");
  const site = await serve(join(cwd, "site"));
  t.after(site.close);
  const browser = await launchBrowser();
  t.after(() => browser.close());

  const page = await browser.newPage();
  const printed = page.waitForEvent("console", (message) => message.type() === "log");
  await page.goto(site.url);
  assert.equal((await printed).text(), EXPECTED);
});

test("it passes publint", () => {
  run(tool("publint"), "run", TARBALL, "--strict");
});

test("it passes attw", () => {
  // The binary is exported for loaders, and has no types.
  run(tool("attw"), TARBALL, "--no-definitely-typed", "--exclude-entrypoints", "demur.wasm");
});
