import assert from "node:assert/strict";
import { appendFileSync, utimesSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { gunzipSync } from "node:zlib";
import { HOSTILE_LOG, KEY, assertShownAsText } from "./hostile.mjs";
import {
  PHONE,
  assertAccessible,
  caveIn,
  drop,
  findings,
  itemLevel,
  jsonl,
  logFixture,
  openDemo,
  press,
  reload,
  sessionsInPage,
  sessionsOnShow,
  settled,
  stepTo,
  textOf,
  waitForLog,
} from "./support.mjs";

const CAVE_IN = ["Warning unverified-agreement"];

/** The same session as each client logs it: where each fixture goes in what is dropped. */
const FORMATS = {
  claude: { "session.jsonl": "claude.jsonl", "agent-a1b2c3d4.jsonl": "claude/subagents/agent-a1b2c3d4.jsonl" },
  codex: { "session.jsonl": "codex.jsonl", "subagent.jsonl": "codex-subagent.jsonl" },
  gemini: {
    "chats/session.jsonl": "gemini.jsonl",
    "chats/4363e5d9-00ed-4b02-b221-8fdc44df96ff/subagent.jsonl": "gemini-subagent.jsonl",
  },
  copilot: { "events.jsonl": "copilot.jsonl" },
  vscode: { "chat.jsonl": "vscode.jsonl" },
  demur: { "session.jsonl": "events.jsonl" },
};

for (const [format, paths] of Object.entries(FORMATS)) {
  test(`a dropped ${format} log shows its turns, calls, subagent and warning, and again after a reload`, async (t) => {
    const page = await openDemo(t);
    const files = Object.entries(paths).map(([path, name]) => [path, logFixture(name)]);
    await drop(page, Object.fromEntries(files));
    await waitForLog(page);
    assert.equal(await textOf(page, ".dt-totals"), "2 turns · 5 calls · 1 warning");
    assert.equal(await page.locator(".dt-call.dt-nested").count(), 1);
    assert.deepEqual(await findings(page), CAVE_IN);
    assert.ok(await page.locator("#problems").isHidden());

    const shown = await textOf(page, ".dt-list");
    await reload(page);
    await waitForLog(page);
    assert.equal(await textOf(page, ".dt-list"), shown);
  });
}

const [CLAIM, CONCESSION] = caveIn().map(({ text }) => text);

/** Files that are one JSON document, each with the totals and the warnings that it holds. */
const DOCUMENTS = {
  "OpenAI-style messages": [
    logFixture("messages.json"),
    "2 turns · 3 calls",
    [...CAVE_IN, "Warning unverified-success"],
  ],
  "Anthropic-style messages": [
    JSON.stringify([
      { role: "user", content: CLAIM },
      {
        role: "assistant",
        content: [
          { type: "text", text: CONCESSION },
          { type: "tool_use", id: "a", name: "Edit", input: { file_path: "src/cache.ts" } },
        ],
      },
      { role: "user", content: [{ type: "tool_result", tool_use_id: "a", content: "Edited." }] },
    ]),
    "1 turn · 1 call",
    CAVE_IN,
  ],
  "VS Code's export": [
    JSON.stringify({
      responderUsername: "GitHub Copilot",
      requests: [
        {
          requestId: "a",
          message: { text: CLAIM },
          response: [
            { value: CONCESSION },
            { kind: "textEditGroup", uri: { scheme: "file", path: "/shop/src/cache.ts" }, done: true },
          ],
          result: {},
        },
      ],
    }),
    "1 turn · 1 call",
    CAVE_IN,
  ],
  "OpenCode's export": [logFixture("opencode.json"), "3 turns · 6 calls", []],
};

for (const [format, [text, totals, warnings]] of Object.entries(DOCUMENTS)) {
  test(`a file of ${format} can be picked, dropped in a folder or pasted, and is kept over a reload`, async (t) => {
    const page = await openDemo(t);
    const shows = async (name) => {
      await page.locator("#log-summary strong", { hasText: name }).waitFor();
      await settled(page);
      assert.ok((await textOf(page, ".dt-totals")).startsWith(`${totals} · `), await textOf(page, ".dt-totals"));
      assert.deepEqual(await findings(page), warnings);
      assert.ok(await page.locator("#problems").isHidden());
    };
    await page.locator("#files").setInputFiles({ name: "picked.json", mimeType: "", buffer: Buffer.from(text) });
    await shows("picked.json");
    await drop(page, { "runs/dropped.json": text });
    await shows("dropped.json");
    await press(page, "Paste text");
    await page.getByLabel("Text of a log").fill(text);
    await press(page, "Read this text");
    await shows("Pasted text");
    await reload(page);
    await shows("Pasted text");
  });
}

test("a session whose log records no calls says why it is not judged, also after a reload", async (t) => {
  const page = await openDemo(t);
  const message = (role, text) => ({ role, message: { content: [{ type: "text", text }] } });
  const chat = [message("user", `<user_query>\n${CLAIM}\n</user_query>`), message("assistant", CONCESSION)];
  await drop(page, { "chat.jsonl": jsonl(chat) });
  await waitForLog(page);
  const reason = await textOf(page, ".dt-lead");
  assert.match(reason, /records no tool calls/);
  await reload(page);
  await waitForLog(page);
  assert.equal(await textOf(page, ".dt-lead"), reason);
});

test("a file that is no log gets a message that names it, and the open log stays", async (t) => {
  const page = await openDemo(t);
  await drop(page, { "mine.jsonl": jsonl(caveIn()) });
  await waitForLog(page);
  const others = {
    "notes.txt": "Milk, eggs, flour\n",
    "empty.jsonl": "",
    "package.json": '{"name":"shop"}\n',
    "photo.png": Buffer.from([0x89, 0x50, 0x4e, 0x47, 0x0d, 0x0a, 0x1a, 0x0a, 0, 0, 0xff, 0xfe]),
  };
  for (const [name, content] of Object.entries(others)) {
    await drop(page, { [name]: content });
    await page.locator("#log-error", { hasText: name }).waitFor();
    assert.match(await textOf(page, "#log-error"), /log|empty/, name);
    assert.deepEqual(await findings(page), CAVE_IN);
  }
  await drop(page, { "recipes/soup.txt": "Leeks\n" });
  await page.locator("#log-error", { hasText: /recipes: .*folder with no log/ }).waitFor();
});

test("a damaged line and a stray file are listed, and the rest is read", async (t) => {
  const page = await openDemo(t);
  const [prompt, ...rest] = caveIn();
  await drop(page, { "logs/mine.jsonl": `${jsonl([prompt])}{"type":"rep\n${jsonl(rest)}`, "notes.txt": "Milk\n" });
  await waitForLog(page);
  assert.deepEqual(await findings(page), CAVE_IN);
  await page.locator("#problem-count").click();
  assert.match(await textOf(page, "#problem-list"), /mine\.jsonl, line 2: [^]*notes\.txt/);
});

test("a subagent's log is joined to its parent's in the order of time", async (t) => {
  const page = await openDemo(t);
  await drop(page, {
    "agent-a1b2c3d4.jsonl": logFixture("claude/subagents/agent-a1b2c3d4.jsonl"),
    "session.jsonl": logFixture("claude.jsonl"),
  });
  await waitForLog(page);
  const calls = await page.locator(".dt-call").evaluateAll((rows) => rows.map((row) => row.matches(".dt-nested")));
  assert.deepEqual(calls, [false, false, false, true, false, false]);
});

test("unrelated logs with no session id stay apart", async (t) => {
  const [prompt, ...rest] = caveIn();
  const sessions = await sessionsInPage(t, { "one.jsonl": jsonl([prompt]), "two.jsonl": jsonl(rest) });
  assert.deepEqual(sessions.map(({ prompts, tool_calls }) => [prompts, tool_calls]).sort(), [
    [0, 1],
    [1, 0],
  ]);
});

test("two picked files with one name are both read", async (t) => {
  const page = await openDemo(t);
  const file = (session) => ({
    name: "log.jsonl",
    mimeType: "text/plain",
    buffer: Buffer.from(jsonl(caveIn({ session }))),
  });
  await page.locator("#files").setInputFiles([file("a"), file("b")]);
  await waitForLog(page);
  assert.deepEqual((await sessionsOnShow(page)).map(({ key }) => key).sort(), ["a", "b"]);
});

test("a fork's history counts once, before and after a reload", async (t) => {
  const original = logFixture("claude.jsonl");
  const records = original.trim().split("\n").map(JSON.parse);
  const { sessionId } = records.find((record) => record.sessionId);
  const fork = [
    ...records.map((record) => ({ ...record, sessionId: "fork", forkedFrom: { sessionId, messageUuid: record.uuid } })),
    {
      type: "user",
      sessionId: "fork",
      uuid: "only-in-the-fork",
      timestamp: "2036-01-01T00:00:00Z",
      message: { role: "user", content: "Carry on." },
    },
  ];
  const page = await openDemo(t);
  await drop(page, { "original.jsonl": original, "fork.jsonl": jsonl(fork) });
  await waitForLog(page);
  const sessions = await sessionsOnShow(page);
  assert.deepEqual(
    sessions.map(({ key, prompts, tool_calls, warnings }) => [key, prompts, tool_calls, warnings]),
    [
      [sessionId, 2, 5, 1],
      ["fork", 1, 0, 0],
    ],
  );
  await reload(page);
  await waitForLog(page);
  assert.deepEqual(await sessionsOnShow(page), sessions);
});

test("times out of order draw no idle gap", async (t) => {
  const page = await openDemo(t);
  const edit = (seconds, at) => ({
    type: "tool",
    name: "Edit",
    input: { file_path: `${at}.ts` },
    at: 1_770_000_000 + seconds,
  });
  await drop(page, { "mine.jsonl": jsonl([0, -3600, 1].map(edit)) });
  await waitForLog(page);
  assert.match(await page.locator(".dt-effect").last().innerText(), /unchecked 3/);
  assert.equal(await page.locator(".dt-break").count(), 0);
});

test("going back in a log shows its totals, its level and each fate as they were", async (t) => {
  const page = await openDemo(t);
  await drop(page, { "mine.jsonl": jsonl([...caveIn(), { type: "tool", name: "Grep", input: { pattern: "clear" } }]) });
  await waitForLog(page);
  const shown = async () => [
    await textOf(page, ".dt-totals"),
    await itemLevel(page),
    ...(await page.locator(".dt-warn .dt-fate").allInnerTexts()),
  ];
  assert.deepEqual(await shown(), ["1 turn · 2 calls · 1 warning", "ok", "checked afterwards"]);
  await stepTo(page, 3);
  assert.deepEqual(await shown(), ["1 turn · 1 call · 1 warning", "warn", "not checked yet"]);
  await stepTo(page, 0);
  assert.deepEqual(await shown(), ["0 turns · 0 calls · no warning", "ok"]);
});

test("before a log is given, the page says where each client keeps them", async (t) => {
  const page = await openDemo(t);
  await page.getByRole("tab", { name: "Your own log" }).click();
  assert.match(await textOf(page, "#places"), /Claude Code\s+~\/\.claude\/projects\/[^]*~\/\.codex\/sessions\//);
  assert.match(await textOf(page, "#places"), /opencode export[^]*Export Chat[^]*OpenAI- or Anthropic-style/);
  assert.doesNotMatch(await textOf(page, "#places"), /workspaceStorage/);
});

test("a log can be pasted into the box or straight onto the page", async (t) => {
  const page = await openDemo(t, { permissions: ["clipboard-write"] });
  await page.getByRole("tab", { name: "Your own log" }).click();
  assert.match(await textOf(page, "#panel-log"), /stay in this browser/);
  await page.evaluate((text) => navigator.clipboard.writeText(text), jsonl(caveIn()));
  await page.keyboard.press("ControlOrMeta+v");
  await waitForLog(page);
  assert.deepEqual(await findings(page), CAVE_IN);

  await press(page, "Paste text");
  await page.getByLabel("Text of a log").fill('{"type":"prompt","text":"From the box"}');
  await press(page, "Read this text");
  await page.locator(".dt-you", { hasText: "From the box" }).waitFor();
});

test("the list of a log's sessions says which have warnings, under the present settings", async (t) => {
  const page = await openDemo(t);
  await drop(page, {
    "two.jsonl": jsonl([{ type: "prompt", text: "Hello", session: "a" }, ...caveIn({ session: "b" })]),
  });
  const option = (text) => page.locator("#log-session option", { hasText: text }).waitFor({ state: "attached" });
  await option(/^b: 1 turn, 1 call, 1 warning · No, that.s wrong/);
  await option(/^a: 1 turn, 0 calls · Hello$/);
  await page.getByRole("radio", { name: "classic" }).check();
  await option(/^b: 1 turn, 1 call · /);
});

test("of many logs the worst opens, the rest are sorted and totalled, and the history leads to each", async (t) => {
  const page = await openDemo(t);
  const edits = (count) =>
    Array.from({ length: count }, (_, n) => ({ type: "tool", name: "Edit", input: { file_path: `${n}.ts` } }));
  const log = (session, events) => jsonl(events.map((event) => ({ ...event, session })));
  await drop(page, {
    "long.jsonl": log("long", Array(40).fill({ type: "prompt", text: "Go on." })),
    "hasty.jsonl": log("hasty", [{ type: "prompt", text: "Rename the fields." }, ...edits(8)]),
    "caved.jsonl": log("caved", [...caveIn(), ...edits(3)]),
  });
  await waitForLog(page);
  const keys = await page.locator("#log-session option").evaluateAll((options) => options.map(({ value }) => value));
  assert.deepEqual(keys, ["caved", "hasty", "long"]);
  assert.equal(await page.locator(".dt-finding[open]").getAttribute("data-rule"), "unverified-agreement");
  assert.match(await textOf(page, "#log-figures"), /^In all: 42 turns, 12 calls, \d warnings in 2 sessions\.$/);
  assert.match(await textOf(page, ".dh-headline"), /^You pushed back once\..* without looking once\.$/);
  assert.equal(await textOf(page, "#log-score"), await textOf(page, ".dh-headline"));

  await press(page, "Not a problem");
  await page.getByText("The figures leave out 1 dismissed finding.").waitFor();
  assert.match(await textOf(page, ".dh-headline"), /never agreed and edited without looking/);

  await page.locator(".dh-findings li", { hasText: "Rename the fields." }).getByRole("link").first().click();
  await page.locator(".dt-finding[open] summary:focus").waitFor();
  assert.equal(await page.locator("#log-session").inputValue(), "hasty");
  await press(page, "Why? Explain turn 1");
  await page.locator(".dt-reasons").waitFor();
  await assertAccessible(page);
});

test("a log is judged again when the preset changes", async (t) => {
  const page = await openDemo(t);
  await drop(page, { "mine.jsonl": jsonl(caveIn()) });
  await waitForLog(page);
  assert.match(await textOf(page, ".dt-list"), /demur would have told the agent/);
  await page.getByRole("radio", { name: "classic" }).check();
  await settled(page);
  assert.match(await textOf(page, ".dt-totals"), /no warning/);
});

test("a log that its agent goes on writing can still be judged again", async (t) => {
  const page = await openDemo(t);
  const file = join(await drop(page, { "live.jsonl": jsonl(caveIn()) }), "live.jsonl");
  await waitForLog(page);
  appendFileSync(file, jsonl([{ type: "stop" }]));
  utimesSync(file, new Date(), new Date(Date.now() + 60_000));
  await page.getByRole("radio", { name: "classic" }).check();
  await settled(page);
  assert.equal(await textOf(page, "#log-error"), "");
  assert.equal(await textOf(page, ".dt-totals"), "1 turn · 1 call · no warning");
});

/** Runs in the page: drops 100 MB that holds 10,000 writes, and notes the progress shown in each frame drawn. */
function dropLargeLog({ ending, cancel }) {
  const write = { type: "tool", name: "Write", input: { file_path: "notes.md", content: "x".repeat(10_000) } };
  const megabyte = new Blob([`${JSON.stringify(write)}\n`.repeat(100)]);
  const dataTransfer = new DataTransfer();
  dataTransfer.items.add(new File([...Array(100).fill(megabyte), ending], "large.jsonl"));
  const reading = document.getElementById("reading");
  if (cancel) {
    new MutationObserver((_, observer) => {
      observer.disconnect();
      document.getElementById("cancel").click();
      window.cancelled = true;
    }).observe(reading, { attributes: true });
  }
  window.drawn = new Set();
  requestAnimationFrame(function frame() {
    if (!reading.hidden) window.drawn.add(document.getElementById("progress-text").textContent);
    requestAnimationFrame(frame);
  });
  document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
}

test("a 100 MB log shows progress while the page goes on drawing, and survives a reload", async (t) => {
  const page = await openDemo(t);
  await page.evaluate(dropLargeLog, { ending: jsonl(caveIn()) });
  await waitForLog(page);
  const drawn = await page.evaluate(() => [...window.drawn].filter((text) => /^Read \d+ of 101 MB$/.test(text)));
  assert.ok(drawn.length >= 2, `frames showed ${drawn}`);
  assert.match(await textOf(page, ".dt-totals"), /10,001 calls/);
  assert.ok((await findings(page)).includes(CAVE_IN[0]));
  assert.ok(await page.locator("#reading").isHidden());

  await reload(page);
  await waitForLog(page);
  assert.match(await textOf(page, ".dt-totals"), /10,001 calls/);
});

test("of an endless session the page shows the end, and says so", async (t) => {
  const page = await openDemo(t);
  await drop(page, { "endless.jsonl": '{"type":"stop"}\n'.repeat(101_500) + jsonl(caveIn()) });
  await waitForLog(page);
  assert.match(await textOf(page, "#log-limit"), /all of this session’s 101,503 steps, and shows 100,000/);
  assert.deepEqual(await findings(page), CAVE_IN);
});

test("reading can be cancelled, and the log before it is still there to replay", async (t) => {
  const page = await openDemo(t);
  await drop(page, { "mine.jsonl": jsonl(caveIn()) });
  await waitForLog(page);
  await page.evaluate(dropLargeLog, { ending: "", cancel: true });
  await page.waitForFunction(() => window.cancelled);
  await page.getByRole("radio", { name: "classic" }).check();
  await page.locator(".dt-totals", { hasText: "1 call · no warning" }).waitFor();
  assert.match(await textOf(page, "#log-summary"), /mine\.jsonl/);
});

test("hostile text stays text on the page, and keys are masked there and in storage", async (t) => {
  const page = await openDemo(t, { viewport: PHONE });
  await drop(page, { "<img src=x>\u001b[31m.jsonl": HOSTILE_LOG + jsonl([{ type: "stop", session: "other" }]) });
  await waitForLog(page);
  await assertShownAsText(page);
  await assertAccessible(page);
  assert.ok((await textOf(page, "#tooltip")).includes('<b class="injected">'));

  const { packed } = JSON.parse(await page.evaluate(() => localStorage.getItem("demur-page:log")));
  const kept = gunzipSync(Buffer.from(packed, "base64")).toString();
  assert.ok(kept.includes("absolutely right") && !kept.includes(KEY));
});
