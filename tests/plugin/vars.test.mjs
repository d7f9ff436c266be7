import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { ROOT } from "../../tools/lib/paths.mjs";
import { edit, load } from "./host.mjs";

const BUDGET = 20_000;
const manifest = { var_budget: String(BUDGET) };

/** As the Extism runtime counts them. @param {Map<string, string>} vars */
const bytes = (vars) => [...vars].reduce((sum, [name, value]) => sum + 48 + Buffer.byteLength(name + value), 0);

/** @param {Parameters<typeof load>[0]} options */
async function counter(options) {
  const { call } = await load(options);
  /** @param {string} session @param {number} [file] @returns {Promise<number>} */
  const calls = async (session, file) => (await call("observe", edit(session, file))).status.calls;
  return { call, calls };
}

test("the longest-idle sessions go first, and the vars stay within the budget", async () => {
  const vars = new Map();
  const { calls } = await counter({ manifest, vars });
  for (let index = 0; index < 300; index++) {
    assert.equal(await calls("busy", index), index + 1);
    await calls(`brief-${index}`);
    assert.ok(bytes(vars) <= BUDGET, `${bytes(vars)} bytes after ${index}`);
  }
  assert.deepEqual([await calls("brief-299"), await calls("brief-285"), await calls("brief-0")], [2, 2, 1]);
});

test("an outcome says when a live session was dropped, but not an idle one", async () => {
  /** @param {number} apart The milliseconds between sessions. */
  async function notices(apart) {
    const vars = new Map();
    const { call } = await counter({ manifest, vars });
    const messages = [];
    for (let index = 0; index < 100; index++) {
      const outcome = await call("observe", { type: "start", session: `s${index}`, at: 1.8e12 + index * apart });
      for (const { message } of outcome.notices) messages.push(message);
    }
    return { messages, dropped: 100 - (vars.size - 1) };
  }
  const live = await notices(1);
  assert.equal(live.messages.length, live.dropped);
  assert.match(live.messages[0], /dropped another live session/);
  assert.deepEqual(await notices(3_600_000), { messages: [], dropped: live.dropped });
});

test("sessions that grow push others out", async () => {
  const vars = new Map();
  const { call } = await counter({ manifest, vars });
  for (let index = 0; index < 30; index++) await call("observe", { type: "start", session: `s${index}` });
  assert.equal(vars.size, 31);
  for (let index = 0; index < 600; index++) {
    await call("observe", { ...edit(`s${index % 6}`, index), id: `call-${index}` });
    assert.ok(bytes(vars) <= BUDGET);
  }
  assert.ok(vars.size < 31);
});

test("a session id of any length takes little room", async () => {
  const vars = new Map();
  const { calls } = await counter({ vars });
  const long = "x".repeat(100_000);
  assert.deepEqual([await calls(`${long}a`), await calls(`${long}b`), await calls(`${long}a`)], [1, 1, 2]);
  assert.ok(bytes(vars) < 3000);
});

test("forget drops one session and frees its room", async () => {
  const vars = new Map();
  const { call, calls } = await counter({ vars });
  await calls("a");
  const onlyA = new Map(vars);
  await calls("b");
  assert.deepEqual(await call("forget", { session: "b" }), { forgotten: true });
  assert.deepEqual(await call("forget", { session: "b" }), { forgotten: false });
  assert.deepEqual(vars, onlyA);
  assert.deepEqual([await calls("a"), await calls("b")], [2, 1]);
});

test("the vars are all the state: new instances take them over and keep the budget", async () => {
  const vars = new Map();
  for (let instance = 0; instance < 20; instance++) {
    const { calls } = await counter({ manifest, vars });
    assert.equal(await calls("busy"), instance + 1);
    for (let index = 0; index < 10; index++) await calls(`brief-${instance}-${index}`);
    assert.ok(bytes(vars) <= BUDGET);
  }
});

test("vars that the host erases or puts back are believed", async () => {
  const vars = new Map();
  const { calls } = await counter({ vars });
  await calls("s");
  const saved = new Map(vars);
  await calls("s");
  saved.forEach((value, name) => vars.set(name, value));
  assert.equal(await calls("s"), 2);
  vars.clear();
  assert.equal(await calls("s"), 1);
});

test("a ledger that is damaged or newer costs no session its counts", async () => {
  for (const ledger of ["garbage", "2,1:1", "1,x:y,,7:4294967295,7:4294967295"]) {
    const vars = new Map();
    await (await counter({ vars })).calls("s");
    vars.set("demur:ledger", ledger);
    const { calls } = await counter({ vars });
    assert.deepEqual([await calls("s"), await calls("t"), await calls("s")], [2, 1, 3]);
  }
});

test("vars in format 1 still open", async () => {
  const fixture = readFileSync(join(ROOT, "tests/fixtures/formats/extism-vars-v1.json"), "utf8");
  const vars = new Map(Object.entries(JSON.parse(fixture)));
  const { call, calls } = await counter({ manifest, vars });
  assert.equal(await calls("busy"), 4);
  // Only the ledger can tell that the other session is there to be dropped.
  for (let index = 0; index < 60; index++) await calls(`brief-${index}`);
  assert.deepEqual(await call("forget", { session: "idle" }), { forgotten: false });
  assert.equal(await (await counter({ vars: new Map(Object.entries(JSON.parse(fixture))) })).calls("idle"), 2);
});
