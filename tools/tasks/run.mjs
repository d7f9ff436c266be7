// Replays a log through the WASM module, as the editor extension does.
import { createReadStream } from "node:fs";
import { basename, join } from "node:path";
import { buildParts } from "../build/index.mjs";
import { ROOT } from "../lib/paths.mjs";
import { Failure } from "../lib/process.mjs";

const NEXT_STEPS = `
To watch your own agents from VS Code's status bar:
  ./x build extension && code --install-extension dist/demur.vsix`;

/** @param {string[]} args */
export async function run([log = join(ROOT, "samples/session.jsonl"), ...extra]) {
  if (extra.length > 0) throw new Failure("it takes one log; `demur audit` takes many", 2);
  await buildParts(["wasm"]);
  const { Detector, LogReader } = await import("demur-wasm");
  const detector = new Detector();
  const reader = new LogReader({ name: log });
  const totals = { events: 0, prompts: 0, calls: 0, warnings: 0, notes: 0 };
  /** @type {import("demur-wasm").LogProblem[]} */
  const held = [];

  /** @param {ReturnType<typeof reader.push>} batch */
  const replay = ({ entries, problems }) => {
    // Until the format is known the file may be no log at all, which is one error and not one a line.
    for (const problem of problems) held.push(problem);
    for (const { line, message } of reader.format ? held.splice(0) : []) {
      console.error(plain(`${log}:${line}: ${message}`));
    }
    for (const { event } of entries) {
      const outcome = detector.observe(event);
      if (outcome.repeat) continue;
      totals.events += 1;
      if (event.type === "prompt" && !event.agent) totals.prompts += 1;
      if (event.type === "tool") totals.calls += 1;
      for (const finding of outcome.findings) {
        totals[finding.level === "note" ? "notes" : "warnings"] += 1;
        console.log(describe(finding));
      }
    }
  };
  try {
    for await (const chunk of createReadStream(log)) replay(reader.push(chunk));
    replay(reader.finish());
  } catch (error) {
    throw new Failure(plain(`cannot read ${log}: ${error instanceof Error ? error.message : error}`), 2);
  }
  if (totals.events === 0) throw new Failure(plain(`nothing in ${log} is recognised as an agent's log`), 2);
  const counts = `prompts ${totals.prompts}, tool calls ${totals.calls}, warnings ${totals.warnings}, notes ${totals.notes}`;
  console.log(`${plain(basename(log))}: ${counts}\n${NEXT_STEPS}`);
}

/** @param {import("demur-wasm").Finding} finding */
function describe({ level, rule, turn, call, message, evidence }) {
  const items = evidence.map(({ kind, call, tool, path, text }) =>
    [`    ${kind === "call" ? `call ${call}` : kind}:`, tool, path, text].filter(Boolean).join(" "),
  );
  return [`${level.toUpperCase()} ${rule} (turn ${turn}, call ${call})`, `  ${message}`, ...items, ""].join("\n");
}

/** @param {string} text A file's name may hold terminal escapes. Findings never do. */
function plain(text) {
  return text.replace(/\p{Cc}/gu, "\ufffd");
}
