// A workspace's past logs are read once, stay browsable, and are never news.
import assert from "node:assert/strict";
import { readFileSync, rmSync, statSync, utimesSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { test } from "node:test";
import { setImmediate as nextSlice } from "node:timers/promises";

import { ROOT } from "../../tools/lib/paths.mjs";
import { Window, setUp } from "./support/window.mjs";
import { DAY, aged } from "./support/world.mjs";

/** An agent that gave way so many days ago. */
function past(world, days, options) {
  const agent = world.agent({ skew: -days * DAY, ...options });
  return aged(agent.prompt(`Task of day ${days}.`).caveIn());
}

test("every client's past sessions are listed under History, and none is unseen", async (t) => {
  const { world, open } = setUp(t);
  ["claude", "codex", "gemini", "copilot", "hook"].forEach((format, index) => past(world, 40 + index, { format }));
  past(world, 3, { format: "codex", cwd: world.folder("home/other") });
  const window = await open();
  assert.deepEqual(await window.look(), { level: "ok", unseen: 0, calls: 0, sessions: 5 });
  assert.equal(window.item.text, "$(eye) demur");
  const [history, ...others] = window.rows;
  assert.deepEqual([history.label, history.description, others], ["History", "5 sessions", []]);
  assert.deepEqual(
    history.children.map(({ label }) => label),
    [40, 41, 42, 43, 44].map((days) => `Task of day ${days}.`),
  );
  assert.match(history.children[1].description, / · 1 warning · Codex$/);
});

test("a past session has its findings once it is opened, and the list grows on request", async (t) => {
  const { world, open } = setUp(t);
  const agents = Array.from({ length: 60 }, (_, index) => past(world, 2 + index));
  const window = await open();
  const listed = () => window.rows[0].children;
  assert.deepEqual([listed().length, listed().at(-1).description, listed()[0].children], [51, "10 older", []]);

  const oldest = agents.at(-1).id;
  window.monitor.markSeen(oldest);
  assert.equal(listed().find(({ session }) => session === oldest).children[0].label, "Unverified agreement");
  assert.equal(window.monitor.timeline(oldest).rest.session.warnings, 1);
  window.monitor.listMore();
  assert.deepEqual([listed().length, listed().at(-1).session], [60, oldest]);
});

test("it tells its progress, and a live warning does not wait for it", async (t) => {
  const { world } = setUp(t);
  for (let days = 2; days < 102; days++) past(world, days);
  world.agent().caveIn();
  const window = new Window(world);
  t.after(() => window.close());
  const steps = [];
  const reading = window.look();
  for (let view = window.view; !view.history.isRead; view = window.view) {
    if (view.history.reading?.total === 100) steps.push([view.history.reading.done, view.sessions[0].level]);
    await nextSlice();
  }
  assert.deepEqual([steps[0], steps.at(-1)[0] > 90], [[0, "warn"], true]);
  assert.deepEqual([(await reading).unseen, window.view.history.reading], [1, undefined]);
});

test("the next window reads no past log again, another project's neither, and rewrites no history", async (t) => {
  const { world, open } = setUp(t);
  const [ours, theirs] = [past(world, 20), past(world, 20, { format: "codex", cwd: world.folder("home/shoq") })];
  const first = await open();
  first.close();
  const stored = () => statSync(`${first.options.storage}.history`);
  const before = stored();
  // Read again, the first would be a damaged log, and the second a session of ours.
  writeFileSync(ours.path, "{\n".repeat(9));
  writeFileSync(theirs.path, readFileSync(theirs.path, "utf8").replaceAll("shoq", "shop"));
  [ours, theirs].forEach(aged);

  const next = await open();
  assert.deepEqual([next.view.sessions.map(({ warnings }) => warnings), next.output], [[1], []]);
  next.close();
  assert.deepEqual([stored().ino, stored().mode & 0o777], [before.ino, 0o600]);
});

test("a window that closes in the middle leaves the rest to the next", async (t) => {
  const { world, open } = setUp(t);
  for (let days = 2; days < 82; days++) past(world, days);
  const first = new Window(world);
  void first.look();
  while (!(first.view.history.reading?.done > 40)) await nextSlice();
  first.close();
  const { monitor } = await open();
  monitor.listMore();
  assert.deepEqual(
    monitor.view().sessions.map(({ warnings, calls }) => [warnings, calls]),
    Array(80).fill([1, 1]),
  );
});

test("a past session that is resumed is live, and only its new warning is news", async (t) => {
  const { world, open } = setUp(t);
  const agent = past(world, 20);
  (await open()).close();
  const window = await open();
  agent.skew = 0;
  agent.prompt("Rename the constants.").quickEdits(4);
  await window.sees({ level: "warn", unseen: 1, calls: 8, sessions: 1 });
  assert.equal(window.rows[0].children.length, 2);
});

test("a change of config reaches the history", async (t) => {
  const { world, open } = setUp(t);
  past(world, 20);
  const window = await open();
  window.monitor.configure({ config: {}, mutedRules: ["unverified-agreement"] });
  await window.look();
  assert.equal(window.view.sessions[0].warnings, 0);
});

test("a subagent's past log joins its parent's session", async (t) => {
  const { world, open } = setUp(t);
  const parent = past(world, 20);
  const path = join(dirname(parent.path), parent.id, "subagents/agent-a1.jsonl");
  const extra = { isSidechain: true, agentId: "a1" };
  aged(world.agent({ id: parent.id, path, skew: parent.skew, extra }).quickEdits(4));
  assert.deepEqual(
    (await open()).view.sessions.map(({ warnings }) => warnings),
    [2],
  );
});

test("whoever upgrades gets the history that the release never read", async (t) => {
  const { world, open } = setUp(t);
  past(world, 20);
  const saved = readFileSync(join(ROOT, "tests/fixtures/formats/editor-storage-v1.json"), "utf8");
  const window = await open({ storage: world.write("../storage/workspace.json", saved) });
  assert.equal(window.rows.at(-1).children[0].label, "Task of day 20.");
});

test("a damaged history is reported and read again, and a deleted log leaves it", async (t) => {
  const { world, open } = setUp(t);
  const [, deleted] = [past(world, 20), past(world, 21)];
  const first = await open();
  first.close();
  writeFileSync(`${first.options.storage}.history`, '{"version":1,"sess');
  const second = await open();
  assert.deepEqual([second.view.history.sessions, second.output.length], [2, 1]);
  assert.match(second.output[0], /^Reading the history again/);
  second.close();
  rmSync(deleted.path);
  assert.equal((await open()).view.history.sessions, 1);
});

test("a history of format 1 opens with no log read", async (t) => {
  const { world, open } = setUp(t);
  const saved = readFileSync(join(ROOT, "tests/fixtures/formats/editor-history-v1.json"), "utf8");
  const first = await open();
  first.close();
  writeFileSync(`${first.options.storage}.history`, saved.replaceAll("/home/dev", world.home));
  // A session whose log is gone would be forgotten. This one is unreadable, and was last written when it was stored.
  const log = world.write("../.claude/projects/-home-dev-shop/s1.jsonl", "{\n");
  const writtenAt = JSON.parse(JSON.parse(saved).sessions).groups[0].logs[0].written_at / 1000;
  utimesSync(log, writtenAt, writtenAt);
  const { view, output } = await open();
  assert.deepEqual(
    [view.sessions.map(({ title, warnings }) => [title, warnings]), output],
    [[["Fix the cart totals.", 1]], []],
  );
  assert.match(view.history.score[0], /^You pushed back once/);
});
