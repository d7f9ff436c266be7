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
  const off = { enabled: false };
  const rules = {
    "quick-edit-streak": off,
    "compliance-run": { enabled: true, warn: 6, escalate: 10 },
    "modification-ratio": off,
  };
  const config = { idle_seconds: 600, rules };
  const step = (at) => ({
    event: { type: "tool", name: "Edit", input: { file_path: `/work/f${at}.ts` }, cwd: "/work" },
    outcome: {
      kind: "modify",
      turn: 1,
      findings:
        at % 1000 === 5
          ? [{ id: `w${at}`, rule: "compliance-run", level: "warn", message: `At ${at}`, evidence: [] }]
          : [],
      resolved: at === 20 ? [{ id: "w5", checked: true }] : [],
      notices: [],
      advice: null,
      status: { compliance_run: at % 10 },
    },
  });
  window.draw = (count, { change = {}, ...options } = {}) => {
    const steps = Array.from({ length: count }, (_, at) => step(at));
    for (const [at, { advice = null, ...rest }] of Object.entries(change)) {
      Object.assign(steps[at], rest).outcome.advice = advice;
    }
    const actions = ({ id }) => [{ label: "Act", run: () => (window.acted = [id, count]) }];
    renderTimeline(root, { steps, config, actions, ...options });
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

test("each text says whether the agent heard it", async (t) => {
  const { page, draw } = await openView(t);
  const texts = () =>
    page
      .locator("details.dt-advice")
      .evaluateAll((panels) =>
        panels.map((panel) => `${panel.querySelector("strong").textContent}: ${panel.lastChild.textContent}`),
      );
  await draw(4, {
    change: {
      0: { advice: "A", delivered: "A" },
      1: { advice: "B" },
      2: { delivered: "B" },
      3: { advice: "C", advised: false },
    },
  });
  assert.deepEqual(await texts(), [
    "demur told the agent: A",
    "Held until the agent could take it: B",
    "demur told the agent: B",
    "demur would have told the agent: C",
  ]);
  await draw(1, { change: { 0: { advice: "D" } }, watched: true });
  assert.deepEqual(await texts(), ["demur would have told the agent: D"]);
});
