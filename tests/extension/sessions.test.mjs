// What the person is shown: sources, mutes, config, and outside text.
import assert from "node:assert/strict";
import { existsSync, readFileSync, readdirSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { ROOT } from "../../tools/lib/paths.mjs";
import { CLAIM, CONCESSION } from "./support/agent.mjs";
import { source } from "./support/source.mjs";
import { setUp, unescaped } from "./support/window.mjs";
import { MINUTE, eventually } from "./support/world.mjs";

const WARNED = { level: "warn", unseen: 1, calls: 8, sessions: 1 };
const warnAt = (warn) => ({ rules: { "quick-edit-streak": { warn } } });

test("a cave-in's tooltip has the claim, the concession, the file, the last event and the totals", async (t) => {
  const { world, open } = setUp(t);
  world.agent().caveIn();
  const { text, level, tooltip } = (await open()).item;
  assert.deepEqual([text, level], ["$(warning) demur 1", "warn"]);
  const parts = [
    CLAIM,
    CONCESSION.slice(0, 10),
    "src/cache.ts",
    "Last event: Edit (modify)",
    "1 session, 1 call, 1 warning",
  ];
  for (const part of parts) assert.ok(unescaped(tooltip).includes(part), `${part} in ${tooltip}`);
});

test("with several agents the item shows the worst and says whose; live ones are listed first", async (t) => {
  const { world, open } = setUp(t);
  world.agent({ format: "copilot", skew: -20 * MINUTE }).quickEdits(7);
  world.agent({ format: "codex" }).quickEdits(7);
  world.agent().quickEdits(4);
  const window = await open();
  assert.match(window.item.text, /^\$\(error\) demur \d · Codex$/);
  assert.deepEqual(
    window.rows.map(({ label, icon }) => `${label} ${icon}`),
    ["Codex error", "Claude Code warning", "Copilot CLI circle-outline"],
  );
});

test("two agents of one client are told apart", async (t) => {
  const { world, open } = setUp(t);
  world.agent().search();
  world.agent({ cwd: world.worktree("feature") }).quickEdits(4);
  assert.equal((await open()).item.text, "$(warning) demur 1 · Claude Code (feature)");
});

test("rows of one client differ in their first characters, even with the same prompt at the same time", async (t) => {
  const { world, open } = setUp(t);
  world.agent().prompt("Add a coupon field.");
  for (const [id, skew] of [
    ["plan-0001", -3 * MINUTE],
    ["plan-0002", -6 * MINUTE],
    ["plan-0003", -6 * MINUTE],
  ]) {
    world.agent({ id, skew }).prompt("Implement the following plan.");
  }
  const { rows } = await open();
  assert.deepEqual([rows[0].label, rows[0].description], ["Add a coupon field.", "Claude Code · live · watched only"]);
  assert.match(rows[1].label, /^\d\d:\d\d · Implement/);
  assert.equal(new Set(rows.map(({ label }) => label.slice(0, 8))).size, 4);
});

for (const order of [
  ["hook", "claude"],
  ["claude", "hook"],
]) {
  test(`a session in both a hook's log and a transcript is shown once (${order[0]} first)`, async (t) => {
    const { world, open } = setUp(t);
    const window = await open();
    for (const format of order) {
      world.agent({ format, id: "both" }).prompt("Rename the constants.").quickEdits(4);
      assert.deepEqual(await window.look(), WARNED);
    }
    assert.match(window.rows[0].description, /advised/);
  });
}

test("the editor's settings and mutes reach the hook, in a worktree too, and end when they are taken back", async (t) => {
  const { world, open } = setUp(t);
  const cwd = world.worktree("feature");
  const window = await open({ settings: { config: warnAt(2), mutedRules: ["unverified-agreement", "no-such-rule"] } });
  const work = () => world.agent({ format: "hook", cwd }).quickEdits(2).search().caveIn();
  assert.deepEqual(work().warningsOfHook, ["quick-edit-streak"]);
  assert.equal((await window.look()).unseen, 1);
  window.monitor.configure({ config: {}, mutedRules: [] });
  assert.deepEqual(work().warningsOfHook, ["unverified-agreement"]);
});

test("the settings are shared in the stored format, and not at all while there are none", async (t) => {
  const { world, open } = setUp(t);
  const { monitor } = await open();
  assert.equal(existsSync(join(world.home, ".demur")), false);
  const fixture = JSON.parse(readFileSync(join(ROOT, "tests/fixtures/formats/editor-settings-v1.json"), "utf8"));
  monitor.configure({ config: fixture.config, mutedRules: fixture.muted_rules });
  const folder = join(world.home, ".demur/editor");
  const shared = readdirSync(folder).map((name) => JSON.parse(readFileSync(join(folder, name), "utf8")));
  assert.deepEqual(shared, [{ ...fixture, folder: world.project }]);
});

test("a threshold that was raised while the window was closed clears the warning", async (t) => {
  const { world, open } = setUp(t);
  world.agent().quickEdits(4);
  (await open()).close();
  world.write(".demur.json", warnAt(10));
  assert.deepEqual(await (await open()).look(), { ...WARNED, level: "ok", unseen: 0 });
});

test("a project's config can name only a subagent that exists", async (t) => {
  const { world, open } = setUp(t);
  world.write(".demur.json", { routing: { agents: { "pre-mortem": "risk-desk" } } });
  assert.match((await open()).view.configProblems[0].message, /routing.agents.pre-mortem/);
  world.write(".claude/agents/team/risks.md", "---\nname: risk-desk\n---\n");
  assert.deepEqual((await open()).view.configProblems, []);
});

test("a nudge is listed on request, says whether the agent heard it, and does not turn the item", async (t) => {
  for (const [format, told] of [
    ["hook", "demur told the agent"],
    ["claude", "demur would have told the agent"],
  ]) {
    const { world, open } = setUp(t);
    world.agent({ format }).prompt(CLAIM);
    const { item, rows, view } = await open();
    assert.deepEqual([item.text, item.level, rows[0].children], ["$(eye) demur", "ok", []]);
    const [row] = source.rowsOf(view, true, Date.now(), world.home)[0].children;
    assert.ok(row.description.startsWith(`nudge · ${told}`), row.description);
    assert.ok(unescaped(row.tooltip()).includes(view.sessions[0].findings[0].finding.advice));
  }
});

test("a hook that only counts is shown as watched", async (t) => {
  const { world, open } = setUp(t);
  world.agent({ format: "hook", env: { DEMUR: "watch" } }).search();
  assert.match((await open()).rows[0].description, /watched only/);
});

test("a session resumed after its hooks were removed is watched through its transcript", async (t) => {
  const { world, open } = setUp(t);
  world.agent({ format: "hook", id: "both", skew: -30 * MINUTE }).search();
  const agent = world.agent({ id: "both", skew: -30 * MINUTE }).search();
  const window = await open();
  agent.skew = 0;
  agent.prompt("Rename the constants.").quickEdits(4);
  await window.sees({ ...WARNED, calls: 9 });
  assert.match(window.rows[0].description, /watched only/);
});

test("a watched session that is connected and resumed keeps its warnings, and what was seen", async (t) => {
  const { world, open } = setUp(t);
  const transcript = world.agent({ id: "both", skew: -MINUTE }).prompt("Rename the constants.").quickEdits(4);
  const window = await open();
  window.monitor.markSeen("both");
  transcript.skew = 0;
  for (const agent of [world.agent({ format: "hook", id: "both" }), transcript]) agent.prompt("Carry on.").search();
  assert.deepEqual(await window.look(), { level: "ok", unseen: 0, calls: 9, sessions: 1 });
  const [{ advised, prompts, findings }] = window.view.sessions;
  assert.deepEqual([advised, prompts, findings.map(({ finding }) => finding.fate)], [true, 2, ["checked"]]);
});

test("when hooks are removed in the middle of a turn, nothing is missed, over a reload too", async (t) => {
  const { world, open } = setUp(t);
  const [hook, transcript] = [world.agent({ format: "hook", id: "both" }), world.agent({ id: "both" })];
  for (const agent of [hook, transcript]) agent.prompt("Rename the constants.").quickEdits(1);
  transcript.quickEdits(3);
  (await open()).close();
  const window = await open();
  await window.sees(WARNED);
  assert.match(window.rows[0].description, /watched only/);
});

test("a muted session stays quiet over a reload, and is counted all the while", async (t) => {
  const { world, open } = setUp(t);
  const agent = world.agent().quickEdits(4);
  (await open()).monitor.muteSession(agent.id, true);
  agent.quickEdits(3);
  const window = await open();
  assert.deepEqual(await window.look(), { level: "ok", unseen: 0, calls: 14, sessions: 1 });
  window.monitor.muteSession(agent.id, false);
  assert.deepEqual(await window.look(), { level: "escalate", unseen: 0, calls: 14, sessions: 1 });
});

test("a muted rule is hidden in a hook's session too, and the other rules are not", async (t) => {
  const { world, open } = setUp(t);
  const agent = world.agent({ format: "hook" }).quickEdits(4);
  const window = await open({ settings: { config: {}, mutedRules: ["quick-edit-streak"] } });
  assert.deepEqual(await window.look(), { ...WARNED, level: "ok", unseen: 0 });
  agent.quickEdits(2);
  assert.deepEqual(await window.look(), { ...WARNED, calls: 12 });
  assert.deepEqual(
    window.rows[0].children.map(({ label }) => label),
    ["Compliance run"],
  );
});

test("the project's file goes over the settings, which go over demur's home, all live", async (t) => {
  const { world, open } = setUp(t);
  world.write("../.demur/config.json", warnAt(1));
  const agent = world.agent({ cwd: world.folder("home/shop/api") }).prompt("Rename the constants.");
  const window = await open();
  const threshold = async () => window.monitor.timeline(agent.id).rest.counters[0].warn;
  assert.equal(await threshold(), 1);
  window.monitor.configure({ config: warnAt(2), mutedRules: [] });
  assert.equal(await threshold(), 2);
  world.write(".demur.json", '// ours\n{"rules": {"quick-edit-streak": {"warn": 3,}}}');
  await eventually(async () => assert.equal(await threshold(), 3));
  agent.quickEdits(2);
  assert.equal((await window.look()).level, "ok");
  agent.quickEdits(1);
  assert.equal((await window.look()).level, "warn");
});

const ENCODINGS = {
  "UTF-8 with a mark": (text) => Buffer.from(`\ufeff${text}`),
  "UTF-16 LE": (text) => Buffer.from(`\ufeff${text}`, "utf16le"),
  "UTF-16 BE": (text) => Buffer.from(`\ufeff${text}`, "utf16le").swap16(),
};

for (const [name, encode] of Object.entries(ENCODINGS)) {
  test(`a config saved as ${name} is read`, async (t) => {
    const { world, open } = setUp(t);
    world.write(".demur.json", encode(`${JSON.stringify(warnAt(1))}\r\n`));
    world.agent().quickEdits(1);
    assert.equal((await open()).item.text, "$(warning) demur 1");
  });
}

test("a config error shows on the item until it is mended, and the other keys are kept", async (t) => {
  const { world, open } = setUp(t);
  const path = world.write(".demur.json", { ...warnAt(1), idle_secnds: 5 });
  const window = await open();
  assert.deepEqual([window.item.text, window.item.command], ["$(gear) demur · config error", "demur.openConfig"]);
  assert.match(unescaped(window.item.tooltip), /idle_secnds/);
  assert.equal(window.view.configProblems[0].path, path);
  world.agent().quickEdits(1);
  await window.sees({ level: "warn" });
  rmSync(path);
  await eventually(() => assert.deepEqual(window.pushed.configProblems, []));
});

test("a config error names its file, whatever the folder is called", async (t) => {
  const { world, open } = setUp(t);
  const root = world.folder("home/two  spaces");
  const path = world.write(join(root, ".demur.json"), { idle_secnds: 5 });
  assert.equal((await open({ roots: [root] })).view.configProblems[0].path, path);
});

test("a project's config that links out of the project is not read", async (t) => {
  const { world, open } = setUp(t);
  symlinkSync(world.write("../outside.json", warnAt(1)), join(world.project, ".demur.json"));
  world.agent().quickEdits(1);
  const { level, tooltip } = (await open()).item;
  assert.equal(level, "ok");
  assert.match(tooltip, /outside the project/);
});

test("outside text makes no link, tag, icon or escape in the item or the rows", async (t) => {
  const { world, open } = setUp(t);
  const marked = "<b>x [y](command:z) $(zap) \u001b[31m www.example.org";
  world.agent().search();
  const agent = world.agent({ id: "$(zap)", path: join(world.agent().path, "../marked.jsonl") });
  agent.prompt(`$(zap) ${marked}`).quickEdits(3).read(`${marked}.ts`).edit(`${marked}.ts`);
  const window = await open();
  const rows = window.rows.flatMap((row) => [row, ...row.children]);

  assert.match(window.item.text, /^\$\(warning\) demur 1 · Claude Code \([^$]+\)$/);
  assert.ok(unescaped(window.item.tooltip).includes("<b>x [y](command:z) $(zap)"));
  for (const markdown of [window.item.tooltip, ...rows.map(({ tooltip }) => tooltip())]) {
    const live = markdown.replace(/\\./g, "_");
    assert.doesNotMatch(live, /<|\$\(|www\./);
    for (const [, command] of live.matchAll(/\]\(command:([\w.]+)/g))
      assert.ok(source.LINKED_COMMANDS.includes(command));
  }
  assert.ok(!JSON.stringify([window.item, rows]).includes("\\u001b"));
});

test("a key stays masked in the item, the rows, the timeline, the copied prompt and the storage", async (t) => {
  const { world, open } = setUp(t);
  const key = `ghp_${"a1B2".repeat(9)}`;
  const agent = world.agent().prompt(`No, the token ${key} is never cleared.`).reply(CONCESSION).edit("src/cache.ts");
  agent.write([agent.format.call("pending", "Bash", { command: `deploy --token ${key}` })[0]]);
  const window = await open();
  const [session] = window.view.sessions;
  const shown = [
    window.item,
    window.rows,
    window.rows[0].tooltip(),
    window.rows[0].children[0].tooltip(),
    window.output,
    await window.monitor.timeline(agent.id),
  ];
  const prompts = session.findings.map((finding) => source.verifyPrompt(finding));
  window.close();
  for (const text of [
    ...shown.map((part) => JSON.stringify(part)),
    ...prompts,
    readFileSync(window.options.storage, "utf8"),
  ]) {
    assert.ok(!text.includes(key.slice(4)), text);
  }
  assert.match(prompts[0], /I said: "No, the token .* is never cleared\."/);
});

test("no pasted secret reaches the editor's storage or the timeline", async (t) => {
  const { world, open } = setUp(t);
  const forms = readFileSync(join(ROOT, "tests/fixtures/secrets.txt"), "utf8").trim().split("\n").slice(1);
  // A session for each, since the storage keeps the start of a session's first prompt.
  const agents = forms.map((form) => {
    const secret = form.replace(/[«»]|~~/g, "").replaceAll("⏎", "\n");
    const agent = world.agent().prompt(`${secret}\n${CLAIM}`).reply(`${CONCESSION}\n${secret}`).edit("src/cache.ts");
    return agent.call("Bash", { command: "make" }, secret);
  });
  const window = await open();
  assert.equal(window.view.sessions.length, forms.length);
  for (const [index, { id }] of agents.entries()) {
    assert.doesNotMatch(JSON.stringify(await window.monitor.timeline(id)), /FAKE/, forms[index]);
  }
  window.close();
  const stored = readFileSync(window.options.storage, "utf8");
  assert.ok(stored.includes("[masked]"));
  assert.deepEqual(stored.match(/.{0,40}FAKE.{0,10}/g), null);
});

test("the sample opens with a cave-in, and leaves nothing behind", async (t) => {
  const window = await setUp(t).open();
  window.monitor.playSample();
  await window.sees({ level: "warn", unseen: 1, calls: 0 });
  assert.equal(window.item.text, "$(warning) demur 1 · Sample");
  assert.match(window.item.tooltip, /^\*\*Unverified agreement/m);
  window.monitor.closeTimeline();
  await window.sees({ level: "ok", unseen: 0, sessions: 0 });
});

test("a stopped monitor says why, and a click restarts it", () => {
  const { text, tooltip, command } = source.appearance({ phase: "stopped", reason: "out of memory" }, 0, "/");
  assert.deepEqual([text, command], ["$(debug-disconnect) demur: stopped", "demur.restart"]);
  assert.match(tooltip, /out of memory/);
});

test("a long timeline comes in parts, each step once, and then only what is new", async (t) => {
  const { world, open } = setUp(t);
  const agent = world.agent().quickEdits(150);
  const { monitor } = await open();
  const first = await monitor.timeline(agent.id);
  const second = await monitor.timeline(agent.id, first.progress);
  agent.search();
  const third = await monitor.timeline(agent.id, second.progress);
  assert.deepEqual(
    [first, second, third].map(({ steps, fresh, rest }) => [steps.length, fresh, rest?.total]),
    [
      [200, true, undefined],
      [100, false, 300],
      [1, false, 301],
    ],
  );
});

test("a finding's file is found from where the agent was by then", async (t) => {
  const { world, open } = setUp(t);
  const agent = world.agent().search();
  agent.cwd = world.folder("home/shop/api");
  agent.quickEdits(4);
  const [finding] = (await open()).view.sessions[0].findings;
  assert.equal(source.fileOf(finding), join(agent.cwd, "src/part4.ts"));
});
