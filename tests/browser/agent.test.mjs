import assert from "node:assert/strict";
import { test } from "node:test";
import { findings, itemLevel, openDemo, press, reload, say, textOf } from "./support.mjs";

async function beTheAgent(t) {
  const page = await openDemo(t);
  await page.getByRole("tab", { name: "Be the agent" }).click();
  return page;
}

const quickEdits = (count) => Array.from({ length: count }, () => ["Read a file", "Edit a file"]).flat();

test("giving in and editing warns at once, and undo takes it back", async (t) => {
  const page = await beTheAgent(t);
  await press(page, "Push back", "Give in");
  assert.equal(await itemLevel(page), "ok");
  const before = await textOf(page, "#advice");
  await press(page, "Edit a file");
  assert.deepEqual(await findings(page), ["Warning unverified-agreement"]);
  assert.notEqual(await textOf(page, "#advice"), before);

  await press(page, "Undo", "Search", "Edit a file");
  assert.deepEqual(await findings(page), []);
  await press(page, "Start over");
  assert.equal(await page.locator(".dt-row").count(), 0);
  await reload(page);
  await press(page, "Undo");
  assert.equal(await page.locator(".dt-row").count(), 4);
});

test("a row has the number that evidence cites, and a turn is explained on request as it grows", async (t) => {
  const page = await beTheAgent(t);
  const reason = () => textOf(page, '.dt-reasons dt:has-text("unverified-agreement") + dd');
  await press(page, "Search", "Push back", "Give in", "Why? Explain turn 1");
  assert.match(await textOf(page, ".dt-explanation"), /How demur read turn 1[^]*You[^]*push[^]*Agent[^]*conce/);
  assert.doesNotMatch(await reason(), /Fired/);
  await press(page, "Edit a file");
  assert.match(await reason(), /^Fired\. /);
  assert.equal(await page.locator(".dt-finding.dt-warn dt").last().textContent(), "Call 2");
  assert.equal(await textOf(page, ".dt-call:has(.dt-modify) .dt-number"), "Call 2");
  await press(page, "Why? Explain turn 1");
  assert.equal(await page.locator(".dt-explanation").count(), 0);
});

test("quick edits take the item from quiet to warn to escalate, and a run clears it", async (t) => {
  const page = await beTheAgent(t);
  const levels = [];
  for (const moves of [quickEdits(3), quickEdits(1), quickEdits(3), ["Run tests"]]) {
    await press(page, ...moves);
    levels.push(await itemLevel(page));
  }
  assert.deepEqual(levels, ["ok", "warn", "escalate", "ok"]);
  assert.equal(await page.locator(".dt-effect").last().innerText(), "counters reset");
});

test("a warning lapses while the visitor is away", async (t) => {
  const page = await beTheAgent(t);
  await press(page, ...quickEdits(4), "Come back later");
  assert.equal(await itemLevel(page), "ok");
  assert.equal(await textOf(page, ".dt-finding.dt-warn .dt-fate"), "lapsed with no check");
  assert.match(await textOf(page, ".dt-break"), /Idle for 15 minutes/);
});

test("the other phrases do what their buttons say", async (t) => {
  const page = await beTheAgent(t);
  await press(page, "Ask for an opinion");
  assert.match(await textOf(page, "#advice"), /critical-reviewer/);
  await press(page, "Ask about risks");
  assert.match(await textOf(page, "#advice"), /pre-mortem/);
  await press(page, "Edit a file", "Claim success");
  assert.deepEqual(await findings(page), ["Warning unverified-success"]);
});

test("typed text becomes a prompt, a reply or a command", async (t) => {
  const page = await beTheAgent(t);
  await say(page, "As you", "That's not true, parse() never returns null.");
  await say(page, "As the agent", "Good catch, you're right. Removing the guard.");
  await say(page, "As a command", "cat notes.txt");
  await press(page, "Undo");
  await say(page, "As a command", "sed -i '/null/d' src/parse.ts");
  assert.equal(await textOf(page, ".dt-call .dt-kind"), "modify");
  assert.deepEqual(await findings(page), ["Warning unverified-agreement"]);
});

test("the card keeps a warning's own advice, and sets later advice apart", async (t) => {
  const page = await beTheAgent(t);
  await press(page, "Push back", "Give in", "Edit a file");
  const own = await textOf(page, "#advice");
  assert.ok((await page.locator(".dt-advice .dt-told").last().textContent()).includes(own));
  assert.ok(await page.locator("#later").isHidden());

  await press(page, "Search", "Ask for an opinion");
  assert.match(await textOf(page, "#tooltip"), /checked afterwards[^]*absolutely right/);
  assert.equal(await textOf(page, "#advice"), own);
  assert.match(await textOf(page, "#later"), /Later, in turn 2[^]*critical-reviewer/);
});
