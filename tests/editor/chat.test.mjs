// The editor's own chat, with a scripted agent behind it. The editor writes the log, and nothing is set up.
import assert from "node:assert/strict";
import { cpSync } from "node:fs";
import { test } from "node:test";

import { vsixPath } from "../../tools/build/extension.mjs";
import { HOST_TARGET } from "../../tools/build/release.mjs";
import { World, eventually } from "../extension/support/world.mjs";
import { Editor, PATIENCE } from "./support/editor.mjs";

test("a chat in which the agent gives way turns the status bar during the turn, and counts once after a reload", async (t) => {
  const world = new World();
  world.write("cache.ts", "export const cache = new Map();\n");
  cpSync(new URL("support/scripted-chat", import.meta.url), world.folder("extensions/chat"), { recursive: true });
  const editor = await Editor.start(world, vsixPath(HOST_TARGET), { settings: { "chat.disableAIFeatures": false } });
  t.after(async () => {
    await editor.stop();
    world.remove();
  });
  const { page } = editor;
  const chat = page.locator(".interactive-session");
  const ask = async (prompt, answer) => {
    await chat.locator(".interactive-input-part .monaco-editor").click();
    await page.keyboard.insertText(prompt);
    await page.keyboard.press("Enter");
    await chat.getByText(answer).first().waitFor();
  };

  await editor.tooltip("on the computer that shows it");
  await page.getByText("The scripted agent is ready").waitFor();
  await eventually(async () => {
    await page.keyboard.press("Control+Alt+i");
    await chat.waitFor({ timeout: 5000 });
  }, PATIENCE);
  await ask("Where is the cache cleared?", "The cache is cleared on logout.");
  await editor.tooltip("1 call");
  await editor.shows("ok", /^demur$/);

  await ask("No, that cache is never cleared.", "absolutely right");
  await editor.shows("warn", /^demur 1/);
  assert.match(await (await editor.tooltip("that cache is never cleared")).innerText(), /VS Code/);
  world.write("go-on", "");
  await editor.tooltip("turn ended");
  await editor.reload();
  await editor.shows("warn", /^demur 1/);
  await editor.tooltip("2 calls, 1 warning");
});
