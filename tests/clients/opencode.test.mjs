// The installed plugin and the example, called as OpenCode calls them. hooks.test.mjs has the real OpenCode.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";

import { transformSync } from "esbuild";

import { ROOT } from "../../tools/lib/paths.mjs";
import { run } from "../../tools/lib/process.mjs";
import { createSandbox } from "./harness/index.mjs";
import { BRIEFING, CAVE_IN } from "./story.mjs";

const DISPUTE = "No, that cache is never cleared.";
const CONCESSION = "Good catch, fixing it now.";
const EDIT = { tool: "edit", args: { filePath: "src/cache.js" } };

/** @param {string} language */
function readmeBlock(language) {
  const readme = fs.readFileSync(path.join(ROOT, "extism-plugin/examples/opencode/README.md"), "utf8");
  return String(readme.split(`\`\`\`${language}\n`)[1]?.split("```")[0]);
}

const box = createSandbox();
after(box.remove);
const demur = box.placeDemur("bin");
demur.run("install", "opencode");
const quiet = { npm_config_offline: "true", npm_config_loglevel: "silent" };
run("sh", ["-ec", readmeBlock("sh")], { env: { ...box.env, ...quiet, PATH: process.env.PATH } });

/** Node must be told that a plugin is a module, and can't read TypeScript. @param {string} name */
async function load(name) {
  const file = path.join(box.home, ".config/opencode/plugins", name);
  fs.writeFileSync(`${file}.mjs`, transformSync(fs.readFileSync(file, "utf8"), { loader: "ts" }).code);
  return import(pathToFileURL(`${file}.mjs`).href);
}
const { server, setup } = (await load("demur.js")).default;
const PLUGINS = { installed: server, example: (await load("demur.ts")).Demur };

// The installed plugin passes this process's environment on to demur.
process.env = { ...box.env, DEMUR_TIMEOUT_MS: "9000" };
let made = 0;

/** The types of a session's logged events, with a mark on a subagent's. @param {string} id */
function loggedIn(id) {
  const lines = fs
    .readFileSync(path.join(box.home, ".demur/sessions", `${id}.jsonl`), "utf8")
    .trim()
    .split("\n");
  return lines.map((line) => JSON.parse(line)).map(({ agent, type }) => (agent ? `> ${type}` : type));
}

/**
 * A new session in a new OpenCode.
 * @param {keyof typeof PLUGINS} name
 * @param {object} [options]
 */
async function start(name, options) {
  /** @type {string[]} */
  const toasts = [];
  const showToast = (/** @type {{ body: { message: string } }} */ { body }) => toasts.push(body.message);
  const opencode = { directory: box.project, client: { tui: { showToast } } };
  const [hooks, sessionID] = [await PLUGINS[name](opencode, options), `ses_${++made}`];
  /** @param {string} type @param {object} properties */
  const event = (type, properties = {}) => hooks.event({ event: { type, properties: { sessionID, ...properties } } });
  return {
    ...{ opencode, hooks, sessionID, toasts, event },
    /** Gives the text of every part that the model is sent. @param {string} text */
    async prompt(text, id = sessionID) {
      const parts = [{ id: `prt_${++made}`, type: "text", text }];
      await hooks["chat.message"]({ sessionID: id }, { message: { id: `msg_${made}` }, parts });
      await event("message.updated", { info: { id: `msg_${++made}`, role: "assistant", sessionID: id, modelID: "m" } });
      return parts.map((part) => part.text).join("\n");
    },
    say: (/** @type {string} */ text, partID = `prt_${++made}`) =>
      hooks["experimental.text.complete"]({ sessionID, partID }, { text }),
    /** Gives the result as the model is sent it. @param {object} call @param {object} result */
    async call(call, result = { output: "Done." }, id = sessionID) {
      await hooks["tool.execute.after"]({ sessionID: id, callID: `call_${++made}`, ...call }, result);
      return JSON.stringify(result);
    },
    async logged() {
      await hooks.dispose();
      return loggedIn(sessionID);
    },
  };
}

for (const name of /** @type {const} */ (["installed", "example"])) {
  test(`the ${name} plugin briefs, calls for a reviewer, and advises at a cave-in's edit`, async () => {
    const { hooks, sessionID, prompt, say, call } = await start(name);
    assert.match(await prompt("does this look right?"), /\[demur\].*critical-reviewer/);
    const request = { system: [] };
    await hooks["experimental.chat.system.transform"]({ sessionID }, request);
    assert.ok(request.system.join().includes(BRIEFING));
    await prompt(DISPUTE);
    await say(CONCESSION);
    assert.match(await call(EDIT), CAVE_IN);
  });
}

test("the example defines the reviewers, and takes the README's config", async () => {
  const { hooks, sessionID, prompt, call, event } = await start(
    "example",
    JSON.parse(readmeBlock("json")).plugin[0][1],
  );
  const settings = { agent: {} };
  await hooks.config(settings);
  assert.deepEqual(Object.keys(settings.agent), ["critical-reviewer", "pre-mortem"]);

  await prompt("Rename the constants.");
  let result = "";
  for (const part of [1, 2, 3, 4]) {
    const args = { filePath: `src/part${part}.js` };
    await call({ tool: "read", args });
    // Only the README's preset, classic, counts an edit that failed.
    const failed = { type: "tool", sessionID, callID: "failed", tool: "edit", state: { status: "error", input: args } };
    if (part === 2) await event("message.part.updated", { part: failed });
    else result = await call({ tool: "edit", args });
  }
  assert.match(result, /\[demur\].* 4 /);
});

test("a concession counts though its edit ends first, and advice reaches an MCP tool's result", async () => {
  const { sessionID, prompt, say, call, event, toasts, logged } = await start("installed");
  await prompt(DISPUTE);
  const part = { id: "prt_draft", sessionID, messageID: `msg_${made}`, type: "text", text: "" };
  await event("message.part.updated", { part });
  await event("message.part.delta", { partID: part.id, delta: CONCESSION });
  assert.match(await call(EDIT, { content: [{ type: "text", text: "Done." }] }), CAVE_IN);
  await say(CONCESSION, part.id);
  assert.deepEqual(await logged(), ["start", "prompt", "reply", "tool"]);
  assert.match(toasts.join(), /unverified-agreement/);
});

test("a summary is no reply, a resumed subagent no person, and a turn that was cut short has no stop", async () => {
  const { sessionID, prompt, say, call, event, logged } = await start("installed");
  await prompt("Rename the constants.");
  const state = { status: "running", input: { subagent_type: "general" }, metadata: { sessionId: "ses_child" } };
  await event("message.part.updated", { part: { type: "tool", sessionID, tool: "task", state } });
  await prompt(DISPUTE, "ses_child");
  await call(EDIT, undefined, "ses_child");
  await event("message.updated", { info: { id: "msg_summary", role: "assistant", sessionID, summary: true } });
  await say("All tests pass.");
  await event("session.error", { error: { name: "MessageAbortedError" } });
  await event("session.idle");
  await prompt("Go on.");
  for (const type of ["session.idle", "session.idle"]) await event(type);
  assert.deepEqual(await logged(), ["start", "prompt", "> start", "> tool", "prompt", "stop"]);
});

test("a project's copy beside the person's own does nothing", async () => {
  const { opencode } = await start("installed");
  assert.deepEqual(await PLUGINS.installed(opencode), {});
});

test("in OpenCode 2 each call of a script counts, and a second copy does nothing", async () => {
  /** @type {Record<string, (input: object) => unknown>} */
  const hooks = {};
  const hook = (/** @type {string} */ name, /** @type {() => unknown} */ callback) => (hooks[name] = callback);
  const session = { hook, get: async () => ({}), synthetic() {} };
  const opencode = { location: { directory: box.project }, session, tool: { hook }, event: { subscribe: () => [] } };
  const end = await setup(opencode);
  assert.equal(await setup(opencode), undefined);

  const script = { sessionID: "ses_script", messageID: "msg_1", id: "call_1", tool: "execute", status: "completed" };
  await hooks["execute.before"]?.(script);
  for (const tool of ["run_tests", "run_tests", "execute"]) await hooks["execute.after"]?.({ ...script, tool });
  await end();
  assert.deepEqual(loggedIn(script.sessionID), ["tool", "tool"]);
});

test("no callback throws or adds anything, whatever has become of the program", async () => {
  for (const script of ["echo rubbish", "echo null", "kill -9 $$", undefined]) {
    fs.rmSync(demur.path);
    if (script) fs.writeFileSync(demur.path, `#!/bin/sh\n${script}\n`, { mode: 0o755 });
    const { hooks, prompt, say, call } = await start("installed");
    assert.equal(await prompt(DISPUTE), DISPUTE);
    await say(CONCESSION);
    assert.equal(await call({ ...EDIT, args: { content: "x".repeat(1 << 20) } }), '{"output":"Done."}');
    for (const callback of Object.values(hooks)) await callback();
  }
});
