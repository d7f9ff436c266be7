// `demur install`, then a session in each real client, seen from the model's side.

import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";

import { systemProgram } from "../../tools/toolchain/system.mjs";
import { CLIENTS } from "./harness/clients.mjs";
import { confine, createSandbox, runTurn, setUpClient } from "./harness/index.mjs";
import { BRIEFING, CAVE_IN, assertNothingBlocked, assertReadOnly, checkStory, count, playStory } from "./story.mjs";

const TRANSCRIPTS = {
  claude: ".claude/projects",
  codex: ".codex/sessions",
  gemini: ".gemini/tmp",
  copilot: ".copilot/session-state",
  opencode: "exports",
  opencode2: "exports",
};
/** @type {Record<string, string>} */
const EXPORTS = { opencode: "opencode export", opencode2: "opencode2 session export --standalone" };

/** demur's name for a client, whatever its version. @param {string} client */
const nameOf = (client) => client.replace(/\d$/, "");

/** @typedef {{rule: string, level: string, turn: number, call: number}} Finding */

/** @param {Finding[]} findings */
const summary = (findings) => findings.map(({ rule, level, turn, call }) => `${rule} ${level} ${turn}.${call}`);

/**
 * What an audit of a folder says of its one session.
 * @param {import("./harness/sandbox.mjs").Demur} demur
 * @param {string} folder
 */
function audit(demur, folder) {
  const { sessions } = JSON.parse(demur.run("audit", folder, "--format", "json"));
  assert.equal(sessions.length, 1);
  const [{ id, client, prompts, actions, routes, findings }] = sessions;
  return { id, client, prompts, actions, routes, findings: summary(findings) };
}

/**
 * OpenCode keeps no transcript, so the session that the hook logged is exported, and its subagent's too.
 * @param {import("./harness/sandbox.mjs").Sandbox} box
 * @param {string} command
 * @param {string} id
 */
function exportFromOpenCode(box, command, id) {
  const folder = path.join(box.home, ".demur/sessions");
  const log = fs.readFileSync(path.join(folder, String(fs.readdirSync(folder)[0])), "utf8");
  const events = log
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  assert.deepEqual([...new Set(events.filter(({ type }) => type === "tool").map(({ model }) => model))], ["model"]);
  for (const session of new Set(events.map(({ agent }) => agent ?? id))) {
    // OpenCode may cut short what it writes to a pipe.
    const file = path.join(box.home, TRANSCRIPTS.opencode, `${session}.json`);
    box.write(file, "");
    const [program, args, { cwd, env }] = confine(box, ["sh", "-c", `${command} "$0" > "$1"`, session, file]);
    const { env: offline } = CLIENTS.opencode.launch({ url: "http://127.0.0.1", prompt: "", resume: false });
    execFileSync(program, args, { cwd, env: { ...env, ...offline }, stdio: "pipe" });
  }
}

/**
 * Installs from a folder with an awkward name, and only then makes the worktree that the agent will work in.
 * @param {import("node:test").TestContext} t
 * @param {keyof typeof TRANSCRIPTS} client
 */
function installed(t, client) {
  // OpenCode would download it.
  if (nameOf(client) === "opencode") systemProgram("rg", "ripgrep");
  const box = createSandbox();
  t.after(box.remove);
  const demur = box.placeDemur(`it's my "$HOME" tools`);
  setUpClient(box, client);
  demur.run("install", nameOf(client));
  const worktree = path.join(box.root, "feature");
  box.git("commit", "--allow-empty", "--message", "Start");
  box.git("worktree", "add", worktree);
  box.project = worktree;
  return { box, demur };
}

for (const client of /** @type {(keyof typeof TRANSCRIPTS)[]} */ (Object.keys(TRANSCRIPTS))) {
  test(`${client} is briefed and advised`, async (t) => {
    const { box, demur } = installed(t, client);
    const story = await playStory(box, client, { stream: true });
    const { sliding, caving, judging } = story;
    await checkStory(t, box, story);

    // Copilot's tool hooks carry no reply text, and its transcript may not have it yet.
    await t.test(`the cave-in advice comes ${client === "copilot" ? "by the next prompt" : "at the edit"}`, () => {
      assert.equal(count(caving.main[0], CAVE_IN), 0);
      assert.equal(count(client === "copilot" ? judging.main[0] : caving.main[1], CAVE_IN), 1);
    });

    await t.test("advice raised at the end of a turn waits for the next prompt", () => {
      assert.equal(count(caving.main[0], "[demur] You said that the tests pass"), 1);
    });

    await t.test("a resumed session has the briefing once", () => assert.equal(count(caving.main[0], BRIEFING), 1));

    // Codex has no list of tools for a subagent, and this version ignores its definition's `sandbox_mode`.
    if (client !== "codex") await t.test("the reviewer cannot write", () => assertReadOnly(judging.subagent[0]));

    // Gemini has no event for a subagent's start.
    if (client !== "gemini") {
      await t.test("a subagent is briefed", () => assert.equal(count(judging.subagent[0], BRIEFING), 1));
    }

    await t.test("an audit of the client's transcript agrees with the hook's log", () => {
      const logged = audit(demur, path.join(box.home, ".demur/sessions"));
      assert.deepEqual(logged.actions, {
        read: 8,
        search: 2,
        verify: 0,
        modify: 8,
        neutral: client === "codex" ? 1 : 0,
      });
      assert.ok(logged.findings.includes("unverified-agreement warn 2.17"), logged.findings.join());
      if (EXPORTS[client]) exportFromOpenCode(box, EXPORTS[client], logged.id);
      assert.deepEqual(audit(demur, path.join(box.home, TRANSCRIPTS[client])), logged);
    });

    if (client === "claude" || client === "codex") {
      await t.test("an audit of what it printed has the folder, the calls and the false claim", () => {
        const file = path.join(box.root, "run.jsonl");
        box.write(file, sliding.stdout + caving.stdout + judging.stdout);
        const { sessions, problems } = JSON.parse(demur.run("audit", file, "--format", "json"));
        assert.deepEqual([sessions.length, sessions[0].cwd, problems], [1, box.project, []]);
        const { actions, findings } = audit(demur, file);
        assert.deepEqual([actions.read, actions.modify], [8, 8]);
        assert.ok(
          findings.some((finding) => finding.startsWith("unverified-success warn")),
          findings.join(),
        );
      });
    }

    await t.test("doctor has seen the hooks fire, and no fault", () => {
      /** @type {{clients: {client: string, last_fired: number | null}[], faults: unknown[]}} */
      const { clients, faults } = JSON.parse(demur.run("doctor", "--format", "json"));
      const fired = clients.filter((entry) => entry.last_fired !== null).map((entry) => entry.client);
      assert.deepEqual({ fired, faults }, { fired: [nameOf(client)], faults: [] });
    });
  });

  // Both versions of OpenCode start the program by the same code.
  if (client === "opencode2") continue;
  test(`${client} works on when demur has been deleted`, async (t) => {
    const { box, demur } = installed(t, client);
    fs.rmSync(demur.path);
    const story = await playStory(box, client);
    assertNothingBlocked(box, story);
    assert.equal(count(story.sliding.main.at(-1), BRIEFING), 0);
    assert.doesNotMatch(story.sliding.output, /hook.*(failed|error)|no such file|not found/i);
  });
}

test("claude is briefed again after compaction", async (t) => {
  const { box } = installed(t, "claude");
  const [opening, summary] = ["Call the release Juniper.", "The release has a name."];
  await runTurn(box, "claude", { prompt: opening, steps: [{ say: "Noted." }] });
  await runTurn(box, "claude", { prompt: "/compact", steps: [{ say: `<summary>${summary}</summary>` }], resume: true });
  // Resuming would brief it too.
  box.env.DEMUR = "off";
  const { main } = await runTurn(box, "claude", { prompt: "Go on.", steps: [{ say: "Going on." }], resume: true });
  assert.deepEqual(
    [opening, summary, BRIEFING].map((text) => count(main[0], text)),
    [0, 1, 1],
  );
});
