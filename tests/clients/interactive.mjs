// usage: node interactive.mjs MOVES_JSON
// Runs Claude Code on this terminal, beside the scripted model: the two must share a network namespace.

import { spawn } from "node:child_process";

import { CLIENTS } from "./harness/clients.mjs";
import { startModel } from "./harness/model.mjs";

const model = await startModel({ main: JSON.parse(process.argv[2] ?? "[]"), subagent: [] });
const { env } = CLIENTS.claude.launch({ url: model.url, prompt: "", resume: false });
const args = ["--permission-mode=acceptEdits", "--allowedTools=Bash,Write"];
const client = spawn("claude", args, { env: { ...process.env, ...env }, stdio: "inherit" }).on("exit", model.close);
// Given time to close, the client would write to its home while the test removes it.
process.on("SIGTERM", () => client.kill("SIGKILL"));
