// The view by itself, as a host calls it, under a policy that allows no inline style.

import assert from "node:assert/strict";
import { readdirSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { build } from "esbuild";
import { serve } from "../../tools/tasks/demo.mjs";
import { inCheckout, openPage, press, scratch, textOf } from "./support.mjs";

const bundle = join(scratch, "timeline");
const entryPoints = ["view.ts", "view.css"].map((name) => inCheckout(`web/timeline/${name}`));
await build({ entryPoints, outdir: bundle, bundle: true, format: "esm" });
const site = await serve(bundle);
after(() => site.close());

/** Runs in the page. `draw(count, options)` shows that many edits, with a warning at every thousandth from the fifth. */
async function host() {
  const root = document.createElement("div");
  root.style.height = "600px";
  document.body.replaceChildren(root);
  const { renderTimeline } = await import("./view.js");
  const counters = [{ label: "Edits", meaning: "Edits in a row", warn: 6, escalate: 10, unit: "" }];
  const step = (index) => ({
    index,
    type: "tool",
    turn: 1,
    subagent: null,
    text: `f${index}.ts`,
    call: { tool: "Edit", kind: "modify", number: index + 1 },
    counts: [index % 10],
    findings: index % 1000 === 5 ? [(index - 5) / 1000] : [],
    told: [],
    notices: [],
  });
  window.draw = (count, { change = {}, from = 0, about = {}, ...options } = {}) => {
    const steps = Array.from({ length: count }, (_, index) => ({ ...step(index), ...change[index] }));
    const findings = steps
      .filter(({ findings }) => findings.length > 0)
      .map(({ index }) => ({
        id: `w${index}`,
        rule: "compliance-run",
        level: "warn",
        message: `At ${index}`,
        evidence: [],
        ...(index === 5 && count > 20
          ? { fate: "checked", fate_text: "checked afterwards" }
          : { fate: "standing", fate_text: "not checked yet" }),
      }));
    const session = {
      key: "one",
      prompts: 1,
      tool_calls: count,
      warnings: findings.length,
      findings,
      score_text: [],
      ...about,
    };
    const actions = ({ id }) => [{ label: "Act", run: () => (window.acted = [id, count]) }];
    renderTimeline(root, {
      timeline: { session, counters, steps: steps.slice(from), total: count },
      actions,
      ...options,
    });
  };
}

async function openView(t) {
  const files = readdirSync(bundle).map((name) => site.url + name);
  const page = await openPage(t, "about:blank", { allowed: [site.url, ...files] });
  const headers = { "Content-Type": "text/html", "Content-Security-Policy": "default-src 'self'; img-src data:" };
  const body = '<!doctype html><link rel="icon" href="data:,"><link rel="stylesheet" href="view.css">';
  await page.route(site.url, (route) => route.fulfill({ headers, body }));
  await page.goto(site.url);
  await page.evaluate(host);
  return { page, draw: (...options) => page.evaluate((options) => window.draw(...options), options) };
}

test("a growing session keeps an open finding and the focus, and runs the newest action", async (t) => {
  const { page, draw } = await openView(t);
  await draw(10);
  await page.locator(".dt-finding summary").click();
  await page.keyboard.press("Tab");
  await draw(30);
  assert.equal(await textOf(page, ".dt-finding[open] .dt-fate"), "checked afterwards");
  await draw(30_000);
  await page.keyboard.press("Enter");
  assert.deepEqual(await page.evaluate(() => window.acted), ["w5", 30_000]);
});

test("the list follows the end only while the reader is there", async (t) => {
  const { page, draw } = await openView(t);
  const scroller = page.locator(".dt-scroller");
  await draw(60);
  await draw(100);
  assert.ok(await scroller.evaluate((node) => node.scrollHeight - node.scrollTop - node.clientHeight < 2));
  await scroller.evaluate((node) => (node.scrollTop = 1000));
  await draw(500);
  assert.equal(await scroller.evaluate((node) => node.scrollTop), 1000);
  assert.equal(await page.getByText("f50.ts", { exact: true }).count(), 1);
});

test("a session of 50,000 steps makes few rows, and every step and warning can be reached", async (t) => {
  const { page, draw } = await openView(t);
  await draw(50_000);
  assert.equal(await textOf(page, ".dt-totals"), "1 turn · 50,000 calls · 50 warnings");
  assert.ok((await page.locator(".dt-list > li").count()) < 400);
  assert.match(await page.locator(".dt-fold").first().innerText(), /29,997 steps, 30 warnings/);

  await page.getByRole("button", { name: "Show first 50" }).first().click();
  assert.match(await textOf(page, ".dt-row:focus"), /f0\.ts/);
  await press(page, "Next warning", "Next warning");
  assert.equal(await page.locator("[data-finding=w1005][open]").count(), 1);
  await page.locator(".dt-column").nth(12).click();
  assert.equal(await page.locator("[data-finding=w5005][open]").count(), 1);
});

test("the focus option opens a finding once, even inside a fold", async (t) => {
  const { page, draw } = await openView(t);
  await draw(50_000, { focus: "w2005" });
  const { y } = await page.locator("[data-finding=w2005][open]").boundingBox();
  assert.ok(y > 0 && y < 600, `at ${y}px`);
  await page.locator("[data-finding=w2005] summary").click();
  await draw(50_001, { focus: "w2005" });
  assert.equal(await page.locator("[open]").count(), 0);
});

test("an open finding stays open when the steps before it are dropped", async (t) => {
  const { page, draw } = await openView(t);
  await draw(30_000, { focus: "w2005" });
  await draw(30_001, { from: 1500, change: { 1500: { omitted: 1500 } } });
  assert.equal(await page.locator("[data-finding=w2005][open]").count(), 1);
  assert.match(await textOf(page, ".dt-totals"), /30,001 calls/);
});

test("idleness and the texts for the agent are drawn where the timeline has them, whatever the times are", async (t) => {
  const { page, draw } = await openView(t);
  const told = [
    { title: "demur told the agent", text: "A" },
    { title: "Held until the agent could take it", text: "B" },
  ];
  await draw(4, { change: { 0: { at: 0 }, 1: { at: 3_600_000, told }, 3: { idle: 900_000 } } });
  assert.deepEqual(await page.locator(".dt-break").allInnerTexts(), ["Idle for 15 minutes: the counters start again"]);
  assert.deepEqual(
    await page.locator(".dt-advice strong").allInnerTexts(),
    told.map(({ title }) => title),
  );
  assert.deepEqual(await page.locator(".dt-advice .dt-told").allTextContents(), ["A", "B"]);
});

test("the charts fold where the steps need the room, unless the reader asks for them", async (t) => {
  const { page, draw } = await openView(t);
  const resize = (height) => page.locator(".demur-timeline").evaluate((root, to) => (root.style.height = to), height);
  const room = async () => (await page.locator(".dt-scroller").boundingBox()).height;
  await draw(60, { about: { score_text: ["You pushed back once.", "A review took place."] } });
  assert.ok(await page.locator(".dt-strip").isVisible());
  assert.equal(await textOf(page, ".dt-score"), "You pushed back once. A review took place.");

  await resize("300px");
  await page.locator(".dt-strip").waitFor({ state: "hidden" });
  assert.ok((await room()) > 220, `the steps have ${await room()}px`);
  await press(page, "Show charts");
  await draw(61);
  assert.ok(await page.locator(".dt-strip").isVisible());
});

test("a session that is not judged says why", async (t) => {
  const { page, draw } = await openView(t);
  await draw(3, { about: { unjudged: "Its log records no tool calls." } });
  assert.equal(await textOf(page, ".dt-lead"), "Its log records no tool calls.");
});
