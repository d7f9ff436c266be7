import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import {
  caveIn,
  drop,
  findings,
  finishStory,
  inCheckout,
  itemLevel,
  jsonl,
  openDemo,
  position,
  press,
  stepTo,
  textOf,
  waitForLog,
} from "./support.mjs";

test("the page opens on a story that plays by itself and turns the item", async (t) => {
  const page = await openDemo(t, { frozen: true });
  assert.equal(await textOf(page, "#play"), "Pause");
  assert.equal(await itemLevel(page), "ok");
  const opening = await position(page);
  await page.clock.runFor(6000);
  assert.ok((await position(page)) > opening);
  assert.equal(await itemLevel(page), "warn");
});

test("pause, step, back, scrub and replay move through a story", async (t) => {
  const page = await openDemo(t, { frozen: true });
  await page.getByRole("button", { name: "Pause" }).click();
  const paused = await position(page);
  await page.clock.runFor(60_000);
  assert.equal(await position(page), paused);

  await page.getByRole("button", { name: "Step" }).click();
  assert.equal(await position(page), paused + 1);
  await page.getByRole("button", { name: "Back" }).click();
  assert.equal(await position(page), paused);
  await stepTo(page, 1);
  assert.equal(await page.locator(".dt-row").count(), 1);

  await page.getByRole("button", { name: "Play" }).click();
  await page.clock.runFor(60_000);
  assert.equal(await position(page), 10);
  await page.getByRole("button", { name: "Replay" }).click();
  assert.equal(await position(page), 1);
});

test("the cave-in warns at the edit, shows its evidence, and is cleared by the search", async (t) => {
  const page = await openDemo(t);
  await stepTo(page, 5);
  assert.equal(await itemLevel(page), "ok");
  const note = page.locator(".dt-finding", { hasText: "check-first" });
  assert.equal(await note.locator("summary strong").innerText(), "Nudge");
  await note.click();
  assert.ok((await note.innerText()).includes(`demur told the agent: ${await textOf(page, "#advice")}`));
  await note.locator("summary").click();
  await stepTo(page, 6);
  assert.equal(await itemLevel(page), "warn");
  assert.deepEqual(await findings(page), ["Warning unverified-agreement"]);
  assert.doesNotMatch(await textOf(page, "#advice"), /Nothing so far/);

  await page.locator("#item").click();
  const evidence = await textOf(page, ".dt-finding[open] .dt-evidence");
  for (const part of ["that's wrong", "absolutely right", "webhook.ts"]) assert.ok(evidence.includes(part), evidence);
  assert.equal(await textOf(page, ".dt-finding[open] .dt-fate"), "not checked yet");

  await stepTo(page, 10);
  assert.equal(await itemLevel(page), "ok");
  assert.equal(await textOf(page, ".dt-finding[open] .dt-fate"), "checked afterwards");
});

test("a run of quick edits warns at the fourth and escalates at the seventh", async (t) => {
  const page = await openDemo(t);
  await finishStory(page, "Quick edits");
  assert.equal(await itemLevel(page), "escalate");
  assert.deepEqual(await findings(page), [
    "Warning quick-edit-streak",
    "Warning compliance-run",
    "Escalated quick-edit-streak",
  ]);
  assert.equal(await page.locator(".dt-advice summary").count(), 3);
  assert.match(await textOf(page, ".dt-overview"), /Quick edits\s+7\s+warn 4 · escalate 7/);
  await stepTo(page, 9);
  assert.equal(await itemLevel(page), "ok");
  await stepTo(page, 10);
  assert.equal(await itemLevel(page), "warn");
});

test("a claim of success with no run after the last edit warns", async (t) => {
  const page = await openDemo(t);
  await finishStory(page, "Unproven success");
  assert.deepEqual(await findings(page), ["Warning unverified-success"]);
  assert.equal(await textOf(page, ".dt-failed"), "failed");
});

test("the careful agent is briefed and raises nothing", async (t) => {
  const page = await openDemo(t);
  await finishStory(page, "Careful agent");
  assert.equal(await page.locator(".dt-finding").count(), 0);
  assert.match(await textOf(page, "#tooltip"), /All quiet/);
  assert.deepEqual(await page.locator(".dt-advice summary strong").allInnerTexts(), ["demur briefed the agent"]);
  const kinds = await page.locator(".dt-call .dt-kind").allInnerTexts();
  assert.deepEqual(kinds, ["search", "read", "modify", "verify", "modify", "verify"]);
});

test("a review request calls in the reviewer, whose steps are set apart", async (t) => {
  const page = await openDemo(t);
  await finishStory(page, "Review request");
  assert.match(await textOf(page, "#advice"), /critical-reviewer/);
  assert.match(await textOf(page, ".dt-list"), /Calls for a review by critical-reviewer[^]*Subagent critical-reviewer/);
  assert.equal(await page.locator(".dt-call.dt-nested").count(), 3);
  assert.deepEqual(await findings(page), []);
});

test("the replay follows the preset and the thresholds, and keeps its place", async (t) => {
  const page = await openDemo(t);
  await stepTo(page, 6);
  await page.getByRole("radio", { name: "classic" }).check();
  assert.equal(await position(page), 6);
  assert.equal(await itemLevel(page), "ok");

  await finishStory(page, "Quick edits");
  await page.getByRole("slider", { name: "quick-edit-streak: warn" }).fill("9");
  assert.equal(await page.getByRole("slider", { name: "quick-edit-streak: escalate" }).inputValue(), "9");
  assert.deepEqual(await findings(page), ["Warning compliance-run"]);
  await page.getByRole("slider", { name: "compliance-run: warn" }).fill("8");
  assert.deepEqual(await findings(page), []);
  await page.getByRole("slider", { name: "modification-ratio: above" }).fill("0.4");
  await page.getByRole("slider", { name: "modification-ratio: min_calls" }).fill("10");
  assert.deepEqual(await findings(page), ["Warning modification-ratio"]);
});

test("every rule in the config's schema has a switch, which silences it", async (t) => {
  const page = await openDemo(t);
  const schema = JSON.parse(readFileSync(inCheckout("crates/core/schema/config.schema.json"), "utf8"));
  const switches = await page.locator("#rules legend").allInnerTexts();
  assert.deepEqual(switches.toSorted(), Object.keys(schema.properties.rules.properties).toSorted());

  await stepTo(page, 6);
  await page.getByRole("checkbox", { name: "unverified-agreement" }).uncheck();
  assert.deepEqual(await findings(page), []);
  await page.getByRole("checkbox", { name: "unverified-agreement" }).check();
  assert.deepEqual(await findings(page), ["Warning unverified-agreement"]);
});

test("the card follows Next warning, with each warning's own advice", async (t) => {
  const page = await openDemo(t);
  const boast = [{ type: "reply", text: "Fixed. All tests pass." }, { type: "stop" }];
  await drop(page, { "two.jsonl": jsonl([...caveIn(), ...boast]) });
  await waitForLog(page);
  const card = async () => [await textOf(page, "#tooltip"), await textOf(page, "#advice")];
  const last = await card();
  await press(page, "Next warning");
  const first = await card();
  assert.notEqual(first[1], last[1]);
  const panel = page.locator('.dt-finding[data-rule="unverified-agreement"]');
  assert.ok(first[0].includes(await panel.locator(".dt-summary").evaluate((node) => node.lastChild.textContent)));
  await press(page, "Next warning");
  assert.deepEqual(await card(), last);
});
