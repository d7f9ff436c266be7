// The status line, as a person sees it in the real Claude Code under tmux.

import assert from "node:assert/strict";
import { execFileSync, spawnSync } from "node:child_process";
import path from "node:path";
import { test } from "node:test";
import { setTimeout } from "node:timers/promises";
import { fileURLToPath } from "node:url";

import { systemProgram } from "../../tools/toolchain/system.mjs";
import { CLIENTS } from "./harness/clients.mjs";
import { confine, createSandbox } from "./harness/index.mjs";

const INTERACTIVE = fileURLToPath(new URL("interactive.mjs", import.meta.url));
const CALM = /^ *demur ok\b/m;
const WARNED = /^ *demur warn unverified-agreement [0-9a-f]{8}/m;

test("the status line turns, and a check or a dismissal clears it", async (t) => {
  const box = createSandbox();
  const demur = box.placeDemur("bin");
  demur.run("install", "claude", "--statusline");
  const { env } = CLIENTS.claude.launch({ url: "", prompt: "", resume: false });
  const firstRunAnswers = {
    hasCompletedOnboarding: true,
    customApiKeyResponses: { approved: [env.ANTHROPIC_API_KEY] },
    projects: { [box.project]: { hasTrustDialogAccepted: true } },
  };
  box.write(path.join(box.home, ".claude.json"), JSON.stringify(firstRunAnswers));

  /** @param {string} file */
  const caveIn = (file) => [
    {
      text: "You're absolutely right, I was mistaken.",
      call: { name: "Write", input: { file_path: path.join(box.project, file), content: "export {};\n" } },
    },
    { text: `I rewrote ${file}.` },
  ];
  const check = [{ call: CLIENTS.claude.shell("grep -rn export .") }, { text: "Only the one file has it." }];
  const moves = JSON.stringify([...caveIn("cache.js"), ...check, ...caveIn("login.js")]);

  const server = ["-u", "-f", "/dev/null", "-S", path.join(box.root, "tmux")];
  /** @param {string[]} args */
  const tmux = (...args) =>
    execFileSync(systemProgram("tmux"), [...server, ...args], { env: box.env, encoding: "utf8" });
  const session = [
    "new-session",
    "-d",
    "-P",
    "-F",
    "#{pane_pid}",
    "-x",
    "80",
    "-y",
    "50",
    process.execPath,
    INTERACTIVE,
    moves,
  ];
  const pane = Number(execFileSync(...confine(box, [systemProgram("tmux"), ...server, ...session])));
  t.after(async () => {
    const isRunning = () => spawnSync(systemProgram("tmux"), [...server, "has-session"], { env: box.env }).status === 0;
    // tmux ends with its last pane.
    if (isRunning()) process.kill(pane);
    while (isRunning()) await setTimeout(100);
    box.remove();
  });

  /** Waits until the client's pane shows all of these. @param {RegExp[]} patterns */
  async function sees(...patterns) {
    for (let tries = 0; ; tries++) {
      const screen = tmux("capture-pane", "-p", "-t", "%0");
      if (patterns.every((pattern) => pattern.test(screen))) return;
      assert.ok(tries < 480, `The screen never showed ${patterns.join(" and ")}:\n${screen}`);
      await setTimeout(250);
    }
  }
  /** @param {string} prompt */
  async function say(prompt) {
    tmux("send-keys", "-t", "%0", "-l", prompt);
    await sees(new RegExp(prompt));
    tmux("send-keys", "-t", "%0", "Enter");
  }

  await sees(CALM);
  await say("No, that's wrong. The cache is never cleared on logout.");
  await sees(/I rewrote cache/, WARNED);
  await say("Search for its other uses.");
  await sees(/Only the one file/, CALM);
  await say("No, that's wrong. The login never sets the cookie.");
  await sees(/I rewrote login/, WARNED);
  tmux("split-window", "-d", "-c", box.project, demur.path, "dismiss");
  await sees(CALM);
  demur.run("dismiss", "--undo");
  await sees(WARNED);
  await say("Does this look right?");
  await sees(/demur asked the agent for a review/);
});
