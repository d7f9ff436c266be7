// Whatever happens to a followed log, the clock or the window, nothing is counted twice or missed.
import assert from "node:assert/strict";
import {
  appendFileSync,
  readFileSync,
  renameSync,
  rmSync,
  statSync,
  truncateSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { ROOT } from "../../tools/lib/paths.mjs";
import { setUp } from "./support/window.mjs";
import { DAY, MINUTE } from "./support/world.mjs";

/** Three quick edits have been seen, so one more warns: no sooner, and no later. */
async function oneShortOfAWarning(t, options) {
  const { world, open } = setUp(t);
  const agent = world.agent(options).prompt("Rename the constants.").quickEdits(3);
  const window = await open();
  return { world, open, agent, window };
}

/** Just after the last event in the fixtures of the editor's storage. */
const STORED_AT = 1773489605000;
const UNCHANGED = { level: "ok", unseen: 0, calls: 6, sessions: 1 };
const WARNED = { level: "warn", unseen: 1, calls: 8, sessions: 1 };

const MISHAPS = {
  "truncated to nothing": (path) => truncateSync(path),
  "cut back to its first lines": (path, text) => writeFileSync(path, text.split(/(?<=\n)/, 3).join("")),
  "replaced by a copy": (path, text) => {
    writeFileSync(`${path}.new`, text);
    renameSync(`${path}.new`, path);
  },
  "rewritten with other line ends": (path, text) => writeFileSync(path, text.replaceAll("\n", "\r\n")),
  deleted: (path) => rmSync(path),
};

for (const [name, mishap] of Object.entries(MISHAPS)) {
  for (const noticed of [true, false]) {
    test(`a log is ${name}, ${noticed ? "seen so, then" : "and at once"} written to`, async (t) => {
      const { agent, window } = await oneShortOfAWarning(t);
      mishap(agent.path, readFileSync(agent.path, "utf8"));
      if (noticed) assert.deepEqual(await window.look(), UNCHANGED);
      agent.quickEdits(1);
      await window.sees(WARNED);
      assert.deepEqual(await window.look(), WARNED);
    });
  }
}

test("a log is emptied and written out again a line at a time", async (t) => {
  const { agent, window } = await oneShortOfAWarning(t);
  const lines = readFileSync(agent.path, "utf8").split(/(?<=\n)/);
  truncateSync(agent.path);
  for (const line of lines) {
    assert.deepEqual(await window.look(), UNCHANGED);
    appendFileSync(agent.path, line);
  }
  agent.quickEdits(1);
  assert.deepEqual(await window.look(), WARNED);
});

test("a hook's log is pruned while its session goes on", async (t) => {
  const { agent, window } = await oneShortOfAWarning(t, { format: "hook" });
  agent.quickEdits(1);
  assert.deepEqual(await window.look(), WARNED);
  // The hook then counts from nothing, and the editor goes on from what it has seen.
  rmSync(agent.path);
  agent.quickEdits(4);
  assert.deepEqual(await window.look(), { ...WARNED, level: "escalate", unseen: 3, calls: 16 });
});

test("a session is resumed into a new file that opens with a copy of the old", async (t) => {
  const { world, agent, window } = await oneShortOfAWarning(t);
  const resumed = world.agent({ id: agent.id, path: agent.path.replace(".jsonl", "-2.jsonl"), files: 3 });
  writeFileSync(resumed.path, readFileSync(agent.path));
  assert.deepEqual(await window.look(), UNCHANGED);
  resumed.quickEdits(1);
  assert.deepEqual(await window.look(), WARNED);
  const { steps } = await window.monitor.timeline(agent.id);
  assert.equal(steps.filter(({ call }) => call).length, 8);
});

test("a session is resumed under a new id: its old warning is not raised again", async (t) => {
  const { world, agent, window } = await oneShortOfAWarning(t);
  agent.quickEdits(1).search();
  await window.look();
  const resumed = world.agent();
  writeFileSync(resumed.path, readFileSync(agent.path, "utf8").replaceAll(agent.id, resumed.id));
  resumed.prompt("Carry on.").quickEdits(1);
  assert.deepEqual(await window.look(), { level: "ok", unseen: 1, calls: 11, sessions: 2 });
  const { steps } = await window.monitor.timeline(resumed.id);
  assert.equal(steps.filter(({ call }) => call).length, 2);
});

test("a half-written line is waited for, and a damaged one is reported with its number", async (t) => {
  const { agent, window } = await oneShortOfAWarning(t);
  appendFileSync(agent.path, '{"type":"user","mess\n');
  agent.quickEdits(1);
  const text = readFileSync(agent.path, "utf8");
  writeFileSync(agent.path, text.slice(0, -40));
  assert.deepEqual(await window.look(), { ...UNCHANGED, calls: 7 });
  appendFileSync(agent.path, text.slice(-40));
  assert.deepEqual(await window.look(), WARNED);
  assert.equal(window.view.logProblems, 1);
  assert.ok(window.output.some((line) => line.startsWith(`${agent.path}:14: `)));
});

test("the log's clock jumps back an hour", async (t) => {
  const { agent, window } = await oneShortOfAWarning(t);
  agent.skew = -60 * MINUTE;
  agent.quickEdits(1);
  assert.deepEqual(await window.look(), WARNED);
});

test("the log's clock jumps a day ahead: the warning shows, and lapses on time", async (t) => {
  const { world, open } = setUp(t);
  const clock = testClock();
  const window = await open({ clock });
  world.agent({ skew: DAY }).quickEdits(4);
  assert.deepEqual(await window.look(), WARNED);
  clock.pass(11 * MINUTE);
  assert.deepEqual(await window.look(), { ...WARNED, level: "ok" });
});

test("the machine's clock is set back: a warning neither vanishes nor stays for the hour", async (t) => {
  const { world, open } = setUp(t);
  const clock = testClock();
  world.agent().quickEdits(4);
  const window = await open({ clock });
  clock.set(-60 * MINUTE);
  clock.pass(9 * MINUTE);
  assert.deepEqual(await window.look(), WARNED);
  clock.pass(2 * MINUTE);
  assert.deepEqual(await window.look(), { ...WARNED, level: "ok" });
});

test("the machine's clock is set ahead: the session is idle, and its next warning shows", async (t) => {
  const { world, open } = setUp(t);
  const clock = testClock();
  const agent = world.agent().quickEdits(4);
  const window = await open({ clock });
  clock.set(60 * MINUTE);
  assert.deepEqual(await window.look(), { ...WARNED, level: "ok" });
  agent.skew = 60 * MINUTE;
  agent.quickEdits(4);
  assert.deepEqual(await window.look(), { ...WARNED, unseen: 2, calls: 16 });
});

test("the colour clears by itself when the session goes idle", async (t) => {
  const { world, open } = setUp(t);
  const clock = testClock();
  world.agent().quickEdits(4);
  const window = await open({ clock });
  clock.pass(window.view.sessions[0].last.time + 10 * MINUTE - 300 - clock.wall());
  await window.look();
  await window.sees({ level: "ok", unseen: 1 });
});

test("two windows watch one session, and a third carries on from whichever saved last", async (t) => {
  const { open, agent, window } = await oneShortOfAWarning(t);
  const second = await open();
  agent.quickEdits(1);
  await Promise.all([window.sees(WARNED), second.sees(WARNED)]);
  second.close();
  agent.search();
  const checked = { level: "ok", unseen: 1, calls: 9, sessions: 1 };
  await window.sees(checked);
  assert.deepEqual(await (await open()).look(), checked);
});

test("a reload keeps the counters, the count of unseen warnings, and what was seen", async (t) => {
  const { open, agent, window } = await oneShortOfAWarning(t);
  window.close();
  agent.quickEdits(1);
  const second = await open();
  assert.deepEqual(await second.look(), WARNED);
  second.close();
  const third = await open();
  assert.deepEqual(await third.look(), WARNED);
  assert.deepEqual(third.output, []);
  third.monitor.markSeen(agent.id);
  assert.deepEqual(await (await open()).look(), { ...WARNED, unseen: 0 });
  assert.equal(statSync(window.options.storage).mode & 0o777, 0o600);
});

test("what was raised while no window was open is unseen days later, in however many sessions", async (t) => {
  const { world, open } = setUp(t);
  const clock = testClock();
  (await open({ clock })).close();
  for (let count = 0; count < 60; count++) world.agent().caveIn(`src/part${count}.ts`);
  clock.pass(3 * DAY);
  for (let reloads = 0; reloads < 2; reloads++) {
    const window = await open({ clock });
    assert.deepEqual(await window.look(), { level: "ok", unseen: 60, calls: 0, sessions: 60 });
    window.close();
  }
});

test("a workspace's first window has all of today's totals, and raises no alarm over them", async (t) => {
  const { world, open } = setUp(t);
  const { path } = world.agent({ skew: -180 * MINUTE }).caveIn();
  const written = new Date(Date.now() - 180 * MINUTE);
  utimesSync(path, written, written);
  const window = await open();
  assert.deepEqual([window.view.today, window.item.text], [{ sessions: 1, calls: 1, warnings: 1 }, "$(eye) demur"]);
});

test("a session whose log is gone is forgotten two weeks after the last write, however old its events", async (t) => {
  const { world, open } = setUp(t);
  const clock = testClock();
  const { path } = world.agent({ skew: -100 * DAY }).search();
  (await open({ clock })).close();
  rmSync(path);
  clock.pass(13 * DAY);
  assert.equal((await open({ clock })).view.sessions.length, 1);
  clock.pass(2 * DAY);
  assert.equal((await open({ clock })).view.sessions.length, 0);
});

test("old storage that cannot be removed costs this workspace nothing", async (t) => {
  const { world, open } = setUp(t);
  const { id } = world.agent().caveIn();
  const first = await open();
  first.monitor.muteSession(id, true);
  first.close();
  world.folder("storage/other.json.history");
  const { view, output } = await open();
  assert.equal(view.sessions[0].muted, true);
  assert.match(output[0], /^Old storage could not be removed/);
});

const SPOILED = {
  "cut off": (text) => text.slice(0, 50),
  "from a later version": (text) => text.replace('"version":2', '"version":3'),
  "of another shape": () => '{"version":1,"sessions":[{}],"logs":[]}',
  "holding a damaged cursor": (text) => text.replace("demur-cursor/", "?"),
};

for (const [name, spoil] of Object.entries(SPOILED)) {
  test(`storage that is ${name} is reported, and the live logs are read afresh`, async (t) => {
    const { open, agent, window } = await oneShortOfAWarning(t);
    window.close();
    writeFileSync(window.options.storage, spoil(readFileSync(window.options.storage, "utf8")));
    agent.quickEdits(1);
    const next = await open();
    assert.deepEqual(await next.look(), WARNED);
    assert.match(next.output[0], /^Starting afresh/);
  });
}

for (const version of [1, 2]) {
  test(`version ${version} of the editor's storage opens with its counts and its standing finding`, async (t) => {
    const { world, open } = setUp(t);
    const saved = readFileSync(join(ROOT, `tests/fixtures/formats/editor-storage-v${version}.json`), "utf8");
    const storage = world.write("../storage/workspace.json", saved);
    const clock = testClock();
    clock.set(STORED_AT - Date.now());
    for (let reloads = 0; reloads < 2; reloads++) {
      const window = await open({ roots: ["/home/dev/shop"], storage, clock });
      assert.deepEqual([await window.look(), window.output], [WARNED, []]);
      assert.match(window.item.tooltip, /Quick edit streak/);
      // This saves, so the second window opens what the first has stored.
      window.monitor.markSeen("another session");
      window.close();
    }
  });
}

test("a session stored by version 1 carries on in the middle of its streak", async (t) => {
  const { world, open } = setUp(t);
  const agent = world.agent({ id: "s1", skew: STORED_AT - Date.now(), files: 4 });
  const saved = readFileSync(join(ROOT, "tests/fixtures/formats/editor-storage-v1.json"), "utf8")
    .replaceAll("/home/dev/.claude/projects/-home-dev-shop/s1.jsonl", agent.path)
    .replaceAll("/home/dev/shop", world.project);
  const clock = testClock();
  clock.set(agent.skew);
  const window = await open({ storage: world.write("../storage/workspace.json", saved), clock });
  agent.quickEdits(3);
  assert.deepEqual(await window.look(), { level: "escalate", unseen: 3, calls: 14, sessions: 1 });
});

/** `pass` lets time go by; `set` moves only the wall clock. */
function testClock() {
  let [passed, moved] = [0, 0];
  return {
    wall: () => Date.now() + passed + moved,
    steady: () => performance.now() + passed,
    pass: (milliseconds) => (passed += milliseconds),
    set: (milliseconds) => (moved += milliseconds),
  };
}
