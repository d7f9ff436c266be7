import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { mkdtempSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { HOSTILE_LOG, KEY, assertShownAsText } from "./hostile.mjs";
import {
  PHONE,
  SCREENS,
  assertAccessible,
  caveIn,
  findings,
  inCheckout,
  jsonl,
  openReport,
  scratch,
  tableRows,
  textOf,
} from "./support.mjs";

/** Audits `log` and opens the report. */
async function audit(t, log, { flags = [], ...options } = {}) {
  const folder = mkdtempSync(join(scratch, "audit-"));
  writeFileSync(join(folder, "private-name.jsonl"), log);
  const html = execFileSync(inCheckout("dist/demur"), ["audit", "private-name.jsonl", "--format", "html", ...flags], {
    cwd: folder,
    env: { HOME: folder },
    encoding: "utf8",
    stdio: "pipe",
    maxBuffer: Infinity,
  });
  return { html, page: await openReport(t, html, options) };
}

const quietTurns = (count, fields) =>
  Array.from({ length: count }, () => ({ type: "prompt", text: "Go on.", ...fields }));

/** One warning in 25 turns, a week with nothing, then two in 10. */
const THREE_WEEKS = jsonl([
  ...caveIn({ session: "mild", model: "large", at: "2026-03-03T10:00:00Z" }),
  { type: "tool", name: "Grep", input: { pattern: "clear" }, session: "mild", at: "2026-03-03T10:01:00Z" },
  ...quietTurns(23, { session: "calm", at: "2026-03-08T23:00:00Z" }),
  { ...caveIn()[0], session: "calm", at: "2026-03-08T23:00:00Z" },
  { type: "tool", name: "Grep", input: { pattern: "clear" }, session: "calm", at: "2026-03-08T23:01:00Z" },
  ...caveIn({ session: "worst", model: "small", at: "2026-03-16T09:00:00Z" }),
  ...quietTurns(8, { session: "worst", at: "2026-03-17T09:00:00Z" }),
  ...caveIn({ session: "worst", model: "small", at: "2026-03-18T09:00:00Z" }),
]);

const FIGURES = ["3", "35", "5", "3", "0", "8.6"];

test("the report gives the score, its trend and the worst sessions, with no script needed", async (t) => {
  const { page } = await audit(t, THREE_WEEKS, { javaScriptEnabled: false });
  assert.equal(
    await textOf(page, ".dh-headline"),
    "You pushed back 4 times. The agent looked first once, and agreed and edited without looking 3 times.",
  );
  assert.equal(await textOf(page, ".dh-warned"), "2 of 3 sessions raised a warning, from 2026-03-03 to 2026-03-18.");
  assert.deepEqual(await page.locator(".dh-totals dd").allInnerTexts(), FIGURES);
  assert.deepEqual(await tableRows(page, "By week"), [
    ["2026-03-16", "1", "10", "2", "0 (0%)", "2 (100%)", "–", "–", "2", "20.0"],
    ["2026-03-02", "2", "25", "2", "1 (50%)", "1 (50%)", "–", "–", "1", "4.0"],
  ]);
  const firstCells = async (name) => (await tableRows(page, name)).map((cells) => cells.slice(0, 4));
  assert.deepEqual(await firstCells("By model"), [
    ["unknown", "1", "24", "1"],
    ["small", "1", "10", "2"],
    ["large", "1", "1", "1"],
  ]);
  assert.deepEqual(await firstCells("Advised against watched"), [["watched", "3", "35", "4"]]);
  assert.match(await page.locator("[data-name=Agent]").textContent(), /does not show that advice is the cause/);

  const heights = (bars) => page.locator(bars).evaluateAll((all) => all.map((bar) => bar.height.baseVal.value));
  assert.deepEqual(await heights(".dh-warnings rect"), [24, 120]);
  assert.deepEqual(await heights(".dh-pushbacks rect.dh-gave"), [60, 120]);
  assert.deepEqual((await tableRows(page, "Warnings by rule"))[0].slice(1), ["3", "1", "4.0, 20.0"]);
  assert.deepEqual(await tableRows(page, "The worst sessions"), [
    ["worst", "generic", "2026-03-16", "10", "2", "2", "0"],
    ["mild", "generic", "2026-03-03", "1", "2", "1", "0"],
  ]);
});

test("the worst session's timeline is open, and a finding is a click from its own", async (t) => {
  const { page } = await audit(t, THREE_WEEKS);
  assert.deepEqual(await findings(page), ["Warning unverified-agreement", "Warning unverified-agreement"]);
  assert.equal(await page.evaluate(() => window.scrollY), 0);
  await page.locator(".dh-findings li", { hasText: "mild" }).getByRole("link").click();
  assert.equal(await textOf(page, "#session-2 summary:focus .dt-fate"), "checked afterwards");
  assert.match(await textOf(page, "#session-2 .dt-list"), /demur would have told the agent/);
});

test("each finding has its time, file, line and resume command, and a list that is cut says so", async (t) => {
  const log = jsonl(
    Array.from({ length: 30 }, (_, n) =>
      caveIn({ session: `s${n}`, client: "claude", at: 1_772_000_000 + 60 * n }),
    ).flat(),
  );
  const { page } = await audit(t, log, { timezoneId: "UTC", locale: "en-GB" });
  const where = "private-name.jsonl:90 · Resume with claude --resume s29";
  assert.equal(await page.locator(".dh-place").first().innerText(), `2026-02-25 06:42 UTC · Turn 1 of s29 · ${where}`);
  assert.equal(await textOf(page, "#session-1 .dt-warn .dt-place"), `25 Feb, 6:42 · ${where}`);
  assert.deepEqual(await page.locator(".dh-cut").allInnerTexts(), [
    "This list has 25 of 30 warnings. --all gives them all.",
    "This list has 10 of 30 warned sessions. --all gives them all.",
  ]);
  assert.deepEqual([await page.locator("li.dt-warn a").count(), await page.locator(".session").count()], [25, 25]);

  const { page: all } = await audit(t, log, { flags: ["--all"] });
  assert.deepEqual([await all.locator("li.dt-warn").count(), await all.locator(".dh-cut").count()], [30, 0]);
});

for (const [name, options] of Object.entries(SCREENS)) {
  test(`axe-core finds no violation in the report ${name}`, async (t) => {
    const { page } = await audit(t, `${THREE_WEEKS}{ damaged\n`, options);
    await page.getByRole("link", { name: "mild" }).click();
    await page.locator("#session-2 .dt-list").waitFor();
    await page.locator("details").evaluateAll((panels) => panels.forEach((panel) => (panel.open = true)));
    await assertAccessible(page);
  });
}

test("a log with no warning and no date gives a report that says so", async (t) => {
  const { page } = await audit(t, jsonl(quietTurns(2)));
  assert.equal(await textOf(page, ".dh-warned"), "No warning in 1 session.");
  assert.match(await textOf(page, "main"), /No judged turn in these logs has a date/);
  await assertAccessible(page);
});

test("hostile text stays text in the report, and keys are masked", async (t) => {
  const { page, html } = await audit(t, HOSTILE_LOG, { viewport: PHONE });
  await assertShownAsText(page);
  await assertAccessible(page);
  for (const unwanted of [KEY, "\u001b", "\u009b", "\u202e"]) assert.ok(!html.includes(unwanted));
});

test("a summary has the same figures, and nothing from the logs", async (t) => {
  const { page, html } = await audit(t, THREE_WEEKS.replaceAll("worst", "private-id") + '{"type":"private-type"}\n', {
    flags: ["--summary"],
  });
  assert.deepEqual(await page.locator(".dh-totals dd").allInnerTexts(), FIGURES);
  assert.doesNotMatch(html, /private-|cache|absolutely|<script/);
  await assertAccessible(page);
});
