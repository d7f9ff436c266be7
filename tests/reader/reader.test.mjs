// The JavaScript face of the log reader. What each format means is tested in crates/formats.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { Detector, LogReader } from "demur-wasm";

const file = (path) => readFileSync(new URL(`../../${path}`, import.meta.url));
const fixture = (name) => file(`tests/fixtures/logs/${name}.jsonl`);
const events = (...batches) => batches.flatMap(({ entries }) => entries.map(({ event }) => event));
const whole = (bytes, reader = new LogReader()) => events(reader.push(bytes), reader.finish());

test("the sample's events give its warnings", () => {
  const detector = new Detector();
  const findings = whole(file("samples/session.jsonl")).flatMap((event) => detector.observe(event).findings);
  assert.deepEqual(
    findings.filter(({ level }) => level !== "note").map(({ rule, level }) => `${level} ${rule}`),
    ["warn unverified-agreement", "warn quick-edit-streak", "warn compliance-run", "escalate quick-edit-streak"],
  );
});

test("each format is detected, and goes on from a cursor saved in the middle of a line", () => {
  for (const format of ["claude", "codex", "gemini", "copilot"]) {
    const [bytes, first] = [fixture(format), new LogReader()];
    assert.deepEqual([first.format, first.head], [undefined, undefined]);
    const start = first.push(bytes.subarray(0, 3000));
    assert.deepEqual([first.format, first.head.format, first.head.cwd], [format, format, "/home/dev/shop"]);
    const second = new LogReader({ cursor: first.cursor() });
    const rest = events(second.push(bytes.subarray(second.offset)), second.settle());
    assert.deepEqual([...events(start), ...rest], whole(bytes));
  }
});

test("any text crosses unchanged, in a push of any size", () => {
  const text = 'é € 😀 \u2028 " \\ \u001b'.repeat(20_000);
  const [event] = whole(Buffer.from(JSON.stringify({ type: "prompt", text, outcome: { advice: "é" } })));
  assert.equal(event.text, text);
});

test("a replaced file is noticed, and its history is not given again", () => {
  const [bytes, reader] = [fixture("claude"), new LogReader()];
  const given = events(reader.push(bytes.subarray(0, 3000)));
  const { start, end } = reader.anchor;
  const replaced = Buffer.concat([Buffer.from("\n"), bytes]);
  assert.deepEqual(
    [bytes, replaced].map((it) => reader.continues(it.subarray(start, end))),
    [true, false],
  );
  reader.rewind();
  assert.deepEqual([...given, ...events(reader.push(replaced))], whole(bytes));
});

test("offsets past 4 GiB are exact", () => {
  const reader = new LogReader();
  reader.skipTo(2 ** 33);
  const tail = Buffer.from('cut"}\n{"type":"stop"}\n');
  assert.equal(reader.push(tail).entries.length, 1);
  assert.equal(new LogReader({ cursor: reader.cursor() }).offset, 2 ** 33 + tail.length);
});

test("a mistake is an Error that names it, and the reader lives on", () => {
  const reader = new LogReader();
  assert.throws(() => new LogReader({ cursor: "oops" }), /cursor/);
  assert.throws(() => new LogReader({ name: 7 }), /`name`/);
  assert.throws(() => reader.push("text"), /`bytes`/);
  assert.throws(() => reader.skipTo(-1), /`offset`/);
  assert.deepEqual(reader.push(Buffer.from("hello\n")).problems, [{ line: 1, message: "not a JSON object" }]);
  assert.throws(() => reader.finish(), /nothing recognised/);
  assert.equal(whole(fixture("events"), reader).length, 17);
});
