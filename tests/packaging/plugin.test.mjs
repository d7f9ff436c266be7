import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { DIST, ROOT } from "../../tools/lib/paths.mjs";
import { pythonBin } from "../../tools/toolchain/python.mjs";
import { emptyFolder, output, withoutBuild } from "./outside.mjs";

const cwd = emptyFolder();

test("the plugin's one file is all that a host needs", () => {
  cpSync(join(DIST, "demur-extism.wasm"), join(cwd, "demur.wasm"));
  cpSync(join(ROOT, "extism-plugin/examples/python"), cwd, { recursive: true });
  const command = withoutBuild([pythonBin("python"), "agent.py", "--plugin", "demur.wasm"]);
  assert.match(output(command, { cwd, env: { HOME: cwd } }), /^warn .*replace_text/m);
});
