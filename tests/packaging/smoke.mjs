import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "../../tools/lib/paths.mjs";
import { which } from "../../tools/lib/process.mjs";
import { output } from "./outside.mjs";

/** @param {string} home */
const environment = (home) => ({ HOME: home, USERPROFILE: home, PATH: "", SystemRoot: process.env.SystemRoot });

/**
 * The program's main jobs: it installs a hook, that hook's own command line warns, and the audit agrees.
 * @param {string} program
 * @param {string} home An empty folder.
 * @param {(command: string[]) => string[]} [confine]
 */
export function smoke(program, home, confine = (command) => command) {
  const env = environment(home);
  /** @param {string[]} args */
  const demur = (...args) => output(confine([program, ...args]), { cwd: home, env });

  assert.match(demur("--version"), /^demur \d+\.\d+\.\d+/);
  assert.match(demur("--help"), /Examples:/);
  assert.match(demur("completions", "bash"), /audit/);
  assert.match(demur("explain", "compliance-run"), /modifications|edits/);

  demur("install", "claude");
  assertHookWarns(home, confine);

  const { sessions } = JSON.parse(demur("audit", join(home, ".demur/sessions"), "--format", "json"));
  assert.equal(sessions[0].findings[0].rule, "compliance-run");

  const sample = join(home, "sample.jsonl");
  writeFileSync(sample, readFileSync(join(ROOT, "samples/session.jsonl")));
  assert.match(demur("audit", sample, "--format", "html"), /<script[^]*unverified-agreement/);
}

/**
 * Runs the command line that is installed for Claude Code, with no PATH.
 * @param {string} home
 * @param {(command: string[]) => string[]} confine
 */
export function assertHookWarns(home, confine) {
  const env = environment(home);
  const { hooks } = JSON.parse(readFileSync(join(home, ".claude/settings.json"), "utf8"));
  // Claude Code runs a hook by Git's bash on Windows.
  const shell = process.platform === "win32" ? String(which("bash")) : "/bin/sh";
  const hook = confine([shell, "-c", hooks.PostToolUse[0].hooks[0].command]);
  const replies = [1, 2, 3, 4, 5, 6].map((number) => {
    const call = { tool_name: "Edit", tool_use_id: `t${number}`, tool_input: { file_path: `src/file${number}.rs` } };
    const payload = {
      hook_event_name: "PostToolUse",
      session_id: "smoke",
      cwd: "/project",
      ...call,
      tool_response: {},
    };
    return output(hook, { cwd: home, env, input: JSON.stringify(payload) });
  });
  assert.deepEqual(
    replies.map((reply) => reply.includes("[demur]")),
    [false, false, false, false, false, true],
  );
}
