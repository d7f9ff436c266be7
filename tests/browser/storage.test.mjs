import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import {
  caveIn,
  drop,
  findings,
  inCheckout,
  itemLevel,
  jsonl,
  openDemo,
  position,
  press,
  reload,
  stepTo,
  textOf,
  waitForLog,
} from "./support.mjs";

const stored = (page) => page.evaluate(() => ({ ...localStorage }));

async function reloadWith(page, entries) {
  await page.evaluate((entries) => Object.assign(localStorage, entries), entries);
  await reload(page);
}

test("the story, its place, the settings and the theme survive a reload", async (t) => {
  const page = await openDemo(t);
  await page.getByRole("radio", { name: "Quick edits" }).check();
  await stepTo(page, 6);
  await page.getByRole("radio", { name: "classic" }).check();
  await page.getByRole("slider", { name: "quick-edit-streak: warn" }).fill("2");
  await page.getByLabel("Theme").selectOption("dark");
  await reload(page);
  assert.equal(await position(page), 6);
  assert.deepEqual(await findings(page), ["Warning quick-edit-streak"]);
  assert.ok(await page.getByRole("radio", { name: "classic" }).isChecked());
  assert.equal(await page.evaluate(() => getComputedStyle(document.documentElement).colorScheme), "dark");

  await press(page, "Reset the settings");
  await reload(page);
  assert.ok(await page.getByRole("radio", { name: "default" }).isChecked());
  assert.equal(await page.getByRole("slider", { name: "quick-edit-streak: warn" }).inputValue(), "4");
});

for (const [source, show] of Object.entries({
  "a story": (page) => stepTo(page, 6),
  "a log": (page) => drop(page, { "mine.jsonl": jsonl(caveIn()) }).then(() => waitForLog(page)),
})) {
  test(`"Not a problem" in ${source} clears the status, holds over a reload, and can be undone`, async (t) => {
    const page = await openDemo(t);
    const shown = async (fate) => {
      await page.locator(`[data-level=warn][data-fate=${fate}]`).waitFor();
      return [await itemLevel(page), (await textOf(page, ".dt-totals")).split(" · ").slice(2).join(", ")];
    };
    await show(page);
    await page.locator("#item").click();
    await press(page, "Not a problem");
    assert.deepEqual(await shown("dismissed"), ["ok", "no warning, 1 dismissed"]);
    assert.equal(await textOf(page, "button:focus"), "Undo");
    await reload(page);
    assert.deepEqual(await shown("dismissed"), ["ok", "no warning, 1 dismissed"]);
    await page.getByText("dismissed by you").click();
    await press(page, "Undo");
    assert.deepEqual(await shown("standing"), ["warn", "1 warning"]);
    await reload(page);
    assert.deepEqual(await shown("standing"), ["warn", "1 warning"]);
  });
}

test("the visitor's session and log survive a reload, and clearing removes only the page's own keys", async (t) => {
  const page = await openDemo(t);
  await page.evaluate(() => localStorage.setItem("another-page", "kept"));
  await page.getByRole("tab", { name: "Be the agent" }).click();
  await press(page, "Push back", "Give in", "Edit a file");
  await reload(page);
  assert.equal(await itemLevel(page), "warn");

  await drop(page, {
    "mine.jsonl": jsonl([...caveIn({ session: "a" }), { type: "prompt", session: "b", text: "Second session" }]),
  });
  await waitForLog(page);
  await page.getByRole("combobox", { name: "Session" }).selectOption("b");
  await page.locator(".dt-you", { hasText: "Second session" }).waitFor();
  await reload(page);
  await page.locator(".dt-you", { hasText: "Second session" }).waitFor();

  await press(page, "Clear saved data");
  assert.deepEqual(await stored(page), { "another-page": "kept" });
  assert.ok(await page.getByRole("radio", { name: "Cave-in" }).isChecked());
  await page.getByRole("tab", { name: "Your own log" }).click();
  assert.ok(await page.getByText("Where agents keep their logs").isVisible());
  await page.getByRole("tab", { name: "Be the agent" }).click();
  assert.equal(await page.locator(".dt-row").count(), 0);
});

for (const version of [1, 2]) {
  test(`what version ${version} of the page stored still opens`, async (t) => {
    const page = await openDemo(t);
    const fixture = inCheckout(`tests/fixtures/formats/page-storage.v${version}.json`);
    await reloadWith(page, JSON.parse(readFileSync(fixture, "utf8")));
    await waitForLog(page);
    assert.match(await textOf(page, "#log-summary"), /kept\.jsonl/);
    assert.equal(await page.locator(".dt-row").count(), 3);
    assert.deepEqual(await findings(page), ["Warning unverified-agreement"]);
    assert.equal(await page.locator("[data-fate=dismissed]").count(), version - 1);
    assert.equal(await page.getByRole("slider", { name: "quick-edit-streak: warn" }).inputValue(), "2");
    assert.equal(await page.getByLabel("Theme").inputValue(), "dark");
    await page.getByRole("tab", { name: "Be the agent" }).click();
    assert.equal(await page.locator(".dt-row").count(), 2);
    await page.getByRole("tab", { name: "Watch a story" }).click();
    assert.ok(await page.getByRole("radio", { name: "Careful agent" }).isChecked());
  });
}

test("damaged or newer storage is named, and the page starts afresh", async (t) => {
  const page = await openDemo(t);
  await stepTo(page, 2);
  const good = JSON.parse((await stored(page))["demur-page"]);
  const damaged = [
    "{ cut off",
    "null",
    "[]",
    ...[
      { mode: "other" },
      { paused: -1 },
      { events: [{ type: "dance" }] },
      { events: [null] },
      { dismissed: [7] },
      { offered: "all" },
      { config: { preset: 7 } },
      { config: null },
    ].map((change) => JSON.stringify({ ...good, ...change })),
  ];
  for (const text of damaged) {
    await reloadWith(page, { "demur-page": text });
    assert.match(await textOf(page, "#alert"), /saved session was damaged/, text);
    assert.ok((await position(page)) >= 3, text);
  }

  const newer = JSON.stringify({ ...good, version: 3 });
  await reloadWith(page, { "demur-page": newer });
  assert.match(await textOf(page, "#alert"), /another version/);
  assert.equal((await stored(page))["demur-page"], newer);
});

test("a damaged saved log costs only itself", async (t) => {
  const page = await openDemo(t);
  await page.getByRole("radio", { name: "classic" }).check();
  await drop(page, { "mine.jsonl": jsonl(caveIn()) });
  await waitForLog(page);
  const log = JSON.parse((await stored(page))["demur-page:log"]);
  await reloadWith(page, { "demur-page:log": JSON.stringify({ ...log, packed: log.packed.slice(0, 40) }) });
  await page.getByText("The saved log was damaged").waitFor();
  assert.ok(await page.getByRole("radio", { name: "classic" }).isChecked());
});

test("with storage full the page works and says what it could not keep", async (t) => {
  const page = await openDemo(t);
  await page.evaluate(() => {
    for (let size = 1 << 22, key = 0; size > 0; key++) {
      try {
        localStorage.setItem(String(key), "x".repeat(size));
      } catch {
        size >>= 1;
      }
    }
  });
  await drop(page, { "mine.jsonl": jsonl(caveIn()) });
  await waitForLog(page);
  assert.deepEqual(await findings(page), ["Warning unverified-agreement"]);
  assert.match(await textOf(page, "#alert"), /storage is full/);
  assert.match(await textOf(page, "#log-summary"), /no room to keep it/);
});

test("with storage switched off the page works", async (t) => {
  const page = await openDemo(t);
  await page.addInitScript(() => {
    Object.defineProperty(window, "localStorage", {
      get() {
        throw new DOMException("Access is denied", "SecurityError");
      },
    });
  });
  await reload(page);
  await stepTo(page, 6);
  assert.equal(await itemLevel(page), "warn");
  assert.match(await textOf(page, "#alert"), /switched off/);
  await press(page, "Clear saved data");
});

async function secondTab(page) {
  const other = await page.context().newPage();
  await other.goto(page.url());
  await other.locator("#stage").waitFor();
  return other;
}

test("two tabs neither wipe each other's session nor undo Clear", async (t) => {
  const page = await openDemo(t);
  const other = await secondTab(page);
  await page.getByRole("tab", { name: "Be the agent" }).click();
  await press(page, "Push back", "Give in", "Edit a file");
  await other.getByLabel("Theme").selectOption("dark");
  await reload(page);
  await page.getByRole("tab", { name: "Be the agent" }).click();
  assert.equal(await itemLevel(page), "warn");

  await press(other, "Clear saved data");
  await page.getByRole("radio", { name: "Cave-in", checked: true }).waitFor();
  await page.getByLabel("Theme").selectOption("light");
  assert.deepEqual(JSON.parse((await stored(page))["demur-page"]).events, []);
});

test("two tabs each keep their own log until Clear", async (t) => {
  const page = await openDemo(t);
  const other = await secondTab(page);
  const kept = () => page.evaluate(() => sessionStorage.length);
  await drop(page, { "first.jsonl": jsonl(caveIn()) });
  await waitForLog(page);
  await drop(other, { "second.jsonl": jsonl(caveIn()) });
  await waitForLog(other);
  await page.waitForFunction(() => sessionStorage.length > 0);
  await reload(page);
  await waitForLog(page);
  assert.match(await textOf(page, "#log-summary"), /first\.jsonl/);

  await press(other, "Clear saved data");
  await page.getByRole("radio", { name: "Cave-in", checked: true }).waitFor();
  assert.equal(await kept(), 0);
});
