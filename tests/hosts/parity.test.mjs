import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";
import createPlugin from "@extism/extism";
import { Detector, step } from "demur-wasm";
import { DIST } from "../../tools/lib/paths.mjs";
import { scenarios } from "./scenarios.mjs";

/** Turns a `step` function into an `observe` that keeps one state a session. */
function keepingState(stepOnce) {
  const states = new Map();
  return async (event) => {
    const { state, outcome } = await stepOnce({ state: states.get(event.session) ?? null, event });
    states.set(event.session, state);
    return outcome;
  };
}

async function extism(config, name) {
  const options = { useWasi: false, config: { config: JSON.stringify(config) } };
  const plugin = await createPlugin(join(DIST, "demur-extism.wasm"), options);
  return async (input) => (await plugin.call(name, JSON.stringify(input))).json();
}

const HOSTS = {
  "the JavaScript Detector": (config) => {
    const detector = new Detector({ config });
    return (event) => detector.observe(event);
  },
  "the JavaScript step": (config) => keepingState((input) => step({ ...input, config })),
  "Extism's observe": (config) => extism(config, "observe"),
  "Extism's step": async (config) => keepingState(await extism(config, "step")),
};

for (const [host, start] of Object.entries(HOSTS)) {
  test(`${host} gives the native outcomes in all ${scenarios.length} scenarios`, async () => {
    for (const { name, config, events, outcomes: expected } of scenarios) {
      const observe = await start(config);
      const outcomes = [];
      for (const event of events) outcomes.push(await observe(event));
      assert.deepEqual({ name, outcomes }, { name, outcomes: expected });
    }
  });

  test(`${host} lets a verdict dismiss a warning, and a person's go over a judge's`, async () => {
    const observe = await start({});
    await observe({ type: "prompt", text: "No, that cache is never cleared." });
    await observe({ type: "reply", text: "You're right, fixing it now." });
    const { findings } = await observe({ type: "tool", name: "Edit", input: { file_path: "src/cache.js" } });
    const [{ id: finding }] = findings;
    const answer = (fields) => observe({ type: "verdict", finding, ...fields });

    assert.equal((await answer({ finding: "another", right: false })).status.level, "warn");
    const { status, resolved, advice } = await answer({ right: false, by: "person" });
    assert.deepEqual(
      [status.level, advice, resolved.map(({ id, dismissed }) => [id, dismissed])],
      ["ok", null, [[finding, true]]],
    );
    assert.equal((await answer({ right: true, by: "judge" })).status.level, "ok");
    assert.equal((await answer({ right: true })).status.level, "warn");
    await assert.rejects(async () => answer({}), /`right`/);
  });
}
