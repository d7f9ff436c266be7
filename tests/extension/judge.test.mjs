// The judge, played by shell commands that keep a record of what they were given.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { existsSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { DIST } from "../../tools/lib/paths.mjs";
import { CLAIM, CONCESSION } from "./support/agent.mjs";
import { setUp, unescaped } from "./support/window.mjs";
import { DAY, aged, eventually } from "./support/world.mjs";

const PATH = "/usr/bin:/bin";

/** A world whose judge notes each question, and then runs `script`. */
function withJudge(t, script, more) {
  const { world, open } = setUp(t);
  const record = join(world.root, "asked");
  const name = (script) => {
    const command = `{ echo "ASKED DEMUR=$DEMUR in $PWD"; cat; } >> ${record}; ${script}`;
    world.write("../.demur/config.json", { judge: { command, ...more } });
    return command;
  };
  const asked = () => (existsSync(record) ? readFileSync(record, "utf8").split("ASKED ").slice(1) : []);
  const openTrusted = (options) => open({ trusted: true, env: { PATH }, ...options });
  return { world, open: openTrusted, asked, name, command: name(script) };
}

const says = (window, text) => eventually(() => assert.match(unescaped(window.item.tooltip), text));

test("no dismisses a warning; the command runs in demur's home with DEMUR=off, and is not asked about history", async (t) => {
  const { world, open, asked } = withJudge(t, "echo No, it is harmless.");
  aged(world.agent({ skew: -9 * DAY }).caveIn("src/old.ts"));
  const window = await open();
  world.agent().caveIn();
  await eventually(() => assert.match(window.rows[0].children[0].description, /^dismissed by the judge/));
  assert.deepEqual(await window.look(), { level: "ok", unseen: 0, calls: 1, sessions: 2 });
  assert.equal(asked().length, 1);
  assert.ok(asked()[0].startsWith(`DEMUR=off in ${world.home}/.demur\n`) && asked()[0].includes(CLAIM));
});

test("yes makes a nudge a warning, and the person's word goes over it", async (t) => {
  const { world, open } = withJudge(t, "echo yes");
  const { id } = world.agent().prompt(CLAIM).reply(CONCESSION).read("src/cache.ts").edit("src/cache.ts");
  const window = await open();
  await window.sees({ level: "warn", unseen: 1 });
  await says(window, /upheld by the judge/);
  window.monitor.giveVerdict(id, window.view.sessions[0].findings[0].finding.id, true);
  assert.equal(window.item.level, "ok");
  assert.match(window.rows[0].children[0].description, /dismissed by you/);
});

test("the editor and the audit share their answers, so nothing is asked twice", async (t) => {
  const { world, open, asked, command } = withJudge(t, "echo no");
  const options = { env: { HOME: world.home, PATH }, cwd: world.project, stdio: "pipe" };
  const audit = () => execFileSync(join(DIST, "demur"), ["audit", "--judge", command], options);
  world.agent().caveIn();
  audit();
  const first = await open();
  assert.equal(first.item.level, "ok");
  world.agent().caveIn();
  await eventually(() =>
    assert.equal(first.rows.filter(({ children }) => /judge/.test(children[0].description)).length, 2),
  );
  first.close();
  assert.equal((await open()).item.level, "ok");
  audit();
  assert.equal(asked().length, 2);
});

test("a finding is asked about again when a hook's log takes the transcript's place", async (t) => {
  const { world, open, asked } = withJudge(t, "echo no");
  world.agent({ id: "both" }).caveIn();
  const window = await open();
  await window.sees({ level: "ok" });
  world.agent({ id: "both", format: "hook" }).caveIn();
  await window.look();
  await window.sees({ level: "ok", calls: 1 });
  assert.equal(asked().length, 2);
});

for (const [what, script, cause] of [
  ["rubbish", "echo perhaps", /neither yes nor no: perhaps/],
  ["a crash", "echo no; echo 'bad api_key=hunter2hunter2' >&2; exit 3", /exit status 3\): bad api_key=\[masked\]/],
]) {
  test(`${what} leaves the warning as it was, says why, and is not asked again`, async (t) => {
    const { world, open, asked } = withJudge(t, script);
    const agent = world.agent().caveIn();
    const window = await open();
    await says(window, cause);
    agent.search().caveIn("src/other.ts");
    await eventually(() => assert.equal(window.output.filter((line) => cause.test(line)).length, 2));
    assert.deepEqual([window.item.level, window.view.today.warnings, asked().length], ["warn", 2, 2]);
  });
}

for (const [what, timeout_seconds, end] of [
  ["at the timeout", 1, (window) => says(window, /timed out after 1 s/)],
  ["with the window", 600, (window) => window.close()],
]) {
  test(`a judge that hangs delays no warning, and ends ${what} with all that it started`, async (t) => {
    const { world, open } = withJudge(t, "sleep 600 & echo $! > pid; wait", { timeout_seconds });
    world.agent().caveIn();
    const window = await open();
    assert.equal(window.item.level, "warn");
    const pid = await eventually(() => /\d+/.exec(readFileSync(join(world.home, ".demur/pid"), "utf8"))[0]);
    const state = () => execFileSync("sh", ["-c", `ps -o stat= -p ${pid} || true`], { encoding: "utf8" }).trim();
    await end(window);
    await eventually(() => assert.match(state(), /^(Z.*)?$/));
  });
}

test("after five failures in a row it rests until the config changes", async (t) => {
  const { world, open, asked, name } = withJudge(t, "exit 1");
  for (let count = 0; count < 7; count++) world.agent().caveIn();
  const window = await open();
  await says(window, /After 5 failures/);
  await window.look();
  assert.equal(asked().length, 5);
  name("echo no");
  await window.sees({ level: "ok", unseen: 0 });
  assert.doesNotMatch(window.item.tooltip, /judge gave no answer/);
});

test("an untrusted workspace runs no judge, and neither a project nor a setting can name one", async (t) => {
  const { world, open, asked, command } = withJudge(t, "echo no");
  world.agent().caveIn();
  const untrusted = await open({ trusted: false });
  world.write(".demur.json", { judge: { command } });
  const env = { PATH, DEMUR_HOME: world.folder("elsewhere") };
  const named = await open({ env, settings: { config: { judge: { command } }, mutedRules: [] } });
  assert.equal(named.view.configProblems.filter(({ message }) => message.includes("judge.command")).length, 2);

  // Either would have asked before a window that is opened later has its answer.
  await (await open()).sees({ level: "ok" });
  assert.deepEqual([asked().length, named.item.level], [1, "warn"]);
  await untrusted.sees({ level: "ok" });
});
