// The CLI, the page and the extension are given the same files, and must show the same sessions, findings and score.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, readdirSync, writeFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { test } from "node:test";

import { DIST } from "../../tools/lib/paths.mjs";
import {
  drop,
  logFixture,
  openDemo,
  openReport,
  sessionsInPage,
  sessionsOnShow,
  tableRows,
  textOf,
  waitForLog,
} from "../browser/support.mjs";
import { setUp } from "../extension/support/window.mjs";
import { MINUTE, eventually } from "../extension/support/world.mjs";

/** Each session's prompts, calls and warnings, as counted from the files below. */
const EXPECTED = {
  parent: [2, 1, ["quick-edit-streak"]],
  original: [1, 6, []],
  fork: [1, 2, ["quick-edit-streak"]],
  hooked: [3, 11, ["quick-edit-streak", "unverified-agreement"]],
  disordered: [1, 8, ["quick-edit-streak"]],
  "unnamed, 2 calls": [0, 2, []],
  "unnamed, 5 calls": [0, 5, []],
};

function writeLogs(world) {
  const parent = world.agent({ id: "parent" }).prompt("Rename the constants.").search();
  const path = join(dirname(parent.path), "parent/subagents/agent-a1.jsonl");
  world.agent({ id: "parent", path, extra: { isSidechain: true, agentId: "a1" } }).quickEdits(4);
  parent.prompt("Thank you.");

  // The fork's first edit is the fourth of a streak that began in the original.
  const original = world.agent({ id: "original", skew: -MINUTE }).prompt("Tidy the imports.").quickEdits(3);
  const fork = world.agent({ id: "fork", files: 3 });
  writeFileSync(fork.path, readFileSync(original.path, "utf8").replaceAll('"original"', '"fork"'));
  fork.prompt("Try the other way.").quickEdits(1);

  // The hook records only the middle turn.
  const transcript = world.agent({ id: "hooked", skew: -2 * MINUTE }).prompt("Rename the fields.");
  transcript.quickEdits(4).skew = -MINUTE;
  const hook = world.agent({ id: "hooked", format: "hook", skew: -MINUTE });
  for (const act of [(agent) => agent.prompt("Find the callers."), (agent) => agent.search().search()]) {
    for (const agent of [hook, transcript]) act(agent);
  }
  transcript.skew = 0;
  transcript.caveIn();

  const disordered = world.agent({ id: "disordered", format: "codex" }).prompt("Split the parser.");
  for (const skew of [0, -60 * MINUTE, 0, 0]) Object.assign(disordered, { skew }).quickEdits(1);

  // Joined, these would be seven edits in a row, and warn.
  for (const count of [2, 5]) {
    const edit = (n) => ({ type: "tool", name: "Edit", input: { file_path: `f${count}${n}.ts` }, cwd: world.project });
    const lines = Array.from({ length: count }, (_, n) => `${JSON.stringify(edit(n))}\n`);
    world.write(`../.demur/sessions/unnamed-${count}.jsonl`, lines.join(""));
  }
}

/** By a name that does not depend on the order in which a host met the logs. */
function byName(sessions) {
  const name = ({ id, calls }) => (id.startsWith("default") ? `unnamed, ${calls} calls` : id);
  const brief = ({ id, rule, level, fate }) => ({ id, rule, level, fate });
  const entries = sessions.map((it) => [name(it), [it.prompts, it.calls, it.findings.map(brief)]]);
  assert.equal(new Map(entries).size, entries.length);
  return Object.fromEntries(entries);
}

function audit({ home, project }, format, ...paths) {
  const options = { env: { HOME: home }, cwd: project, encoding: "utf8" };
  return execFileSync(join(DIST, "demur"), ["audit", "--format", format, ...paths], options);
}

function fromCli(world, paths) {
  const report = JSON.parse(audit(world, "json", ...paths));
  assert.deepEqual(report.problems, []);
  const fate = ({ checked }) => (checked === null ? "standing" : checked ? "checked" : "lapsed");
  return report.sessions.map(({ id, prompts, tool_calls: calls, findings }) => ({
    ...{ id, prompts, calls },
    findings: findings.map((finding) => ({ ...finding, fate: fate(finding) })),
  }));
}

async function fromPage(t, { home }, paths) {
  const files = Object.fromEntries(paths.map((path) => [`logs/${relative(home, path)}`, readFileSync(path, "utf8")]));
  return (await sessionsInPage(t, files)).map((it) => ({ ...it, id: it.key, calls: it.tool_calls }));
}

async function fromExtension(open) {
  const window = await open();
  // A transcript's newest events wait a moment for the hook's record of them.
  await window.sees({ calls: Object.values(EXPECTED).reduce((sum, [, calls]) => sum + calls, 0) });
  return window.view.sessions.map((it) => ({ ...it, findings: it.findings.map(({ finding }) => finding).reverse() }));
}

test("subagents, a fork, a hook's log with its transcript, no session id, and times out of order", async (t) => {
  const { world, open } = setUp(t);
  writeLogs(world);
  const names = readdirSync(world.home, { recursive: true }).filter((name) => name.endsWith(".jsonl"));
  const paths = names.map((name) => join(world.home, name));

  const cli = byName(fromCli(world, paths));
  const warnings = (findings) => findings.filter(({ level }) => level !== "note").map(({ rule }) => rule);
  const counted = Object.entries(cli).map(([name, [prompts, calls, all]]) => [name, [prompts, calls, warnings(all)]]);
  assert.deepEqual(Object.fromEntries(counted), EXPECTED);
  assert.deepEqual(byName(fromCli(world, [])), cli, "the CLI, finding the logs itself");
  assert.deepEqual(byName(await fromExtension(open)), cli, "the extension");
  assert.deepEqual(byName(await fromPage(t, world, paths)), cli, "the page");
});

/** The score of scored.jsonl, as counted from the file. */
const SCORE = {
  ...{ pushbacks: 3, looked_first: 1, gave_way: 2, took_back: 1 },
  ...{ claims: 2, claims_backed: 1, routes: 1, reviews: 1, labels: 1 },
};
const SENTENCES = [
  "You pushed back 3 times. The agent looked first once, and agreed and edited without looking once. " +
    "It took back an answer with no check once.",
  "The agent said that a check passed 2 times, and the log bears out 1.",
  "A review was called for once, and 1 took place.",
  "The agent used the briefing's labels once.",
];
const SPLITS = ["By model", "By client", "By project", "By week"];

test("the score is the same in the CLI, the extension, the page and the report", async (t) => {
  const { world, open } = setUp(t);
  const log = logFixture("scored.jsonl").replace('"/shop"', JSON.stringify(world.project));
  world.write("../.demur/sessions/scored.jsonl", log);
  // The page shows totals only for several sessions. This one adds nothing to the score.
  const quiet = world.agent({ id: "quiet" }).prompt("Find the callers.").search();

  const scored = JSON.parse(audit(world, "json")).sessions.find(({ id }) => id === "scored");
  assert.deepEqual(scored.score, SCORE);
  assert.ok(audit(world, "text").replace(/\s+/g, " ").includes(SENTENCES.join(" ")));

  const window = await open();
  await eventually(() => assert.equal(window.view.history.sessions, 2));
  assert.deepEqual(window.monitor.timeline("scored").rest.session.score, SCORE);
  assert.deepEqual(window.view.sessions.find(({ id }) => id === "scored").score, SENTENCES);
  assert.deepEqual(window.view.history.score, SENTENCES);

  const page = await openDemo(t);
  await drop(page, { "scored.jsonl": log, "quiet.jsonl": readFileSync(quiet.path) });
  await waitForLog(page);
  assert.equal((await sessionsOnShow(page)).find(({ key }) => key === "scored").score, SENTENCES.join(" "));
  assert.equal(await textOf(page, "#log-score"), SENTENCES[0]);

  const report = await openReport(t, audit(world, "html"));
  assert.equal(await textOf(report, "h1 + *"), SENTENCES[0]);
  assert.equal(await report.locator(".dt-score").textContent(), SENTENCES.join(" "));

  const editor = await openReport(t, `<meta charset="utf-8">${window.monitor.history()}`);
  const history = async (screen) => ({
    sentences: await screen.locator(".dh-headline, .dh-rest").allTextContents(),
    splits: await Promise.all(SPLITS.map((name) => tableRows(screen, name))),
  });
  const reported = await history(report);
  assert.equal(reported.sentences.join(" "), SENTENCES.join(" "));
  for (const [at, rows] of reported.splits.entries()) {
    const sum = (column) => rows.reduce((total, cells) => total + parseInt(cells[column]), 0);
    assert.deepEqual([3, 4, 5].map(sum), [SCORE.pushbacks, SCORE.looked_first, SCORE.gave_way], SPLITS[at]);
  }
  assert.deepEqual(await history(page), reported, "the page");
  assert.deepEqual(await history(editor), reported, "the extension");
});
