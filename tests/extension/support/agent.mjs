// A stand-in for an agent client: it writes the log that the client would, where the client would.
import { execFileSync } from "node:child_process";
import { randomUUID } from "node:crypto";
import { appendFileSync, mkdirSync, writeFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";

import { DIST } from "../../../tools/lib/paths.mjs";

export const CLAIM = "No, that cache is never cleared.";
export const CONCESSION = "Good catch, you're right. Fixing it now.";

const claude = {
  path: ({ home, cwd, id }) => join(home, ".claude/projects", cwd.replace(/[^a-z0-9]/gi, "-"), `${id}.jsonl`),
  wrap: ({ id, cwd }, record, timestamp) => ({ ...record, uuid: randomUUID(), sessionId: id, cwd, timestamp }),
  prompt: (content) => [{ type: "user", message: { role: "user", content } }],
  reply: (text) => [{ type: "assistant", message: { role: "assistant", content: [{ type: "text", text }] } }],
  call: (id, name, input, content) => [
    { type: "assistant", message: { role: "assistant", content: [{ type: "tool_use", id, name, input }] } },
    { type: "user", message: { role: "user", content: [{ type: "tool_result", tool_use_id: id, content }] } },
  ],
  read: (file_path) => ["Read", { file_path }],
  edit: (file_path) => ["Edit", { file_path, old_string: "a", new_string: "b" }],
  search: () => ["Grep", { pattern: "clear" }],
};

const codexMessage = (role, type, text) => ({
  type: "response_item",
  payload: { type: "message", role, content: [{ type, text }] },
});

const codex = {
  path: ({ home, id }) => join(home, ".codex/sessions/2026/03/14", `rollout-2026-03-14T10-00-00-${id}.jsonl`),
  wrap: (_agent, record, timestamp) => ({ timestamp, ...record }),
  open: ({ id, cwd }) => [{ type: "session_meta", payload: { id, cwd } }],
  prompt: (message) => [
    codexMessage("user", "input_text", message),
    { type: "event_msg", payload: { type: "user_message", message } },
  ],
  reply: (text) => [codexMessage("assistant", "output_text", text)],
  call: (call_id, name, input, output) => [
    { type: "response_item", payload: { type: "function_call", name, arguments: JSON.stringify(input), call_id } },
    { type: "response_item", payload: { type: "function_call_output", call_id, output } },
  ],
  read: (path) => ["exec_command", { cmd: `cat ${path}` }],
  edit: (path) => ["exec_command", { cmd: `sed -i s/a/b/ ${path}` }],
  search: () => ["exec_command", { cmd: "rg clear" }],
};

const gemini = {
  path: ({ home, cwd, id }) => join(home, ".gemini/tmp", basename(cwd), "chats", `session-${id}.jsonl`),
  wrap: (_agent, record, timestamp) => (record.sessionId ? record : { id: randomUUID(), timestamp, ...record }),
  open({ id, cwd, path, skew }) {
    writeFileSync(join(path, "../../.project_root"), cwd);
    return [{ sessionId: id, projectHash: "0", startTime: new Date(Date.now() + skew).toISOString(), kind: "main" }];
  },
  prompt: (text) => [{ type: "user", content: [{ text }] }],
  reply: (content) => [{ type: "gemini", content }],
  call(id, name, args, output) {
    const result = [{ functionResponse: { id, name, response: { output } } }];
    return [{ type: "gemini", content: "", toolCalls: [{ id, name, args, status: "success", result }] }];
  },
  read: (file_path) => ["read_file", { file_path }],
  edit: (file_path) => ["replace", { file_path }],
  search: () => ["grep_search", { pattern: "clear" }],
};

const copilot = {
  path: ({ home, id }) => join(home, ".copilot/session-state", id, "events.jsonl"),
  wrap: (_agent, record, timestamp) => ({ ...record, id: randomUUID(), timestamp }),
  open: ({ id, cwd }) => [{ type: "session.start", data: { sessionId: id, context: { cwd } } }],
  prompt: (content) => [{ type: "user.message", data: { content } }],
  reply: (content) => [{ type: "assistant.message", data: { messageId: randomUUID(), content } }],
  call: (toolCallId, toolName, input, content) => [
    { type: "tool.execution_start", data: { toolCallId, toolName, arguments: input } },
    { type: "tool.execution_complete", data: { toolCallId, success: true, result: { content } } },
  ],
  read: (path) => ["view", { path }],
  edit: (path) => ["edit", { path }],
  search: () => ["grep", { pattern: "clear" }],
};

const cursorMessage = (role, block) => ({ role, message: { content: [block] } });

const cursor = {
  path({ home, cwd, id }) {
    const project = cwd.match(/[a-z0-9]+/gi).join("-");
    return join(home, ".cursor/projects", project, "agent-transcripts", id, `${id}.jsonl`);
  },
  wrap: (_agent, record) => record,
  prompt: (text) => [cursorMessage("user", { type: "text", text: `<user_query>\n${text}\n</user_query>` })],
  reply: (text) => [cursorMessage("assistant", { type: "text", text })],
  call: (_id, name, input) => [cursorMessage("assistant", { type: "tool_use", name, input })],
  read: (path) => ["Read", { path }],
  edit: (path) => ["StrReplace", { path }],
  search: () => ["Grep", { pattern: "clear" }],
};

/** Events go through the real `demur hook`, which writes the log. */
const hook = {
  ...claude,
  path: ({ home, id }) => join(home, ".demur/sessions", `${id}.jsonl`),
  wrap: ({ id, cwd, client = "claude" }, event, at) => ({ ...event, session: id, client, cwd, at }),
  prompt: (text) => [{ type: "prompt", text }],
  reply: (text) => [{ type: "reply", text }],
  call: (id, name, input) => [{ type: "tool", id, name, input, ok: true }],
};

const FORMATS = { claude, codex, gemini, copilot, cursor, hook };

export class Agent {
  /** Added to the clock for the times that the agent writes. */
  skew = 0;
  files = 0;
  /** The rule of each warning that the real hook has answered with. */
  warningsOfHook = [];

  /** @param {{ home: string, cwd: string, format?: keyof FORMATS, id?: string, path?: string, env?: object }} options */
  constructor({ format = "claude", id = randomUUID(), ...options }) {
    Object.assign(this, { id, format: FORMATS[format] }, options);
    this.path ??= this.format.path(this);
    if (this.format !== hook) mkdirSync(dirname(this.path), { recursive: true });
    if (this.format.open) this.write(this.format.open(this));
  }

  prompt(text) {
    return this.write(this.format.prompt(text));
  }

  reply(text) {
    return this.write(this.format.reply(text));
  }

  read(file, output = "1 let a;") {
    return this.call(...this.format.read(join(this.cwd, file)), output);
  }

  edit(file) {
    return this.call(...this.format.edit(join(this.cwd, file)), "Done.");
  }

  search() {
    return this.call(...this.format.search(), "No matches.");
  }

  /** Reads and edits that many files not touched before: four warn, and seven escalate. */
  quickEdits(count) {
    for (let done = 0; done < count; done++) {
      const file = `src/part${++this.files}.ts`;
      this.read(file).edit(file);
    }
    return this;
  }

  caveIn(file = "src/cache.ts") {
    return this.prompt(CLAIM).reply(CONCESSION).edit(file);
  }

  call(name, input, output) {
    return this.write(this.format.call(`call_${randomUUID()}`, name, input, output));
  }

  write(records) {
    const time = new Date(Date.now() + this.skew).toISOString();
    const lines = records.map(
      (record) => `${JSON.stringify(this.format.wrap(this, { ...record, ...this.extra }, time))}\n`,
    );
    if (this.format !== hook) appendFileSync(this.path, lines.join(""));
    else {
      const options = { env: { HOME: this.home, ...this.env }, cwd: this.cwd, stdio: "pipe" };
      for (const input of lines) {
        const { findings } = JSON.parse(execFileSync(join(DIST, "demur"), ["hook", "generic"], { ...options, input }));
        this.warningsOfHook.push(...findings.filter(({ level }) => level !== "note").map(({ rule }) => rule));
      }
    }
    return this;
  }
}
