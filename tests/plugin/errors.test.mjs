import assert from "node:assert/strict";
import { test } from "node:test";
import { edit, load } from "./host.mjs";

const STOP = '{"type":"stop"}';
/** An event of this many levels in all. @param {number} depth */
const nested = (depth) => `{"type":"tool","name":"x","input":${"[".repeat(depth - 1)}${"]".repeat(depth - 1)}}`;

/** @type {[string, string, RegExp][]} */
const BAD = [
  ["observe", "", /event: not valid JSON/],
  ["observe", '{"type":"stop"', /event: not valid JSON/],
  ["observe", '{"session":"s"}', /`type` is missing/],
  ["observe", '{"type":"thought","session":"s"}', /`type` must be/],
  ["observe", '{"type":"tool","session":"s"}', /`name` is missing/],
  ["observe", '{"type":"stop","session":"s","at":"\\u0000noon"}', /`at` must be.*noon/],
  ["observe", nested(128), /128 levels/],
  ["step", "", /`event` is missing/],
  ["step", `[null,${STOP}]`, /input: must be a JSON object/],
  ["step", '{"state":', /input: not valid JSON/],
  ["step", STOP, /`event` is missing/],
  ["step", `{"state":{"v":1},"event":${STOP}}`, /`state` must be/],
  ["step", '{"event":{"type":"prompt","text":7}}', /event: `text` must be a string/],
  ["step", `{"event":${nested(10_000)}}`, /128 levels/],
  ["step", `{"event":${STOP},"config":{"preset":"harsh"}}`, /config: `preset`/],
  ["step", `{"event":${STOP},"config":7}`, /config: /],
  ["step_batch", "{}", /`events` is missing/],
  ["step_batch", `{"events":${STOP}}`, /`events` must be a sequence/],
  ["step_batch", `{"events":[${STOP},{"type":"reply"}]}`, /events\[1\]: `text` is missing/],
  ["step_batch", `{"events":[${STOP},{"type":"stop","session":"b"}]}`, /events\[1\]: `session`/],
  ["forget", "{}", /`session` is missing/],
  ["forget", '{"session":7}', /`session` must be a string/],
  ["briefing", '{"config":{"brefing":{}}}', /`brefing`/],
];

test("an error names its field and leaves the vars as they were", async () => {
  const vars = new Map();
  const { raw, call } = await load({ vars });
  await call("observe", edit("s"));
  const before = new Map(vars);
  for (const [name, input, message] of BAD) {
    await assert.rejects(raw(name, input), message);
    assert.deepEqual(vars, before);
  }
  assert.equal((await call("observe", edit("s"))).status.calls, 2);
});

test("errors leave no memory behind", async () => {
  const { raw, call, memoryBytes } = await load();
  const failAll = async () => {
    for (const [name, input] of BAD) await assert.rejects(raw(name, input.slice(0, 400)));
  };
  await failAll();
  const before = await memoryBytes();
  for (let round = 0; round < 300; round++) await failAll();
  assert.equal(await memoryBytes(), before);
  assert.equal((await call("observe", edit("s"))).status.calls, 1);
});

test("an event may be nested 127 deep, inside a request too", async () => {
  const { raw } = await load();
  assert.equal((await raw("observe", nested(127))).kind, "neutral");
  assert.equal((await raw("step_batch", `{"events":[${nested(127)}]}`)).outcomes[0].kind, "neutral");
});

test("another session's event is an error in step", async () => {
  const { call } = await load();
  const { state } = await call("step", { state: null, event: edit("a") });
  await assert.rejects(call("step", { state, event: edit("b") }), /`session` is "b".*"a"/);
});

test("a bad manifest is an error that names the key, and nothing is stored", async () => {
  for (const [manifest, message] of /** @type {const} */ ([
    [{ config: '{"rules":{"compliance-run":{"warn":0}}}' }, /config: `rules\.compliance-run\.warn`/],
    [{ config: "classic" }, /config: not valid JSON/],
    [{ var_budget: "1 MB" }, /manifest: `var_budget`/],
    [{ var_budget: "100" }, /manifest: `var_budget`/],
  ])) {
    const vars = new Map();
    const { call } = await load({ manifest, vars });
    await assert.rejects(call("observe", edit("s")), message);
    assert.equal(vars.size, 0);
  }
});

test("state that is damaged or from a newer version restarts its session with a notice", async () => {
  const vars = new Map();
  const { call } = await load({ vars });
  await call("observe", edit("s"));
  const [name, good] = [...vars].find(([name]) => name !== "demur:ledger") ?? [];
  for (const [state, cause] of [
    ["garbage", /damaged/],
    [good.slice(0, -9), /damaged/],
    ["[".repeat(50_000), /damaged/],
    ["\ud83d", /damaged/],
    ['{"v":99,"session":"s"}', /newer/],
  ]) {
    vars.set(name, state);
    const stepped = await call("step", { state, event: edit("s") });
    for (const outcome of [stepped.outcome, await call("observe", edit("s"))]) {
      assert.equal(outcome.notices[0].code, "state-reset");
      assert.match(outcome.notices[0].message, cause);
      assert.equal(outcome.status.calls, 1);
    }
    assert.deepEqual((await call("observe", edit("s"))).notices, []);
  }
});

test("a host that refuses a write loses no session, and the instance works on", async () => {
  const vars = new Map();
  const { call } = await load({ vars });
  await call("observe", edit("a"));
  const before = new Map(vars);
  vars.set = () => assert.fail("the store is full");
  for (const session of ["a", "b"]) await assert.rejects(call("observe", edit(session)), /store is full/);
  Reflect.deleteProperty(vars, "set");
  assert.deepEqual(vars, before);
  assert.equal((await call("observe", edit("a"))).status.calls, 2);
  assert.equal((await call("observe", edit("b"))).status.calls, 1);
});
