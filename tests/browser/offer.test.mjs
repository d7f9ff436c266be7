import assert from "node:assert/strict";
import { test } from "node:test";
import {
  caveIn,
  dismissCaveIns,
  drop,
  findings,
  jsonl,
  openDemo,
  press,
  reload,
  settled,
  textOf,
  waitForLog,
} from "./support.mjs";

const isOffered = (page) => page.locator("#offer").isVisible();

test("a rule that is dismissed in three logs can be kept to nudges, and let warn again", async (t) => {
  const page = await openDemo(t);
  const show = async (session) => {
    await page.locator("#log-session").selectOption(session);
    await settled(page);
    return findings(page);
  };
  await drop(page, Object.fromEntries([..."abcd"].map((session) => [`${session}.jsonl`, jsonl(caveIn({ session }))])));
  await waitForLog(page);
  for (const session of "abc") {
    await show(session);
    assert.equal(await isOffered(page), false);
    await page.locator("#item").click();
    await press(page, "Not a problem");
    await page.locator("[data-fate=dismissed]").waitFor();
  }
  assert.match(await textOf(page, "#offer"), /dismissed unverified-agreement 3 times/);

  await press(page, "Keep it to nudges");
  await reload(page);
  await waitForLog(page);
  assert.equal(await isOffered(page), false);
  assert.deepEqual(await show("d"), []);
  assert.equal(await textOf(page, '[data-rule="unverified-agreement"] summary strong'), "Nudge");

  await press(page, "Let it warn: unverified-agreement");
  await settled(page);
  assert.deepEqual(await findings(page), ["Warning unverified-agreement"]);
  assert.equal(await isOffered(page), false);
});

test("the offer goes when a dismissal is undone, and stays away once it is declined", async (t) => {
  const page = await openDemo(t);
  await page.getByRole("tab", { name: "Be the agent" }).click();
  await dismissCaveIns(page, 3);
  assert.equal(await isOffered(page), true);
  await page.locator(".dt-finding").getByRole("button", { name: "Undo" }).last().click();
  assert.equal(await isOffered(page), false);
  await press(page, "Not a problem", "Don’t ask again");
  assert.equal(await page.locator(".dt-scroller:focus").count(), 1);

  await reload(page);
  await dismissCaveIns(page, 1);
  assert.match(await textOf(page, ".dt-totals"), /4 dismissed/);
  assert.equal(await isOffered(page), false);
});
