// The example plugin in the real OpenCode, installed as its README says.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";

import { DIST, ROOT } from "../../tools/lib/paths.mjs";
import { run } from "../../tools/lib/process.mjs";
import { systemProgram } from "../../tools/toolchain/system.mjs";
import { createSandbox, runTurn, slide } from "./harness/index.mjs";
import { BRIEFING, CAVE_IN, assertReadOnly, checkStory, count, playStory } from "./story.mjs";

const EXAMPLE = path.join(ROOT, "extism-plugin/examples/opencode");

/** @param {string} language */
function readmeBlock(language) {
  return String(
    fs.readFileSync(path.join(EXAMPLE, "README.md"), "utf8").split(`\`\`\`${language}\n`)[1]?.split("```")[0],
  );
}

/** @param {import("node:test").TestContext} t */
function installed(t) {
  assert.ok(fs.existsSync(path.join(DIST, "demur-wasm.tgz")), "dist/demur-wasm.tgz is missing: run ./x build");
  systemProgram("rg", "ripgrep");
  const box = createSandbox();
  t.after(box.remove);
  const env = { ...box.env, PATH: process.env.PATH, npm_config_offline: "true", npm_config_loglevel: "silent" };
  run("sh", ["-ec", readmeBlock("sh")], { env });
  return box;
}

test("opencode is briefed and advised by the plugin", async (t) => {
  const box = installed(t);
  const story = await playStory(box, "opencode");
  await checkStory(t, box, story);

  await t.test("the cave-in advice comes at the edit", () => {
    assert.deepEqual(
      story.caving.main.map((request) => count(request, CAVE_IN)),
      [0, 1],
    );
  });

  await t.test("the reviewer is briefed, and cannot write", () => {
    assert.equal(count(story.judging.subagent[0], BRIEFING), 1);
    assertReadOnly(story.judging.subagent[0]);
  });
});

test("opencode passes the plugin its config, and failed calls", async (t) => {
  const box = installed(t);
  const folder = path.join(box.home, ".config/opencode");
  fs.renameSync(path.join(folder, "plugins/demur.ts"), path.join(folder, "demur.ts"));
  box.write(path.join(folder, "opencode.json"), readmeBlock("json"));
  // Only the README's preset, classic, counts an edit that failed.
  const failing = [{ read: "src/part1.js" }, { edit: { file: "src/part1.js", from: "absent", to: "present" } }];
  const { main } = await runTurn(box, "opencode", {
    prompt: "Rename the constants.",
    steps: [...slide(box, 1), ...failing, ...slide(box, 3).slice(2)],
  });
  assert.equal(count(main.at(-1), /\[demur\][^\n]* 4 /), 1);
});
