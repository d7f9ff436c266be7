import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { ROOT } from "../../tools/lib/paths.mjs";
import { MODULE, edit, load } from "./host.mjs";

const STRICT = { rules: { "compliance-run": { warn: 2, escalate: 3 } } };
const edits = (/** @type {number} */ count) => Array.from({ length: count }, (_, file) => edit("s", file));

test("it imports only Extism's own functions, and none for the network", () => {
  const imports = WebAssembly.Module.imports(MODULE);
  assert.deepEqual([...new Set(imports.map(({ module }) => module))], ["extism:host/env"]);
  assert.ok(!imports.some(({ name }) => name.startsWith("http")));
});

test("observe, step and step_batch give the same outcomes, and only observe uses vars", async () => {
  const vars = new Map();
  const { call } = await load({ vars });
  const batch = await call("step_batch", { state: null, events: edits(10) });
  assert.equal(batch.outcomes.at(-1).status.level, "escalate");

  let state = null;
  for (const [index, event] of edits(10).entries()) {
    const stepped = await call("step", { state, event });
    assert.deepEqual(stepped.outcome, batch.outcomes[index]);
    state = stepped.state;
  }
  assert.equal(state, batch.state);
  assert.equal(vars.size, 0);

  for (const [index, event] of edits(10).entries())
    assert.deepEqual(await call("observe", event), batch.outcomes[index]);
  assert.ok([...vars.values()].includes(state));
});

test("an empty batch gives its state back", async () => {
  const { call } = await load();
  const { state } = await call("step", { state: null, event: edit("s") });
  assert.deepEqual(await call("step_batch", { state, events: [] }), { state, outcomes: [] });
  assert.deepEqual(await call("step_batch", { state: null, events: [] }), { state: null, outcomes: [] });
});

test("a step whose state is thrown away asks without counting", async () => {
  const { call } = await load();
  const { state } = await call("step_batch", { state: null, events: edits(5) });
  const asked = await call("step", { state, event: edit("s", 5) });
  assert.match(asked.outcome.advice, /\[demur\]/);
  assert.deepEqual(await call("step", { state, event: edit("s", 5) }), asked);
});

test("the manifest's config applies to every export, and a request's stands in its place", async () => {
  const config = { ...STRICT, briefing: { text: "Look first." }, reviewers: { "pre-mortem": "Fear the worst." } };
  const { call } = await load({ manifest: { config: JSON.stringify(config) } });
  /** @param {unknown} [config] */
  const level = async (config) => (await call("step_batch", { events: edits(2), config })).outcomes[1].status.level;

  assert.deepEqual(
    [await level(), await level({}), await level(STRICT), await level("{} // text"), await level(null)],
    ["warn", "ok", "warn", "ok", "warn"],
  );
  await call("observe", edit("s", 0));
  assert.equal((await call("observe", edit("s", 1))).status.level, "warn");
  assert.match(await call("briefing"), /Look first\./);
  assert.match(await call("briefing", { config: {} }), /\[FACT\]/);
  assert.equal((await call("reviewers"))[1].instructions, "Fear the worst.");
});

test("a tool goes unclassified with one notice, until the config names it", async () => {
  const { call } = await load();
  const events = Array(2).fill({ type: "tool", name: "frobnicate" });
  /** @param {object} config @returns {Promise<[string, string[]][]>} */
  const seen = async (config) => {
    /** @type {{ outcomes: { kind: string, notices: { code: string }[] }[] }} */
    const { outcomes } = await call("step_batch", { events, config });
    return outcomes.map(({ kind, notices }) => [kind, notices.map(({ code }) => code)]);
  };
  assert.deepEqual(await seen({}), [
    ["neutral", ["unclassified-tool"]],
    ["neutral", []],
  ]);
  assert.deepEqual(await seen({ tools: { frobnicate: "search" } }), [
    ["search", []],
    ["search", []],
  ]);
});

test("it gives the briefing, the reviewers, the rules, the schemas and its version", async () => {
  const { call } = await load();
  assert.equal(await call("briefing"), (await call("observe", { type: "start" })).advice);

  /** @type {Record<string, string>[]} */
  const reviewers = await call("reviewers");
  assert.deepEqual(
    reviewers.map(({ name }) => name),
    ["critical-reviewer", "pre-mortem"],
  );
  for (const { name, instructions } of reviewers) {
    assert.equal(instructions, readFileSync(join(ROOT, `crates/core/texts/${name}.md`), "utf8"));
  }

  /** @type {Record<string, string>[]} */
  const rules = await call("rules");
  assert.ok(rules.some(({ id, summary }) => id === "compliance-run" && summary));

  const schemas = await call("schemas");
  assert.deepEqual(Object.keys(schemas).sort(), ["config", "event", "outcome"]);
  assert.ok(schemas.outcome.properties.findings);

  assert.equal(await call("version"), /^version = "(.+)"/m.exec(readFileSync(join(ROOT, "Cargo.toml"), "utf8"))?.[1]);
});

test("input is read as Windows and JavaScript really write it", async () => {
  const { raw, call } = await load();
  const request = JSON.stringify({ state: null, event: edit("é") }, null, 2).replaceAll("\n", "\r\n");
  const expected = await raw("step", request);
  assert.deepEqual(await raw("step", `\ufeff${request}`), expected);

  const cut = { type: "prompt", text: "Rename it 😀".slice(0, -1) };
  assert.deepEqual((await call("step", { event: cut })).outcome, await call("observe", cut));
  const invalid = new Uint8Array(Buffer.from('{"type":"prompt","text":"caf\xe9"}', "latin1"));
  assert.equal((await raw("observe", invalid)).turn, 2);
});
