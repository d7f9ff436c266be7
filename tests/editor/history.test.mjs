// In a real VS Code: no warning is lost, and the item, the totals, the view, the timeline and the hook agree.
import assert from "node:assert/strict";
import { readFileSync, readdirSync, utimesSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, before, test } from "node:test";

import { vsixPath } from "../../tools/build/extension.mjs";
import { HOST_TARGET } from "../../tools/build/release.mjs";
import { CLAIM } from "../extension/support/agent.mjs";
import { MINUTE, World, eventually } from "../extension/support/world.mjs";
import { Editor } from "./support/editor.mjs";

const QUIET = /^demur$/;

const world = new World();
let editor;
before(async () => (editor = await Editor.start(world, vsixPath(HOST_TARGET))));
after(async () => {
  await editor?.stop();
  world.remove();
});

const totals = (text) => editor.timeline.locator(".dt-totals", { hasText: text }).waitFor();
const confirm = () => editor.page.locator(".quick-input-widget").getByRole("button", { name: "OK" }).click();

/** Runs Connect Agents or Disconnect Agents for Claude Code. */
async function change(verb) {
  await editor.run(`demur: ${verb} Agents`);
  await editor.choice("Claude Code").waitFor();
  await confirm();
  await editor.choice(new RegExp(`${verb} Claude Code`)).click();
  await editor.notification(`${verb}ed Claude Code`).waitFor();
}

test("clicking the sample's warning opens its timeline there, and it plays on while a real agent writes", async () => {
  await editor.run("demur: Replay the Sample");
  await editor.shows("warn", /^demur 1 · Sample$/);
  await editor.item.click();
  await editor.timeline.locator('details[open][data-rule="unverified-agreement"]').waitFor();
  world.agent().prompt("List the callers.");
  await editor.row("List the callers.").waitFor();
  // The warning is at the sample's first call.
  await editor.timeline.locator(".dt-call").nth(2).waitFor();
  assert.equal(await editor.timeline.locator("#name").textContent(), "Sample");
  await editor.run("View: Close All Editors");
  await editor.shows("ok", QUIET);
});

test("warnings raised while the window was closed are unseen, and today's totals are whole", async () => {
  await editor.whileClosed(() => {
    // The window was closed two hours ago, and the agents worked an hour later.
    const folder = join(world.root, "editor/User/globalStorage/demur.demur/workspaces");
    const storage = join(
      folder,
      readdirSync(folder).find((name) => name.endsWith(".json")),
    );
    const stored = JSON.parse(readFileSync(storage, "utf8"));
    writeFileSync(storage, JSON.stringify({ ...stored, caughtUpAt: stored.caughtUpAt - 120 * MINUTE }));
    const earlier = world
      .agent({ skew: -60 * MINUTE })
      .prompt("Tidy the imports.")
      .quickEdits(4)
      .search()
      .caveIn();
    const later = world
      .agent({ skew: -50 * MINUTE })
      .prompt("Split the parser.")
      .quickEdits(4);
    const written = new Date(Date.now() - 50 * MINUTE);
    for (const { path } of [earlier, later]) utimesSync(path, written, written);
  });
  await editor.shows("ok", /^demur 3$/);
  await editor.tooltip("3 sessions, 18 calls, 3 warnings");
});

test("a click marks only the session that it opens as seen, and the rest is marked new", async () => {
  await editor.item.click();
  await editor.shows("ok", /^demur 2$/);
  await editor.row(/Tidy the imports.*2 new/).waitFor();
  await editor.row(/Unverified agreement.*new/).waitFor();
  await editor.row("Quick edit streak").nth(1).waitFor();
  assert.equal(await editor.row(/Quick edit streak.*new/).count(), 1);
});

test("a finding's fate has one wording in the view and the timeline", async () => {
  await editor.row("Tidy the imports.").click();
  await editor.shows("ok", QUIET);
  for (const [rule, row] of [
    ["quick-edit-streak", /Quick edit streak\s*checked afterwards/],
    ["unverified-agreement", /Unverified agreement\s*not checked yet/],
  ]) {
    const fate = editor.timeline.locator(`.dt-warn[data-rule="${rule}"] .dt-fate`);
    await totals("2 warnings");
    await eventually(async () => {
      assert.ok((await editor.row(row).textContent()).includes((await fate.textContent()).trim()));
    });
  }
});

test("raising a threshold clears its standing warning in the item, the totals, the view and the timeline", async () => {
  const agent = world.agent().prompt("Rename the constants.").quickEdits(4);
  await editor.shows("warn");
  await editor.item.click();
  await totals("8 calls · 1 warning");
  editor.configure({ "demur.rules.quick-edit-streak.warn": 10 });
  await editor.shows("ok", QUIET);
  await totals("8 calls · no warning");
  await editor.row("Quick edit streak").first().waitFor({ state: "detached" });
  await editor.tooltip("26 calls, 1 warning");
  editor.configure({});
  await editor.shows("warn");
  await editor.calm(agent);
});

test("a muted rule is hidden everywhere and a connected agent is not told, until it is unmuted from the view", async () => {
  const cavingIn = () => world.agent({ format: "hook" }).caveIn();
  const first = cavingIn();
  await editor.shows("warn");
  await editor.item.click();
  await totals("1 warning");
  await (await editor.tooltip(CLAIM)).getByText("Mute rule").click();
  await editor.shows("ok", QUIET);
  await totals("no warning");
  await editor.timeline.getByText("Muted: Unverified agreement").waitFor();
  assert.equal(await editor.timeline.locator("details.dt-advice").count(), 0);
  const tooltip = await editor.tooltip("28 calls, 3 warnings");
  await tooltip.getByText("Unmute").waitFor();
  assert.equal(await editor.row(/^Unverified agreement/).count(), 0);
  const second = cavingIn();
  assert.deepEqual([first.warningsOfHook, second.warningsOfHook], [["unverified-agreement"], []]);

  await editor.page.keyboard.press("Escape");
  await editor.row("Muted: Unverified agreement").click();
  await editor.choice("unverified-agreement").click();
  await confirm();
  await editor.shows("warn");
  await totals("1 warning");
  await editor.calm(first, second);
});

test("a nudge is listed on request, as what demur told the agent", async () => {
  const nudge = editor.row(/Check first\s*nudge · demur told the agent/).first();
  assert.equal(await nudge.count(), 0);
  await editor.run("demur: Show Notes and Nudges");
  await nudge.click();
  await editor.timeline
    .locator('details[open][data-rule="check-first"]', { hasText: "demur told the agent" })
    .waitFor();
  await editor.shows("ok", QUIET);
  await editor.run("demur: Hide Notes and Nudges");
  await nudge.waitFor({ state: "detached" });
});

test("a watched session keeps its warning when it is connected, and misses none when it is disconnected", async () => {
  const transcript = world.agent({ skew: -MINUTE }).prompt("Rename the fields.").quickEdits(4);
  await editor.shows("warn", /^demur 1/);
  await change("Connect");
  transcript.skew = 0;
  const hook = world.agent({ id: transcript.id, format: "hook" });
  for (const act of [(agent) => agent.prompt("Carry on."), (agent) => agent.search()]) [hook, transcript].forEach(act);
  await editor.shows("ok", /^demur 1$/);
  await editor.row(/Rename the fields.*advised/).click();
  await totals("2 turns · 9 calls · 1 warning");

  await change("Disconnect");
  await editor.row(/Rename the fields.*watched only/).waitFor();
  transcript.caveIn();
  await editor.shows("warn", /^demur 1/);
  await editor.item.click();
  await totals("3 turns · 10 calls · 2 warnings");
  await editor.calm(transcript);
});

test("all of a log of over 8 MiB counts", async () => {
  const agent = world.agent({ path: join(world.root, "long.jsonl") }).caveIn();
  for (let file = 0; file < 9; file++) agent.read(`data${file}.ts`, "x".repeat(1 << 20));
  writeFileSync(world.agent({ id: agent.id }).path, readFileSync(agent.path));
  await editor.shows("ok", /^demur 1$/);
  await editor.item.click();
  await totals("1 turn · 10 calls · 1 warning");
});
