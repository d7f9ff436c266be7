// The packaged extension in a real VS Code. An editor is slow to start, so each one serves a run of tests.
import assert from "node:assert/strict";
import { existsSync, readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { after, before, describe, test } from "node:test";

import { vsixPath } from "../../tools/build/extension.mjs";
import { HOST_TARGET } from "../../tools/build/release.mjs";
import { createSandbox, runTurn, slide } from "../clients/harness/index.mjs";
import { CLAIM } from "../extension/support/agent.mjs";
import { Editor, PATIENCE } from "./support/editor.mjs";
import { DAY, World, aged, eventually } from "../extension/support/world.mjs";

const QUIET = /^demur$/;

describe("the platform package", () => {
  const world = new World();
  let editor;
  before(async () => (editor = await Editor.start(world, vsixPath(HOST_TARGET))));
  after(async () => {
    await editor?.stop();
    world.remove();
  });

  test("with no log anywhere, it says where it looked", async () => {
    await editor.tooltip("Claude Code: ~/.claude/projects (not there)");
  });

  test("quiet, warn, escalate and quiet each show, and the count survives a reload", async () => {
    const agent = world.agent().prompt("Rename the constants.").quickEdits(3);
    await editor.tooltip("6 calls");
    await editor.shows("ok", QUIET);
    await editor.page.mouse.move(600, 5);

    for (const [level, write] of [
      ["warn", () => agent.quickEdits(1)],
      ["escalate", () => agent.quickEdits(3)],
      ["ok", () => agent.search()],
    ]) {
      write();
      await editor.shows(level);
    }
    await editor.shows("ok", /^demur 3$/);
    await editor.reload();
    await editor.shows("ok", /^demur 3$/);
    await editor.tooltip("15 calls, 3 warnings");
    await editor.calm();
    assert.equal(await editor.notification("demur").count(), 0);

    // Reading the live log afresh would bring the count back too, but not that it has been seen.
    await editor.reload();
    await editor.tooltip("15 calls, 3 warnings");
    await editor.shows("ok", QUIET);
  });

  test("the item opens the timeline on its finding, which opens the file and copies a prompt", async () => {
    world.write("src/cache.ts", "export const cache = new Map();\n");
    const agent = world.agent().caveIn();
    await editor.shows("warn", /^demur 1/);
    await editor.tooltip(CLAIM);
    await editor.item.click();
    const finding = editor.timeline.locator("details[open]", { hasText: CLAIM });
    await finding.waitFor();
    await editor.shows("warn", /^demur ·/);

    await finding.getByRole("button", { name: "Copy verify prompt" }).click();
    const clipboard = () => editor.page.evaluate(() => navigator.clipboard.readText());
    await eventually(async () => assert.ok((await clipboard()).includes(`I said: "${CLAIM}"`)), PATIENCE);
    agent.reply("Looking at the callers now.");
    await editor.timeline.getByText("Looking at the callers now.").waitFor();
    await finding.getByRole("button", { name: "Open file" }).click();
    await editor.page.locator(".tab.active", { hasText: "cache.ts" }).waitFor();
    await editor.calm(agent);
  });

  test("with two clients at once it shows the worse, and muting that session shows the other", async () => {
    const gemini = world.agent({ format: "gemini" }).prompt("Tidy the imports.").quickEdits(4);
    const codex = world.agent({ format: "codex" }).prompt("Split the parser.").quickEdits(7);
    await editor.shows("escalate", /^demur 4 · Codex$/);
    await editor.row(/Gemini CLI.*warning · watched only/).waitFor();

    const row = editor.row("Split the parser.");
    await row.hover();
    await editor.page.locator(".workbench-hover", { hasText: "the agent is told nothing" }).waitFor();
    await row.getByRole("button", { name: "Mute Session" }).click();
    await editor.shows("warn", /^demur 1 · Gemini CLI$/);
    await editor.row(/Codex.*muted/).waitFor();
    await editor.calm(gemini, codex);
  });

  test("a rule is muted from the tooltip, and unmuted from the palette", async () => {
    const agent = world.agent({ format: "copilot" }).prompt("Rename the fields.").quickEdits(4);
    await editor.shows("warn");
    await (await editor.tooltip("Quick edit streak")).getByText("Mute rule").click();
    await editor.shows("ok", QUIET);
    await editor.run("demur: Unmute Rules");
    await editor.choice("quick-edit-streak").click();
    await editor.page.locator(".quick-input-widget").getByRole("button", { name: "OK" }).click();
    await editor.shows("warn");
    await editor.calm(agent);
  });

  test("a setting takes effect with no reload, and an impossible one shows on the item", async () => {
    editor.configure({ "demur.rules.quick-edit-streak.warn": 2, "demur.idle_seconds": 0 });
    await editor.shows("ok", /config error/);
    await editor.tooltip("idle_seconds");
    const agent = world.agent().prompt("Rename two things.").quickEdits(2);
    await editor.shows("warn");
    editor.configure({});
    await editor.shows("ok", QUIET);
    await editor.calm(agent);
  });

  test("a mistake in .demur.json shows on the item, which opens the file with the schema's complaint", async () => {
    const path = world.write(".demur.json", '{\n  // ours\n  "preset": "gentle"\n}\n');
    await editor.shows("ok", /config error/);
    await editor.item.click();
    await editor.page.locator(".tab.active", { hasText: ".demur.json" }).waitFor();
    await editor.page.locator(".squiggly-warning").waitFor({ state: "attached" });
    assert.equal(await editor.page.locator(".squiggly-error").count(), 0);
    rmSync(path);
    await editor.shows("ok", QUIET);
    await editor.calm();
  });

  test("an agent in a worktree turns the item, and one in another project does not", async () => {
    world
      .agent({ cwd: world.folder("home/other") })
      .prompt("Work elsewhere.")
      .quickEdits(7);
    const agent = world
      .agent({ cwd: world.worktree("feature") })
      .prompt("Work in the worktree.")
      .quickEdits(4);
    await editor.shows("warn", /^demur 1 · Claude Code \(feature\)$/);
    await editor.row("Work in the worktree.").waitFor();
    assert.equal(await editor.row("Work elsewhere.").count(), 0);
    await editor.calm(agent);
  });

  test("HTML, links, icons and escapes in a log are plain text in the item, tooltip, view and timeline", async () => {
    const marked = "<img src=x> [a](command:b) $(zap) \u001b[31m";
    const shown = "<img src=x> [a](command:b) $(zap)";
    const file = `${marked}.ts`;
    const agent = world.agent().prompt(marked).quickEdits(3).read(file).edit(file);
    await editor.shows("warn");
    const tooltip = await editor.tooltip(shown);
    const markup = 'img, .codicon-zap, a[data-href="command:b"], a[href="command:b"]';
    assert.equal(await tooltip.locator(markup).count(), 0);
    assert.equal(await editor.item.locator(markup).count(), 0);

    await editor.item.click();
    await editor.timeline.locator("details[open]", { hasText: shown }).waitFor();
    await editor.row(shown).nth(1).waitFor();
    for (const part of [editor.page.locator(".sidebar"), editor.timeline]) {
      assert.equal(await part.locator(markup).count(), 0);
      assert.ok(!(await part.textContent()).includes("\u001b"));
    }
    await editor.calm(agent);
  });

  test("a judge that is named in demur's home is asked, and its no clears the item", async () => {
    const config = world.write("../.demur/config.json", { judge: { command: "echo no" } });
    world.agent().prompt("Ask the judge.").caveIn();
    await editor.row("dismissed by the judge").first().waitFor();
    await editor.shows("ok", QUIET);
    rmSync(config);
    await editor.shows("warn");
    await editor.run("demur: Not a Problem");
    await editor.shows("ok", QUIET);
    await editor.run("View: Close All Editors");
  });

  test("Connect shows its plan first, a real client then turns the item, and Disconnect undoes it", async (t) => {
    const original = '{\n  "theme": "dark"\n}\n';
    const settings = world.write("../.claude/settings.json", original);
    const program = join(world.home, ".demur/bin/demur");
    const picker = editor.page.locator(".quick-input-widget");

    await editor.run("demur: Connect Agents");
    await editor.choice("Claude Code").waitFor();
    await picker.getByRole("button", { name: "OK" }).click();
    await editor.page.locator(".view-line", { hasText: /update.~\/\.claude\/settings\.json/ }).waitFor();
    assert.deepEqual([readFileSync(settings, "utf8"), existsSync(program)], [original, false]);
    await editor.choice(/Connect Claude Code/).click();
    await editor.notification("Connected Claude Code").waitFor();
    // An earlier test left logs of Codex, so it was found and connected too.
    const step = editor.page.locator(".monaco-dialog-box", { hasText: "One step is left in Codex" });
    await step.getByRole("button", { name: "OK" }).click();
    await editor.shows("ok", /one step left$/);
    assert.ok(readFileSync(settings, "utf8").includes(program));

    const box = createSandbox({ home: world.home, project: world.project });
    t.after(() => box.remove());
    await runTurn(box, "claude", { prompt: "Rename every constant.", steps: slide(box, 7) });
    await editor.shows("escalate", /^demur 3 · Claude Code/);
    await editor.row(/Rename every constant.*advised/).waitFor();
    assert.equal(await editor.row("Rename every constant").count(), 1);

    await editor.run("demur: Mute Session");
    await editor.shows("ok", /^demur · one step left$/);
    await eventually(() => assert.match(readFileSync(join(world.home, ".demur/mutes.json"), "utf8"), /"session":\s*"/));

    await editor.run("demur: Disconnect Agents");
    await editor.choice("Claude Code").waitFor();
    await picker.getByRole("button", { name: "OK" }).click();
    await editor.choice(/Disconnect Claude Code/).click();
    await editor.notification("Disconnected Claude Code").waitFor();
    await editor.shows("ok", QUIET);
    assert.deepEqual([readFileSync(settings, "utf8"), existsSync(program)], [original, false]);
  });
});

describe("the platform-neutral package, in an untrusted workspace", () => {
  const world = new World();
  for (const days of [30, 20, 10])
    aged(
      world
        .agent({ skew: -days * DAY })
        .prompt(`Day ${days}.`)
        .caveIn(),
    );
  const screen = { viewport: { width: 1366, height: 700 } };
  let editor;
  before(async () => (editor = await Editor.start(world, vsixPath(), { trusted: false, screen })));
  after(async () => {
    await editor?.stop();
    world.remove();
  });

  test("two clicks lead from the first start to a past finding's evidence, and the offer is made once", async () => {
    await editor.notification("You pushed back 3 times.").getByRole("button", { name: "Show History" }).click();
    await editor.history.locator("svg").first().waitFor();
    await editor.history.locator(".dh-findings li", { hasText: "Day 20." }).getByRole("link").click();
    await editor.timeline.locator("details[open]", { hasText: CLAIM }).waitFor();
    await editor.timeline.locator("#title", { hasText: "Day 20." }).waitFor();
    await editor.shows("ok", QUIET);
    await editor.run("View: Close All Editors");
    await editor.reload();
    await editor.tooltip("3 sessions in this workspace");
    assert.equal(await editor.notification("demur").count(), 0);
  });

  test("on a small screen with the panel open, the steps have room and a turn explains itself", async () => {
    await editor.run("demur: Show Findings");
    await editor.row("Day 10.").click();
    await editor.run("demur: Show Output");
    await editor.timeline.getByRole("button", { name: "Show charts" }).waitFor();
    const { height } = await editor.timeline.locator(".dt-scroller").boundingBox();
    assert.ok(height > 200, `the steps have ${height} px`);
    await editor.timeline.getByRole("button", { name: "Explain turn 2" }).click();
    await editor.timeline.locator(".dt-reasons", { hasText: "Fired." }).waitFor();
    await editor.run("View: Toggle Panel Visibility");
    await editor.run("View: Close All Editors");
  });

  test("the sample shows its cave-in", async () => {
    await editor.run("demur: Replay the Sample");
    await editor.shows("warn", /^demur 1 · Sample$/);
    await editor.timeline.locator("details", { hasText: "the cache is never cleared" }).first().waitFor();
    await editor.run("View: Close All Editors");
    await editor.shows("ok", QUIET);
  });

  test("it watches transcripts, and installs nothing", async () => {
    world.agent().caveIn();
    await editor.shows("warn", /^demur 1$/);
    await editor.run("demur: Connect Agents");
    await editor.notification("Restricted Mode").waitFor();
    assert.equal(existsSync(join(world.home, ".demur")), false);
  });

  test("a warning is dismissed from the tooltip, the timeline and the view, and the third time brings an offer", async () => {
    await (await editor.tooltip(CLAIM)).getByText("Not a problem").click();
    await editor.shows("ok", QUIET);
    await editor.reload();
    const dismissed = editor.row("dismissed by you");
    await editor.row(CLAIM).click();
    await dismissed.click();
    await editor.timeline.getByRole("button", { name: "Undo" }).click();
    await editor.shows("warn");
    await editor.timeline.getByRole("button", { name: "Not a problem" }).click();
    await editor.shows("ok", QUIET);

    for (let count = 0; count < 3; count++) world.agent().caveIn();
    const unseen = editor.row(/Unverified agreement\s*new/);
    await unseen.nth(2).waitFor();
    for (const count of [1, 2]) {
      assert.equal(await editor.notification("Keep it to nudges").count(), 0);
      await unseen.first().hover();
      await unseen.first().getByRole("button", { name: "Not a Problem" }).click();
      await dismissed.nth(count).waitFor();
    }
    await editor.shows("warn");
    await editor.notification("Keep it to nudges").getByRole("button", { name: "Keep It to Nudges" }).click();
    await editor.shows("ok", QUIET);
  });
});
