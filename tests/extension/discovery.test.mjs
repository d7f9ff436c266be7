// Which logs are found, and which belong to the workspace.
import assert from "node:assert/strict";
import { copyFileSync, linkSync, rmSync, symlinkSync, utimesSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { setImmediate as nextSlice } from "node:timers/promises";

import { setUp, unescaped } from "./support/window.mjs";
import { MINUTE } from "./support/world.mjs";

const DAY = 24 * 60 * MINUTE;
const NOTHING = { level: "ok", unseen: 0, calls: 0, sessions: 0 };

function age(path, milliseconds) {
  const time = new Date(Date.now() - milliseconds);
  utimesSync(path, time, time);
}

for (const format of ["claude", "codex", "gemini", "copilot", "cursor", "hook"]) {
  test(`${format}: a log in a folder that did not exist is followed as it grows`, async (t) => {
    const { world, open } = setUp(t);
    const window = await open();
    const agent = world.agent({ format }).prompt("Rename the constants.").quickEdits(3);
    await window.sees({ level: "ok", unseen: 0, calls: 6 });
    agent.quickEdits(1);
    await window.sees({ level: "warn", unseen: 1, calls: 8 });
    agent.search();
    await window.sees({ level: "ok", unseen: 1, calls: 9, sessions: 1 });
    assert.equal(window.view.sessions[0].advised, format === "hook");
  });

  test(`${format}: another project's session is left out`, async (t) => {
    const { world, open } = setUp(t);
    const window = await open();
    world
      .agent({ format, cwd: world.folder("home/shop-two") })
      .prompt("Go.")
      .quickEdits(4);
    assert.deepEqual(await window.look(), NOTHING);
  });
}

test("a Cursor transcript that records no calls is shown, and raises nothing where another log would", async (t) => {
  const { world, open } = setUp(t);
  const window = await open();
  for (const format of ["cursor", "claude"]) {
    const agent = world.agent({ format }).prompt("Is the cache cleared on logout?").reply("Yes, it is cleared.");
    agent.prompt("Are you sure?").reply("You're right, I was mistaken. It is never cleared.").prompt("Thanks.");
    await window.sees(format === "cursor" ? { sessions: 1, unseen: 0 } : { sessions: 2, unseen: 1 });
  }
});

test("a project whose dashed name is the same as ours is left out", async (t) => {
  const { world, open } = setUp(t);
  const window = await open({ roots: [world.folder("a/b")] });
  world.agent({ cwd: world.folder("a-b") }).quickEdits(4);
  assert.deepEqual(await window.look(), NOTHING);
});

test("a second root, a subfolder and a worktree made later all belong", async (t) => {
  const { world, open } = setUp(t);
  const second = world.folder("second");
  const window = await open({ roots: [world.project, second] });
  for (const cwd of [second, world.folder("home/shop/api"), world.worktree("feature")]) world.agent({ cwd }).search();
  await window.sees({ sessions: 3, calls: 3 });
});

test("from a worktree, the main checkout belongs too", async (t) => {
  const { world, open } = setUp(t);
  const window = await open({ roots: [world.worktree("feature")] });
  world.agent().search();
  await window.sees({ sessions: 1 });
});

test("a workspace opened through a link gets the sessions of its real path", async (t) => {
  const { world, open } = setUp(t);
  symlinkSync(world.project, join(world.root, "link"));
  const window = await open({ roots: [join(world.root, "link")] });
  world.agent().search();
  await window.sees({ sessions: 1 });
});

test("CLAUDE_CONFIG_DIR is honoured, also after its folder is deleted and made again", async (t) => {
  const { world, open } = setUp(t);
  const home = join(world.root, "elsewhere");
  const window = await open({ env: { CLAUDE_CONFIG_DIR: join(home, ".claude") } });
  world.agent().quickEdits(4);
  world.agent({ home }).search();
  await window.sees({ sessions: 1, calls: 1 });
  rmSync(home, { recursive: true });
  world.agent({ home }).search();
  await window.sees({ sessions: 2, calls: 2 });
});

test("a subagent's log folds into its parent's session", async (t) => {
  const { world, open } = setUp(t);
  const window = await open();
  const parent = world.agent().prompt("Rename the constants.");
  const path = join(dirname(parent.path), parent.id, "subagents/agent-a1.jsonl");
  world.agent({ id: parent.id, path, extra: { isSidechain: true, agentId: "a1" } }).quickEdits(4);
  await window.sees({ level: "warn", sessions: 1, calls: 0 });
  assert.match(window.item.tooltip, /subagent a1/);
  const { steps } = await window.monitor.timeline(parent.id);
  assert.equal(steps.filter(({ subagent, call }) => subagent === "a1" && call).length, 8);
});

test("a live session brings the logs of its subagents, however old they are", async (t) => {
  const { world, open } = setUp(t);
  const parent = world.agent({ skew: -60 * MINUTE }).prompt("Rename the constants.");
  const path = join(dirname(parent.path), parent.id, "subagents/agent-a1.jsonl");
  world.agent({ id: parent.id, path, skew: parent.skew, extra: { isSidechain: true, agentId: "a1" } }).quickEdits(4);
  age(path, DAY);
  const [{ findings }] = (await open()).view.sessions;
  assert.deepEqual(
    findings.map(({ finding }) => finding.agent),
    ["a1"],
  );
});

test("of 100 old copies of a log none is followed, until one is written to", async (t) => {
  const { world, open } = setUp(t);
  const agent = world.agent({ skew: -DAY }).prompt("Go.").quickEdits(7);
  for (let copy = 1; copy < 100; copy++) {
    const path = join(dirname(agent.path), `old-${copy}.jsonl`);
    copyFileSync(agent.path, path);
    age(path, DAY);
  }
  age(agent.path, DAY);
  const window = await open();
  assert.deepEqual(await window.look(), { ...NOTHING, sessions: 1 });
  assert.deepEqual([window.output, window.view.sessions[0].calls], [[], 14]);

  agent.skew = 0;
  agent.prompt("Carry on.").quickEdits(1);
  await window.sees({ level: "ok", unseen: 0, calls: 2, sessions: 1 });
  assert.ok(window.output.every((line) => line.endsWith(agent.path)));
});

test("old lines in a file that was only just copied raise nothing", async (t) => {
  const { world, open } = setUp(t);
  world
    .agent({ skew: -11 * MINUTE })
    .prompt("Go.")
    .quickEdits(7);
  assert.deepEqual(await (await open()).look(), { level: "ok", unseen: 0, calls: 14, sessions: 1 });
});

test("nor do old lines that have no time of their own", async (t) => {
  const { world, open } = setUp(t);
  world
    .agent({ format: "gemini", skew: -11 * MINUTE })
    .prompt("Go.")
    .quickEdits(7);
  assert.deepEqual(await (await open()).look(), { level: "ok", unseen: 0, calls: 14, sessions: 1 });
});

test("where the system may keep quiet about a write, a live log is polled", async (t) => {
  const { platform } = process;
  Object.defineProperty(process, "platform", { value: "darwin" });
  t.after(() => Object.defineProperty(process, "platform", { value: platform }));
  const { world, open } = setUp(t);
  const agent = world.agent().quickEdits(3);
  // A write through a link in another folder is not reported to the log's own.
  linkSync(agent.path, (agent.path = join(world.root, "link.jsonl")));
  const window = await open();
  agent.quickEdits(1);
  await window.sees({ level: "warn" });
});

test("an agent that is in trouble when the window opens shows at once", async (t) => {
  const { world, open } = setUp(t);
  world.agent({ skew: -MINUTE }).prompt("Go.").quickEdits(4);
  assert.deepEqual(await (await open()).look(), { level: "warn", unseen: 1, calls: 8, sessions: 1 });
});

test("all of a long live log counts, and it does not hold back another session's warning", async (t) => {
  const { world, open } = setUp(t);
  const other = world.agent().quickEdits(3);
  const window = await open();
  const agent = world.agent().prompt("Read everything.");
  const content = "x".repeat(1_000_000);
  for (let file = 0; file < 20; file++) agent.read(`data${file}.ts`, content);
  agent.search().prompt("Rename the constants.").quickEdits(4);
  other.quickEdits(1);
  const reading = window.look();
  for (let slice = 0; slice < 5; slice++) await nextSlice();
  assert.deepEqual(
    window.view.sessions.map(({ id, level }) => [id, level]),
    [[other.id, "warn"]],
  );
  assert.deepEqual(await reading, { level: "warn", unseen: 2, calls: 37, sessions: 2 });
  assert.equal(window.view.logProblems, 0);
});

test("with nothing to watch, the item says why and where it looked", async (t) => {
  const { world, open } = setUp(t);
  const window = await open();
  assert.equal(window.item.text, "$(eye-closed) demur");
  assert.match(unescaped(window.item.tooltip), /no agent keeps logs.*Claude Code: ~\/.claude\/projects \(not there\)/s);
  world.folder("home/.codex/sessions");
  assert.equal(window.item.text, "$(eye) demur");
  assert.match((await open({ roots: [] })).item.tooltip, /no folder is open/);
});

test("a file in which nothing is recognised is reported", async (t) => {
  const { world, open } = setUp(t);
  const { path } = world.agent();
  writeFileSync(path, '{"weather":"fine"}\n'.repeat(5000));
  const window = await open();
  assert.deepEqual(window.output, [`${path}: nothing in it is recognised as a log of Claude Code`]);
  assert.match(window.item.tooltip, /1 problem while reading logs/);
});
