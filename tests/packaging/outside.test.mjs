import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { DIST, TARGET } from "../../tools/lib/paths.mjs";
import { emptyFolder, output, withoutBuild } from "./outside.mjs";

const cwd = emptyFolder();

test("the other tests' commands really cannot read target/ or dist/", () => {
  for (const file of [join(DIST, "demur-extism.wasm"), join(TARGET, "stamps/plugin")]) {
    assert.ok(existsSync(file));
    const read = [process.execPath, "-e", "require('fs').readFileSync(process.argv[1])", file];
    assert.throws(() => output(withoutBuild(read), { cwd }), /ENOENT|EPERM/);
  }
});
