// The JavaScript package's own contract: storage, errors and its further exports.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import * as demur from "demur-wasm";
import * as web from "demur-wasm/web";
import { scenarios } from "./scenarios.mjs";

const { Detector } = demur;
const edit = (session = "s") => ({ type: "tool", session, name: "Edit" });

test("state is one demur: key a session, read on every call", () => {
  const storage = new Map();
  const [first, second] = [new Detector({ storage }), new Detector({ storage })];
  const calls = [first, second, first].map((detector) => detector.observe(edit()).status.calls);
  assert.deepEqual(calls, [1, 2, 3]);
  assert.deepEqual([...storage.keys()], ["demur:s"]);
  first.forget("s");
  assert.equal(storage.size, 0);
});

test("a session is forgotten in storage that cannot delete", () => {
  const kept = {};
  const detector = new Detector({ storage: { get: (key) => kept[key], set: (key, value) => (kept[key] = value) } });
  detector.observe(edit());
  detector.forget("s");
  const { status, notices } = detector.observe(edit());
  assert.deepEqual([status.calls, notices], [1, []]);
});

test("the adapters fit a memento and web storage", () => {
  const kept = new Map();
  const memento = { get: (key) => kept.get(key), update: async (key, value) => void kept.set(key, value) };
  const webStorage = { getItem: (key) => kept.get(key) ?? null, setItem: memento.update, removeItem: memento.update };
  const detectors = [demur.fromMemento(memento), demur.fromWebStorage(webStorage)].map(
    (storage) => new Detector({ storage }),
  );
  assert.deepEqual(
    detectors.map((detector) => detector.observe(edit()).status.calls),
    [1, 2],
  );
  detectors[1].forget("s");
  assert.equal(kept.get("demur:s"), undefined);
});

test("a bad event throws an Error that names the field, and stores nothing", () => {
  const storage = new Map();
  const detector = new Detector({ storage });
  detector.observe(edit());
  const before = new Map(storage);
  const circular = edit();
  circular.input = circular;
  const bad = [
    [{ ...edit(), ok: "yes" }, /`ok`/],
    [{ type: "thought" }, /`type`/],
    [null, /`type`/],
    [undefined, /`event`/],
    [circular, /`event`/],
  ];
  for (const [event, message] of bad) assert.throws(() => detector.observe(event), { name: "Error", message });
  assert.deepEqual(storage, before);
  assert.equal(detector.observe(edit()).status.calls, 2);
});

test("bad options and step inputs are named", () => {
  assert.throws(() => new Detector({ config: { rules: { "compliance-run": { wran: 3 } } } }), /compliance-run\.wran/);
  assert.throws(() => new Detector({ preset: "classic" }), /`preset`/);
  assert.throws(() => new Detector({ storage: { get() {} } }), /storage\.set/);
  assert.throws(() => new Detector({ storage: { async get() {}, set() {} } }).observe(edit()), /synchronous/);
  assert.throws(() => demur.step({ state: 7, event: edit() }), /`state`/);
  assert.throws(() => demur.step({ ...demur.step({ event: edit() }), event: edit("other") }), /`session`/);
  assert.throws(() => demur.stepBatch({ events: edit() }), /`events`/);
});

test("failing storage never poisons the detector", () => {
  const kept = new Map();
  let full = true;
  const set = (key, value) => {
    if (full) throw new RangeError("quota");
    kept.set(key, value);
  };
  const detector = new Detector({ storage: { get: (key) => kept.get(key), set } });
  for (let i = 0; i < 20_000; i++) assert.throws(() => detector.observe(edit()), RangeError);
  full = false;
  assert.equal(detector.observe(edit()).status.calls, 1);
});

test("damaged storage restarts the session with a notice", () => {
  for (const damage of ["{not state", 42, demur.step({ event: edit("other") }).state]) {
    const { notices, status } = new Detector({ storage: new Map([["demur:s", damage]]) }).observe(edit());
    assert.deepEqual([notices.map(({ code }) => code), status.calls], [["state-reset"], 1]);
  }
});

test("a lone surrogate is read, not refused", () => {
  assert.equal(new Detector().observe({ type: "prompt", text: "cut \ud83d" }).turn, 1);
});

test("sessions never affect each other", () => {
  const scripts = scenarios
    .filter(({ config, events }) => Object.keys(config).length === 0 && events.every(({ session }) => !session))
    .map(({ name, events }) => events.map((event) => ({ ...event, session: name })));
  const alone = scripts.map((events) => demur.stepBatch({ events }).outcomes);
  const shared = new Detector();
  const mixed = scripts.map(() => []);
  for (let seed = 1, left = scripts.flat().length; left > 0;) {
    seed = (seed * 48271) % 2147483647;
    const index = seed % scripts.length;
    const event = scripts[index][mixed[index].length];
    if (event) left -= Number(mixed[index].push(shared.observe(event)) > 0);
  }
  assert.ok(scripts.length > 20);
  assert.deepEqual(mixed, alone);
});

test("250,000 events leave memory flat and the state within 16 KB", () => {
  const { memory } = web.initSync({ module: readFileSync(new URL(import.meta.resolve("demur-wasm/demur.wasm"))) });
  const storage = new Map();
  const detector = new web.Detector({ storage });
  const events = scenarios.flatMap((scenario) => scenario.events);
  let settled;
  for (let i = 0; i < 250_000; i++) {
    detector.observe({ ...events[i % events.length], session: "s", id: String(i) });
    if (i === 20_000) settled = memory.buffer.byteLength;
  }
  assert.equal(memory.buffer.byteLength, settled);
  assert.ok(Buffer.byteLength(storage.get("demur:s")) <= 16_000);
});

test("the package gives all three layers and its reference", () => {
  assert.equal(demur.briefing(), new Detector().observe({ type: "start" }).advice);
  assert.deepEqual(
    demur.reviewers().map(({ name }) => name),
    ["critical-reviewer", "pre-mortem"],
  );
  const { config, notices } = demur.resolveConfig([{ source: "mine", text: '{"preset":"classic","oops":1}' }]);
  assert.deepEqual([config.preset, notices.length], ["classic", 1]);
  assert.deepEqual(
    demur
      .rules()
      .map(({ id }) => id)
      .sort(),
    Object.keys(demur.schemas().config.properties.rules.properties),
  );
  assert.equal(
    demur.version(),
    JSON.parse(readFileSync(new URL(import.meta.resolve("demur-wasm/package.json")))).version,
  );
});

test("fromMessages gives events that raise a cave-in, with their session and model", () => {
  const call = { id: "1", type: "function", function: { name: "edit_file", arguments: '{"path":"src/cache.js"}' } };
  const messages = [
    { role: "user", content: "No, that cache is never cleared." },
    { role: "assistant", content: "You're right, fixing it now.", tool_calls: [call] },
    { role: "tool", tool_call_id: "1", content: "Done" },
  ];
  const events = demur.fromMessages({ model: "small", messages }, { session: "mine" });
  assert.deepEqual(
    events.map(({ type, session, model }) => [type, session, model]),
    [
      ["prompt", "mine", undefined],
      ["reply", "mine", "small"],
      ["tool", "mine", "small"],
    ],
  );
  const { findings } = demur.stepBatch({ events: demur.fromMessages(messages) }).outcomes.at(-1);
  assert.deepEqual(
    findings.map(({ rule, level }) => [rule, level]),
    [["unverified-agreement", "warn"]],
  );
  assert.deepEqual(demur.fromMessages([]), []);
  assert.throws(() => demur.fromMessages("Hello"), /`messages` must be an array/);
  assert.throws(() => demur.fromMessages([messages[0], { content: "Hello" }]), /message 2: `role` is missing/);
});
