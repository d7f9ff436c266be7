import assert from "node:assert/strict";
import { test } from "node:test";
import {
  SCREENS,
  assertAccessible,
  caveIn,
  dismissCaveIns,
  drop,
  finishStory,
  itemLevel,
  jsonl,
  openDemo,
  position,
  press,
  stepTo,
  waitForLog,
} from "./support.mjs";

for (const [name, options] of Object.entries(SCREENS)) {
  test(`axe-core finds no violation, and nothing sticks out, ${name}`, async (t) => {
    const page = await openDemo(t, options);
    await stepTo(page, 6);
    await page.locator("#item").click();
    await press(page, "Not a problem", "Why? Explain turn 1");
    await assertAccessible(page);
    await finishStory(page, "Quick edits");
    await assertAccessible(page);

    await page.getByRole("tab", { name: "Be the agent" }).click();
    await dismissCaveIns(page, 3);
    await assertAccessible(page);
    await press(page, "Keep it to nudges");
    await assertAccessible(page);
    await press(page, "Let it warn: unverified-agreement");

    await drop(page, { "notes.txt": "Milk, eggs, flour\n" });
    await page.locator("#log-error:not(:empty)").waitFor();
    await press(page, "Paste text");
    await assertAccessible(page);

    const long = Array.from({ length: 60 }, () => caveIn({ session: "long", at: "2026-03-03T10:00:00Z" })).flat();
    await drop(page, { "two.jsonl": `${jsonl(long)}{ damaged\n${jsonl(caveIn())}` });
    await waitForLog(page);
    await page.locator("#problem-count").click();
    await assertAccessible(page);
  });
}

test("the keyboard alone reaches the replay, the evidence, the settings and every mode", async (t) => {
  const page = await openDemo(t, { frozen: true });
  const keys = async (...names) => {
    for (const name of names) await page.keyboard.press(name);
  };
  const tabTo = async (selector, key = "Tab") => {
    for (let presses = 0; presses < 40; presses++) {
      await keys(key);
      if (await page.evaluate((selector) => document.activeElement.matches(selector), selector)) return;
    }
    assert.fail(`${key} never reaches ${selector}`);
  };

  // Asked for early, since the browser takes a moment to start intercepting.
  const chooser = page.waitForEvent("filechooser");
  await tabTo("#play");
  await keys("Space");
  await tabTo("#scrub");
  await keys("Home", ...Array(6).fill("ArrowRight"));
  assert.equal(await position(page), 6);

  await tabTo("#item");
  await keys("Enter");
  assert.ok(await page.locator(".dt-finding[open] summary:focus").isVisible());

  await tabTo("#presets input");
  await keys("ArrowRight");
  assert.equal(await itemLevel(page), "ok");
  await keys("ArrowLeft");

  await tabTo("#stories input", "Shift+Tab");
  await keys("ArrowRight");
  assert.ok(await page.getByRole("radio", { name: "Quick edits" }).isChecked());

  await keys("Shift+Tab", "ArrowRight");
  await tabTo("#words");
  await page.keyboard.type("Does this look right?");
  await keys("Enter");
  assert.match(await page.locator("#advice").innerText(), /critical-reviewer/);

  await tabTo("#tab-agent", "Shift+Tab");
  await keys("End");
  await tabTo("#pick");
  await keys("Enter");
  await (await chooser).setFiles({ name: "mine.jsonl", mimeType: "text/plain", buffer: Buffer.from(jsonl(caveIn())) });
  await waitForLog(page);
  assert.equal(await itemLevel(page), "warn");
});
