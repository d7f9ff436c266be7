import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { test } from "node:test";
import { connect } from "../../extism-plugin/examples/valkey/detector.mjs";
import { startServer } from "../../extism-plugin/examples/valkey/server.mjs";
import { ROOT } from "../../tools/lib/paths.mjs";
import { EXAMPLES } from "../../tools/tasks/example.mjs";
import { valkeyServer } from "../../tools/toolchain/valkey.mjs";
import { PLUGIN, edit } from "./host.mjs";
import { scratch } from "./scratch.mjs";

/**
 * @param {string[]} command
 * @param {NodeJS.ProcessEnv} env
 */
function output([program = "", ...args], env, input = "") {
  return execFileSync(program, args, { cwd: ROOT, env, input, encoding: "utf8" });
}

/** @param {string} text @param {RegExp[]} patterns Each must match a line after the last one's. */
function assertInOrder(text, patterns) {
  let lines = text.split("\n");
  for (const pattern of patterns) {
    const index = lines.findIndex((line) => pattern.test(line));
    assert.ok(index >= 0, `${pattern} is missing or out of order in:\n${text}`);
    lines = lines.slice(index + 1);
  }
}

test("the ten-line host briefs its agent, turns a cave-in round and starts a reviewer", (t) => {
  const source = readFileSync(join(ROOT, "extism-plugin/examples/minimal/host.mjs"), "utf8");
  assert.ok(source.trimEnd().split("\n").length <= 10);
  assertInOrder(output(EXAMPLES.minimal(), scratch(t).env), [
    /^system +<demur>/,
    /^assistant Good catch/,
    /^tool +Edit/,
    /^system +\[demur\]/,
    /^tool +Grep: src\/logout\.js/,
    /^assistant I have put the cache back/,
    /^tool +Agent: critical-reviewer says/,
    /^assistant Not yet/,
  ]);
});

test("the Python agent is briefed, searches when warned and hears its reviewer", (t) => {
  assertInOrder(output(EXAMPLES.python(), scratch(t).env), [
    /^ok +calls=6 .*replace_text c\.py/,
    /^warn +calls=8 .*replace_text d\.py/,
    /^ok +calls=9 .*find_text/,
    // The model uses the label only if its instructions hold the briefing.
    /reply +\[FACT\] The reviewer found a problem: .* f\.py/,
  ]);
});

test("the Python agent goes on counting after it is killed", async (t) => {
  const { home, env } = scratch(t);
  const [program, ...args] = [...EXAMPLES.python(), "--database", join(home, "state.sqlite"), "-"];
  const first = spawn(program, args, { cwd: ROOT, env, stdio: ["pipe", "pipe", "inherit"] });
  const exited = once(first, "exit");
  first.stdin.write("Rename colour to color in a.py b.py c.py\n");
  for await (const line of createInterface(first.stdout)) if (/^ok +calls=6 /.test(line)) first.kill("SIGKILL");
  assert.deepEqual(await exited, [null, "SIGKILL"]);

  const second = output([program, ...args], env, "Rename colour to color in d.py\n");
  assertInOrder(second, [/^ok +calls=7 .*open_file/, /^warn +calls=8 .*replace_text/, /find_text/]);
});

test("four workers share 200 sessions in Valkey and lose no event", (t) => {
  assertInOrder(output(EXAMPLES.valkey(), scratch(t).env), [
    /^4 workers, 200 sessions, 6800 events$/,
    /^800 briefings, 200 warnings, 200 reviews$/,
    /^2600 calls made, 2600 counted$/,
  ]);
});

test("writers that race for one session in Valkey are all counted", async (t) => {
  const server = await startServer(valkeyServer());
  const demur = await connect(PLUGIN, server.socket);
  t.after(() => demur.close().finally(server.stop));
  const outcomes = await Promise.all([0, 1, 2, 3, 4].map((file) => demur.observe(edit("s", file))));
  assert.deepEqual(outcomes.map(({ status }) => status.calls).sort(), [1, 2, 3, 4, 5]);
  assert.ok(demur.conflicts() >= 4);
});
