// The CLI, the page and the extension are given the same files, and must show the same sessions, calls and findings.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { readFileSync, readdirSync, writeFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { test } from "node:test";

import { DIST } from "../../tools/lib/paths.mjs";
import { sessionsInPage } from "../browser/support.mjs";
import { setUp } from "../extension/support/window.mjs";
import { MINUTE } from "../extension/support/world.mjs";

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

function fromCli({ home, project }, paths) {
  const options = { env: { HOME: home }, cwd: project, encoding: "utf8" };
  const report = JSON.parse(execFileSync(join(DIST, "demur"), ["audit", "--format", "json", ...paths], options));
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
