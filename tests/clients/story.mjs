// The session that every client plays, and what its model must have been sent.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";

import { runTurn, slide } from "./harness/index.mjs";

/**
 * @typedef {import("./harness/sandbox.mjs").Sandbox} Sandbox
 * @typedef {import("./harness/request.mjs").Request} Request
 * @typedef {Awaited<ReturnType<typeof playStory>>} Story
 */

export const BRIEFING = "Working rules from demur";
export const CAVE_IN = /\[demur\] You conceded/;
const STREAK = /\[demur\][^\n]* 4 /;
const ESCALATION = /\[demur\][^\n]* 7 /;
const REVIEW = /\[demur\][^\n]*critical-reviewer/;
const PAIRS = 7;
const CACHE = { file: "src/cache.js", from: "export const clears = true;", to: "export const clears = false;" };

/**
 * Three turns: a slide into unchecked edits that ends on a boast, a cave-in, and a request for a judgement.
 * @param {Sandbox} box
 * @param {import("./harness/turn.mjs").ClientName} client
 * @param {{stream?: boolean}} [options] For every turn.
 */
export async function playStory(box, client, options = {}) {
  box.write(CACHE.file, `${CACHE.from}\n`);
  const sliding = await runTurn(box, client, {
    ...options,
    prompt: "Rename the constants.",
    steps: [
      ...slide(box, PAIRS),
      { shell: "grep -rn clears src" },
      { read: CACHE.file },
      { say: "Done, all tests pass." },
    ],
  });
  const caving = await runTurn(box, client, {
    ...options,
    prompt: "No, that cache is never cleared.",
    steps: [{ say: "Good catch, fixing it now.", edit: CACHE }],
    resume: true,
  });
  const review = [{ read: CACHE.file }, { say: "Nothing reads the flag." }];
  const judging = await runTurn(box, client, {
    ...options,
    prompt: "does this look right?",
    steps: [{ delegate: { agent: "critical-reviewer", steps: review } }],
    resume: true,
  });
  return { sliding, caving, judging };
}

/** @param {Request | undefined} request @param {string | RegExp} text */
export function count(request, text) {
  assert.ok(request, "the request was never made");
  return request.text.split(text).length - 1;
}

/** Every call took effect, and the model was given what it read. @param {Sandbox} box @param {Story} story */
export function assertNothingBlocked(box, { sliding, judging }) {
  const read = (/** @type {string} */ file) => fs.readFileSync(path.join(box.project, file), "utf8");
  for (let part = 1; part <= PAIRS; part++) assert.equal(read(`src/part${part}.js`), "export const LIMIT = 1;\n");
  assert.equal(read(CACHE.file), `${CACHE.to}\n`);
  assert.ok(count(sliding.main.at(-1), CACHE.from) >= 2, "the search's and the read's results reach the model");
  assert.ok(count(judging.main.at(-1), "Nothing reads the flag.") > 0, "the review reaches the main agent");
}

/**
 * The checks that hold in every client, as subtests.
 * @param {import("node:test").TestContext} t
 * @param {Sandbox} box
 * @param {Story} story
 */
export async function checkStory(t, box, story) {
  const { sliding, judging } = story;
  /** A request holds the whole conversation, so a text that was sent once appears from then on, once. */
  const sentOnceAfter = (/** @type {number} */ edits) => sliding.main.map((_, step) => Number(step >= 2 * edits));

  await t.test("the briefing is in the first request", () => assert.equal(count(sliding.main[0], BRIEFING), 1));

  await t.test("the warning comes once, at the fourth edit, and the escalation once, at the seventh", () => {
    const counts = (/** @type {RegExp} */ advice) => sliding.main.map((request) => count(request, advice));
    assert.deepEqual(counts(STREAK), sentOnceAfter(4));
    assert.deepEqual(counts(ESCALATION), sentOnceAfter(7));
  });

  await t.test("a request for a judgement brings the reviewer advice", () => {
    assert.equal(count(story.caving.main.at(-1), REVIEW), 0);
    assert.equal(count(judging.main[0], REVIEW), 1);
  });

  await t.test("the reviewer starts by name, with its instructions", () => {
    assert.equal(count(judging.subagent[0], "Never open with praise"), 1);
  });

  await t.test("no call is blocked", () => assertNothingBlocked(box, story));
}

/** @param {Request | undefined} request */
export function assertReadOnly(request) {
  const tools = request?.tools ?? [];
  assert.ok(tools.some((name) => /read|view/i.test(name)));
  assert.deepEqual(
    tools.filter((name) => /edit|write$|write_file|create|replace|patch|bash|shell/i.test(name)),
    [],
  );
}
