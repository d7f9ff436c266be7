// The native program as the extension uses it, in a throwaway home.
import assert from "node:assert/strict";
import { chmodSync, copyFileSync, existsSync, readFileSync, readdirSync, statSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";

import { DIST } from "../../tools/lib/paths.mjs";
import { source } from "./support/source.mjs";
import { setUp, unescaped } from "./support/window.mjs";

/** The program of a platform package, which has lost its permission bits on the way. */
function packaged(t) {
  const { world } = setUp(t);
  const bundled = join(world.folder("extension-1.0/bin"), "demur");
  copyFileSync(join(DIST, "demur"), bundled);
  chmodSync(bundled, 0o644);
  return { world, program: new source.Program(dirname(dirname(bundled)), { HOME: world.home }, world.home) };
}

test("the preview writes nothing, and shows the hooks that will be written", async (t) => {
  const { world, program } = packaged(t);
  const plans = await program.preview("install", ["claude"]);
  assert.deepEqual(readdirSync(world.home), ["shop"]);
  const plan = source.describePlan(plans, program.stable, world.home);
  assert.match(plan, /copied to ~\/\.demur\/bin\/demur.*create ~\/\.claude\/settings\.json/s);

  await program.apply("install", ["claude"]);
  const added = plan.replace(/^\+/gm, "");
  assert.ok(added.includes(readFileSync(join(world.home, ".claude/settings.json"), "utf8")), plan);
});

test("a client that has not trusted its hooks has a step left, in the item and the rows", async (t) => {
  const { world, program } = packaged(t);
  assert.deepEqual(await program.stepsLeft(), []);
  await program.apply("install", ["claude", "codex"]);
  const steps = await program.stepsLeft();
  assert.deepEqual(
    source.stepRows(steps).map(({ label }) => label),
    ["One step is left in Codex"],
  );
  const { view } = await setUp(t).open();
  const { text, tooltip } = source.appearance({ phase: "watching", view, steps }, Date.now(), world.home);
  assert.match(text, /one step left$/);
  assert.match(unescaped(tooltip), /type \/hooks and trust/);
});

test("the stable copy stays until the last client is disconnected", async (t) => {
  const { program } = packaged(t);
  await program.apply("install", ["claude", "codex"]);
  await program.apply("uninstall", ["codex"]);
  assert.ok(existsSync(program.stable));
  await program.apply("uninstall", ["claude"]);
  assert.ok(!existsSync(program.stable));
});

test("settings that cannot be parsed are reported and left alone, and the other client is connected", async (t) => {
  const { world, program } = packaged(t);
  const settings = world.write("../.claude/settings.json", "{ half");
  const [claude, codex] = await program.apply("install", ["claude", "codex"]);
  assert.match(claude.error, /settings\.json/);
  assert.equal(codex.error, null);
  assert.equal(readFileSync(settings, "utf8"), "{ half");
});

test("an update replaces an older stable copy, never a newer one, and makes none", async (t) => {
  const { world, program } = packaged(t);
  assert.equal(await program.refresh("1.2.0"), false);
  assert.ok(!existsSync(program.stable));
  chmodSync(world.write(program.stable, "#!/bin/sh\necho demur 1.10.0\n"), 0o755);
  assert.equal(await program.refresh("1.2.0"), false);
  assert.equal(await program.refresh("1.11.0"), true);
  assert.equal(statSync(program.stable).size, statSync(join(DIST, "demur")).size);
});

test("the platform-neutral package uses a demur on PATH, and has none otherwise", (t) => {
  const { world } = setUp(t);
  const neutral = (env) => new source.Program(world.folder("extension"), env, world.home).path;
  assert.equal(neutral({ PATH: "" }), undefined);
  assert.equal(neutral({ PATH: DIST }), join(DIST, "demur"));
});
