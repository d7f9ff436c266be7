import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { ROOT } from "../../tools/lib/paths.mjs";
import { pythonBin } from "../../tools/toolchain/python.mjs";
import { MODULE } from "./host.mjs";
import { scratch } from "./scratch.mjs";

const GUIDE = readFileSync(join(ROOT, "docs/guide.md"), "utf8");
const PAGE = readFileSync(join(ROOT, "docs/embedding.md"), "utf8");

test("each program on embedding runs, and warns", (t) => {
  const blocks = [...(GUIDE.split("## Embed it")[1] + PAGE).matchAll(/^```(\w+)\n([^]*?)^```/gm)];
  assert.deepEqual(
    blocks.map(([, language]) => language),
    ["js", "python", "js"],
  );
  for (const [, language, input] of blocks) {
    const [program, argument] =
      language === "js" ? [process.execPath, "--input-type=module"] : [pythonBin("python"), "-"];
    const printed = execFileSync(program, [argument], { cwd: ROOT, env: scratch(t).env, input, encoding: "utf8" });
    assert.match(printed, /^warn \[demur\]/m);
  }
});

test("the page lists every export", () => {
  const exported = WebAssembly.Module.exports(MODULE).filter(({ kind }) => kind === "function");
  const listed = [...(PAGE.split("## The contract")[1]?.split("| Key")[0] ?? "").matchAll(/^\| `(\w+)` \|/gm)];
  assert.deepEqual(listed.map(([, name]) => name).sort(), exported.map(({ name }) => name).sort());
});
