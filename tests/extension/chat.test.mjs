// The editor's own chat, which is found through the folder that the editor gives the extension.
import assert from "node:assert/strict";
import { readFileSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { ROOT } from "../../tools/lib/paths.mjs";
import { setUp, unescaped } from "./support/window.mjs";

const CHAT = readFileSync(join(ROOT, "tests/fixtures/logs/vscode.jsonl"), "utf8");

/** The fixture, as if it had ended a moment ago. The folder that it names is not the workspace's. */
function justNow() {
  const shift = Date.now() - Number(/.*"completedAt":(\d+)/s.exec(CHAT)[1]);
  return CHAT.replace(/\b\d{13}\b/g, (time) => String(Number(time) + shift));
}

function inEditor(t) {
  const { world, open } = setUp(t);
  const storage = (name) => join(world.root, "editor/workspaceStorage", name);
  return {
    save: (name, log) => world.write(join(storage(name), "chatSessions/a.jsonl"), log),
    open: (name, isRemote = false) => open({ editor: { storage: storage(name), isRemote } }),
  };
}

test("this workspace's chat is followed, even from a second window, and another's is left out", async (t) => {
  const { save, open } = inEditor(t);
  save("-456", justNow().replaceAll("5d0c1f7e", "other").replaceAll("request_", "other"));
  const window = await open("-123-1");
  assert.equal((await window.look()).sessions, 0);
  const log = justNow();
  save("-123", log.split(/(?<=\n)/, 9).join(""));
  await window.sees({ level: "ok", sessions: 1, calls: 4 });
  save("-123", log);
  await window.sees({ level: "warn", sessions: 1, calls: 5 });
});

test("an old chat is history", async (t) => {
  const { save, open } = inEditor(t);
  utimesSync(save("abc", CHAT), 1_773_569_000, 1_773_569_000);
  const { view } = await open("abc");
  assert.deepEqual([view.history.sessions, view.today.calls], [1, 0]);
});

test("a remote window that has no chat says where they are kept", async (t) => {
  const { open } = inEditor(t);
  const where = /VS Code: .*on the computer that shows it/;
  assert.match(unescaped((await open("abc", true)).item.tooltip), where);
  assert.doesNotMatch(unescaped((await open("abc")).item.tooltip), where);
});
