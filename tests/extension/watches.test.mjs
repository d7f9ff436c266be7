// Windows tells of a watched folder's deletion in ways of its own, which are played here on real watches.
import assert from "node:assert/strict";
import fs from "node:fs";
import { syncBuiltinESMExports } from "node:module";
import { dirname } from "node:path";
import { test } from "node:test";

import { setUp } from "./support/window.mjs";

test("a watch that names its own folder as deleted is closed, and another takes its place", async (t) => {
  const watch = t.mock.method(fs, "watch");
  syncBuiltinESMExports();
  const { world, open } = setUp(t);
  const agent = world.agent().prompt("Rename the constants.");
  const window = await open();
  const watchesOf = (folder) => watch.mock.calls.filter((call) => call.arguments[0] === folder);

  for (const folder of [world.project, dirname(agent.path)]) {
    const before = watchesOf(folder);
    const close = t.mock.method(before.at(-1).result, "close");
    before.at(-1).result.emit("change", "rename", "\\\\?\\C:\\work\\shop");
    assert.ok(close.mock.callCount() > 0, folder);
    assert.equal(watchesOf(folder).length, before.length + 1, folder);
  }
  agent.quickEdits(4);
  await window.sees({ level: "warn", calls: 8 });
});
