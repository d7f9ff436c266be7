// Writes the workload as Claude Code transcripts, with the bulk that real ones carry: about 10 KB a call.
import { closeSync, copyFileSync, mkdirSync, openSync, readdirSync, statSync, writeSync } from "node:fs";
import { join } from "node:path";
import { CWD, moments } from "./workload.mjs";

const USAGE = {
  input_tokens: 3,
  cache_creation_input_tokens: 1840,
  cache_read_input_tokens: 61_204,
  cache_creation: { ephemeral_5m_input_tokens: 0, ephemeral_1h_input_tokens: 1840 },
  output_tokens: 212,
  service_tier: "standard",
};
const THINKING = {
  type: "thinking",
  thinking: "The callers need a look first. ".repeat(20),
  signature: "c2lnbmVk".repeat(220),
};

/**
 * @param {import("./workload.mjs").Moment} moment
 * @param {number} index
 * @returns {object[]}
 */
function records(moment, index) {
  /** @param {object} block */
  const assistant = (block) => ({
    type: "assistant",
    message: {
      model: "scripted",
      id: `msg_${moment.id}`,
      type: "message",
      role: "assistant",
      content: [block],
      stop_reason: null,
      usage: USAGE,
    },
  });
  switch (moment.type) {
    case "prompt":
      return [{ type: "user", message: { role: "user", content: moment.text } }];
    case "reply":
      return [assistant({ type: "text", text: moment.text })];
    case "stop":
      return [{ type: "system", subtype: "turn_duration", durationMs: 48_000 }];
    case "tool": {
      const result = { tool_use_id: moment.id, type: "tool_result", content: moment.text };
      const hook = { hookEvent: "PostToolUse", hookName: `PostToolUse:${moment.name}`, content: "ok ".repeat(200) };
      return [
        ...(index % 5 < 2 ? [assistant(THINKING)] : []),
        assistant({ type: "tool_use", id: moment.id, name: moment.name, input: moment.input }),
        { type: "progress", data: { type: "hook_progress", ...hook }, toolUseID: moment.id },
        { type: "user", message: { role: "user", content: [result] }, toolUseResult: moment.result },
        { type: "attachment", attachment: { type: "hook_success", ...hook } },
      ];
    }
  }
}

/**
 * Gives each moment's lines in turn.
 * @param {string} sessionId
 */
export function transcriber(sessionId) {
  let [index, parentUuid] = [0, /** @type {string | null} */ (null)];
  return (/** @type {import("./workload.mjs").Moment} */ moment) => {
    const lines = records(moment, index++).map((record, part) => {
      const uuid = `${moment.id}-${part}`.padEnd(36, "0");
      const timestamp = new Date(moment.at).toISOString();
      const envelope = {
        uuid,
        timestamp,
        userType: "external",
        cwd: CWD,
        sessionId,
        version: "2.1.0",
        gitBranch: "main",
      };
      const line = JSON.stringify({ parentUuid, isSidechain: false, ...record, ...envelope });
      parentUuid = uuid;
      return `${line}\n`;
    });
    return lines.join("");
  };
}

/**
 * @param {string} path
 * @param {number} bytes
 */
export function writeTranscript(path, bytes, seed = 1) {
  const [file, lines, source] = [openSync(path, "w"), transcriber(`bench-${seed}`), moments(seed)];
  for (let written = 0; written < bytes;) written += writeSync(file, lines(source.next().value));
  closeSync(file);
}

/**
 * Fills a folder with transcripts of 5 MB, or with copies of the real ones in `$DEMUR_BENCH_LOGS`.
 * @param {string} folder
 * @param {number} bytes
 */
export function writeTranscripts(folder, bytes) {
  mkdirSync(folder, { recursive: true });
  const source = process.env.DEMUR_BENCH_LOGS;
  const real = source ? readdirSync(source).map((name) => join(source, name)) : [];
  /** @type {string[]} */
  const files = [];
  for (let written = 0; written < bytes;) {
    const [path, original] = [join(folder, `${files.length}.jsonl`), real[files.length % real.length]];
    if (original) copyFileSync(original, path);
    else writeTranscript(path, 5e6, files.length + 1);
    written += statSync(path).size;
    files.push(path);
  }
  return files;
}
