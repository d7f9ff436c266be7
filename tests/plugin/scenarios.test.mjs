import assert from "node:assert/strict";
import { test } from "node:test";
import { capture } from "../../tools/lib/process.mjs";
import { pythonBin } from "../../tools/toolchain/python.mjs";
import { scenarios } from "../hosts/scenarios.mjs";
import { PLUGIN } from "./host.mjs";
import { scratch } from "./scratch.mjs";

for (const exported of ["observe", "step"]) {
  test(`${exported} in the Python host gives the native outcomes in all ${scenarios.length} scenarios`, (t) => {
    assert.ok(scenarios.length > 0);
    const options = { env: scratch(t).env, input: JSON.stringify(scenarios), stdio: ["pipe", "pipe", 2] };
    const actual = JSON.parse(capture(pythonBin("python"), ["tests/plugin/replay.py", PLUGIN, exported], options));
    for (const [index, { name, outcomes }] of scenarios.entries()) {
      assert.deepEqual({ name, outcomes: actual[index] }, { name, outcomes });
    }
  });
}
