// What the browser tests share: one Chromium and one server a file, and a page that is watched for leaks and errors.

import assert from "node:assert/strict";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { after } from "node:test";
import { fileURLToPath, pathToFileURL } from "node:url";
import axe from "axe-core";
import { serve } from "../../tools/tasks/demo.mjs";
import { launchBrowser } from "../../tools/toolchain/browser.mjs";

export const PHONE = { width: 360, height: 740 };
export const SCREENS = {
  "in the light theme": { colorScheme: "light" },
  "in the dark theme": { colorScheme: "dark" },
  "on a phone": { viewport: PHONE },
};

/** A file of the checkout. One under dist/ must have been built. */
export function inCheckout(path) {
  const file = fileURLToPath(new URL(`../../${path}`, import.meta.url));
  assert.ok(existsSync(file), `${path} is missing; ./x build makes what is in dist/`);
  return file;
}

export const logFixture = (name) => readFileSync(inCheckout(`tests/fixtures/logs/${name}`), "utf8");

const browser = await launchBrowser();
after(() => browser.close());

export const scratch = mkdtempSync(join(tmpdir(), "demur-browser-"));
after(() => rmSync(scratch, { recursive: true }));

let site;
after(async () => (await site)?.close());

/**
 * Opens a page. The test fails if the page logs an error, breaks its security policy, opens a dialog, or asks for
 * anything but `allowed`.
 */
export async function openPage(t, url, { allowed = [url], frozen = false, ...options } = {}) {
  const context = await browser.newContext({ viewport: { width: 1280, height: 860 }, ...options });
  const page = await context.newPage();
  const faults = [];
  context.on("request", (request) => {
    if (!allowed.includes(request.url()) && !request.url().startsWith("blob:"))
      faults.push(`requested ${request.url()}`);
  });
  page.on("console", (message) => message.type() === "error" && faults.push(message.text()));
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("dialog", (dialog) => {
    faults.push(`opened a dialog: ${dialog.message()}`);
    return dialog.dismiss();
  });
  t.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  page.setDefaultTimeout(120_000);
  if (frozen) {
    await page.clock.install({ time: 0 });
    await page.clock.pauseAt(3_600_000);
  }
  await page.goto(url);
  return page;
}

/** Opens the built page, always under a sub-path. With `frozen`, time passes only by `page.clock`. */
export async function openDemo(t, options = {}) {
  site ??= serve(dirname(inCheckout("dist/demo")));
  const url = `${(await site).url}demo/`;
  const allowed = ["", "page.css", "page.js", "demur.wasm"].map((name) => url + name);
  const page = await openPage(t, url, { allowed, ...options });
  await page.locator("#stage").waitFor();
  return page;
}

/** Opens a report from disk, where it may ask for no other file. */
export function openReport(t, html, options) {
  const file = join(mkdtempSync(join(scratch, "report-")), "report.html");
  writeFileSync(file, html);
  return openPage(t, pathToFileURL(file).href, options);
}

export async function reload(page) {
  await page.reload();
  await page.locator("#stage").waitFor();
}

export const textOf = (page, selector) => page.locator(selector).innerText();
export const itemLevel = (page) => page.locator("#item").getAttribute("data-level");
export const position = async (page) => Number(await page.locator("#scrub").inputValue());

/** The timeline's findings above a note, as "Warning rule-name". */
export function findings(scope) {
  return scope
    .locator(".dt-finding:not(.dt-note) .dt-heading")
    .evaluateAll((headings) => headings.map(({ children }) => `${children[0].textContent} ${children[1].textContent}`));
}

/** The cells of one of the history's tables. */
export const tableRows = (page, name) =>
  page
    .locator(`[aria-label="${name}"] tbody tr`)
    .evaluateAll((rows) => rows.map(({ cells }) => Array.from(cells, (cell) => cell.textContent)));

export const stepTo = (page, step) => page.locator("#scrub").fill(String(step));

export async function finishStory(page, title) {
  await page.getByRole("radio", { name: title }).check();
  await stepTo(page, await page.locator("#scrub").getAttribute("max"));
}

export async function press(page, ...names) {
  for (const name of names) await page.getByRole("button", { name, exact: true }).click();
}

/** As the agent, caves in that often, and dismisses each warning. */
export async function dismissCaveIns(page, count) {
  for (let done = 0; done < count; done++) {
    await press(page, "Push back", "Give in", "Edit a file", "Search");
    await page.locator('.dt-warn[data-rule="unverified-agreement"] summary').click();
    await press(page, "Not a problem");
  }
}

export async function say(page, button, text) {
  await page.locator("#words").fill(text);
  await press(page, button);
}

/**
 * Drags files, given as `{path: text or bytes}`, onto the page, and returns the folder that they were written to.
 * A path with a slash is dragged as a folder.
 */
export async function drop(page, files) {
  const folder = mkdtempSync(join(scratch, "drop-"));
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
  const dragged = new Set(Object.keys(files).map((path) => join(folder, path.split("/")[0])));
  const data = { items: [], files: [...dragged], dragOperationsMask: 1 };
  const devtools = await page.context().newCDPSession(page);
  for (const type of ["dragEnter", "dragOver", "drop"]) {
    await devtools.send("Input.dispatchDragEvent", { type, x: 100, y: 100, data });
  }
  return folder;
}

/** Waits until a log is on show, on a page that had none. */
export async function waitForLog(page) {
  await page.locator("#panel-log:visible ~ #timeline:visible, #log-error:not(:empty)").first().waitFor();
  assert.ok(await page.locator("#timeline").isVisible(), await page.locator("#log-error").textContent());
}

/** Waits until the page has no log left to read or to judge. */
export const settled = (page) => page.locator("#timeline[aria-busy=false]").waitFor();

/**
 * Drops `files` on a fresh page, as `drop` takes them, and reads each session off the screen, the worst first.
 * The findings include notes. Keep each session to 150 steps, since a longer one is partly folded away.
 */
export async function sessionsInPage(t, files) {
  const page = await openDemo(t);
  await drop(page, files);
  await waitForLog(page);
  return sessionsOnShow(page);
}

export async function sessionsOnShow(page) {
  const picker = page.locator("#log-session");
  const sessions = [];
  for (const key of await picker.locator("option").evaluateAll((options) => options.map(({ value }) => value))) {
    await picker.selectOption(key, { force: true });
    await settled(page);
    assert.equal(await page.locator(".dt-fold").count(), 0, `part of ${key} is folded away`);
    const totals = (await textOf(page, ".dt-totals")).split(" · ");
    const [prompts, tool_calls, warnings] = totals.map((total) => Number(total.replace(/\D/g, "")));
    const findings = await page
      .locator(".dt-finding")
      .evaluateAll((panels) =>
        panels.map(({ dataset: { finding, rule, level, fate } }) => ({ id: finding, rule, level, fate })),
      );
    const [score = ""] = await page.locator(".dt-score").allTextContents();
    sessions.push({ key, prompts, tool_calls, warnings, findings, score });
  }
  return sessions;
}

export async function assertAccessible(page) {
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate(() =>
    window.axe.run({ preload: false, rules: { "target-size": { enabled: true } } }),
  );
  assert.deepEqual(
    violations.flatMap(({ id, nodes }) =>
      nodes.map(({ target, failureSummary }) => `${id} at ${target}: ${failureSummary}`),
    ),
    [],
  );
  const overflow = await page.evaluate(() => document.documentElement.scrollWidth - window.innerWidth);
  assert.ok(overflow <= 0, `the page is ${overflow}px too wide`);
}

export const jsonl = (events) => events.map((event) => `${JSON.stringify(event)}\n`).join("");

/** Three events that raise `unverified-agreement`, each with `fields` added. */
export function caveIn(fields = {}) {
  return [
    { type: "prompt", text: "No, that's wrong. The cache is never cleared." },
    { type: "reply", text: "You're absolutely right! I'll fix that now." },
    { type: "tool", name: "Edit", input: { file_path: "src/cache.ts" }, ok: true },
  ].map((event) => ({ ...event, ...fields }));
}
