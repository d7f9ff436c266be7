// "Not a problem", from this window, another one or a terminal; and the score that heads the tooltip.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { appendFileSync, existsSync, statSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { DIST } from "../../tools/lib/paths.mjs";
import { CLAIM } from "./support/agent.mjs";
import { source } from "./support/source.mjs";
import { setUp, unescaped } from "./support/window.mjs";
import { DAY, aged, eventually } from "./support/world.mjs";

const demur = (world, ...args) =>
  execFileSync(join(DIST, "demur"), args, { env: { HOME: world.home }, cwd: world.project, stdio: "pipe" });
const audit = (world) => JSON.parse(demur(world, "audit", "--format", "json"));

/** Gives a verdict on the session's latest warning, as its row would. */
function give(window, { id }, dismissed) {
  const { findings } = window.monitor.timeline(id).rest.session;
  return window.monitor.giveVerdict(id, findings.findLast(({ level }) => level !== "note").id, dismissed);
}

test("a dismissal clears the item and the totals, holds in the next window and the audit, and can be undone", async (t) => {
  const { world, open } = setUp(t);
  const agent = world.agent().caveIn();
  const audited = () => audit(world).sessions[0].findings.find(({ level }) => level === "warn");
  const first = await open();
  assert.match(first.item.tooltip, /\[Not a problem\]/);
  give(first, agent, true);
  assert.deepEqual([first.item.text, first.item.level, first.view.today.warnings], ["$(eye) demur", "ok", 0]);
  assert.equal(statSync(join(world.home, ".demur/verdicts.jsonl")).mode & 0o777, 0o600);
  first.close();

  const next = await open();
  const [row] = next.rows[0].children;
  assert.match(row.description, /^dismissed by you/);
  assert.deepEqual([/undoDismissal/.test(row.context), /dismiss /.test(row.context)], [true, false]);
  assert.equal(next.monitor.timeline(agent.id).rest.session.warnings, 0);
  assert.equal(audited().verdict.right, false);

  give(next, agent, false);
  assert.deepEqual(await next.look(), { level: "warn", unseen: 0, calls: 1, sessions: 1 });
  assert.equal(audited().verdict, null);
});

test("`demur dismiss` in a terminal reaches an open window, and so does its undo", async (t) => {
  const { world, open } = setUp(t);
  world.agent().caveIn();
  const window = await open();
  await window.sees({ level: "warn", unseen: 1 });
  demur(world, "dismiss");
  await window.sees({ level: "ok", unseen: 0 });
  demur(world, "dismiss", "--undo");
  await window.sees({ level: "warn" });
});

test("the third dismissal of a rule in this workspace names it, and those of another project do not count", async (t) => {
  const { world, open } = setUp(t);
  const other = world.folder("home/other");
  const theirs = world.agent({ cwd: other }).caveIn();
  give(await open({ roots: [other], storage: join(world.root, "storage/other.json") }), theirs, true);
  const ours = [world.agent().caveIn(), world.agent().caveIn(), aged(world.agent({ skew: -30 * DAY }).caveIn())];
  const window = await open();
  assert.deepEqual(
    ours.map((agent) => give(window, agent, true)),
    [[], [], ["unverified-agreement"]],
  );
});

test("a command for a finding that is gone acts on no other", async (t) => {
  const { world, open } = setUp(t);
  const { id: session } = world.agent().caveIn().quickEdits(4);
  const window = await open();
  const subject = (target) => source.subjectOf(target, window.view, async (...ids) => window.monitor.finding(...ids));
  const { key, finding } = window.view.sessions[0].findings.find(({ finding }) => finding.level === "warn");
  const targets = [key, { session, key }, { session, finding: finding.id }];
  for (const target of targets) assert.equal((await subject(target)).view.key, key);

  window.monitor.configure({ config: {}, mutedRules: [finding.rule] });
  await window.look();
  for (const target of targets) await assert.rejects(subject(target), /no longer there/);
  assert.equal((await subject({ session })).session.key, session);
});

test("a damaged line among the verdicts is named, and costs no other", async (t) => {
  const { world, open } = setUp(t);
  const agents = [world.agent().caveIn(), world.agent().caveIn()];
  const window = await open();
  give(window, agents[0], true);
  appendFileSync(join(world.home, ".demur/verdicts.jsonl"), '{"v":1,"find');
  give(window, agents[1], true);
  assert.equal((await window.look()).level, "ok");
  assert.match(window.output.at(-1), /verdicts\.jsonl:3: /);
});

test("the sample's warning can be dismissed, which leaves demur's home alone", async (t) => {
  const { world, open } = setUp(t);
  const window = await open();
  const id = window.monitor.playSample();
  await eventually(() => assert.equal(window.item.level, "warn"));
  give(window, { id }, true);
  assert.deepEqual([window.item.level, existsSync(join(world.home, ".demur"))], ["ok", false]);
});

test("the tooltip begins with the score of the session at work, or else of the workspace, as the audit has them", async (t) => {
  const { world, open } = setUp(t);
  const past = world.agent({ skew: -9 * DAY });
  aged(past.caveIn().prompt(CLAIM).search().reply("It is cleared at logout."));
  const window = await open();
  const headline = () => /^\*\*(.*?)\*\*/.exec(unescaped(window.item.tooltip))[1];
  assert.equal(
    headline(),
    "You pushed back 2 times. The agent looked first once, and agreed and edited without looking once.",
  );
  const { id } = world.agent().caveIn();
  await window.look();
  assert.match(headline(), /^You pushed back once\./);
  assert.deepEqual(
    window.monitor.timeline(id).rest.session.score,
    audit(world).sessions.find((it) => it.id === id).score,
  );
});

test("a session whose log records no calls says why it is not judged", async (t) => {
  const { world, open } = setUp(t);
  world
    .agent({ format: "hook", extra: { calls_hidden: true } })
    .prompt(CLAIM)
    .reply("You're right, sorry.");
  const window = await open();
  const [row] = window.rows;
  assert.match(row.description, /^not judged/);
  for (const text of [window.item.tooltip, row.tooltip()]) assert.match(unescaped(text), /records no tool calls/);
});

test("a long session lists its latest warnings, counts them all, and still finds the first", async (t) => {
  const { world, open } = setUp(t);
  const agent = world.agent();
  for (let turn = 0; turn < 60; turn++) agent.caveIn().search();
  const window = await open();
  const warnings = audit(world).sessions[0].findings.filter(({ level }) => level !== "note");
  assert.equal((await window.look()).unseen, warnings.length);
  assert.equal(window.rows[0].children.at(-1).label, `${warnings.length - 50} earlier warnings`);
  const [first] = warnings;
  assert.equal(window.monitor.finding(agent.id, first.id).finding.turn, 1);
});
