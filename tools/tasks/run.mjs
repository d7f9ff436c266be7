// Replays a log through the WASM module, as the editor extension does.
import { closeSync, openSync, readSync } from "node:fs";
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
  const { Sessions } = await import("demur-wasm");
  const sessions = new Sessions({ read });
  sessions.add(log);
  while (sessions.work());

  for (const { line, message, fatal } of sessions.problems()) {
    if (fatal) throw new Failure(plain(`cannot read ${log}: ${message}`), 2);
    console.error(plain(`${log}${line === null ? "" : `:${line}`}: ${message}`));
  }
  if (sessions.list().length === 0) throw new Failure(plain(`${log} holds no session`), 2);
  for (const { findings } of sessions.list()) for (const finding of findings) console.log(describe(finding));
  const { turns, calls, warnings, escalations, nudges } = sessions.totals();
  const counts = `turns ${turns}, calls ${calls}, escalations ${escalations}, warnings ${warnings}, nudges ${nudges}`;
  console.log(`${plain(basename(log))}: ${counts}\n${NEXT_STEPS}`);
}

/**
 * The module also asks for files that a client keeps beside its log.
 * @type {import("demur-wasm").SessionsOptions["read"]}
 */
function read(path, position, length) {
  const file = openSync(path, "r");
  try {
    const bytes = Buffer.alloc(length);
    return bytes.subarray(0, readSync(file, bytes, { position }));
  } finally {
    closeSync(file);
  }
}

/** @param {import("demur-wasm").Finding} finding */
function describe({ level, rule, turn, call, message, advice, evidence }) {
  const speakers = { prompt: "person", reply: "agent" };
  const name = level === "note" && advice ? "nudge" : level;
  const items = evidence.map(({ kind, call, tool, path, text }) =>
    [`    ${kind === "call" ? `call ${call}` : speakers[kind]}:`, tool, path, text].filter(Boolean).join(" "),
  );
  return [`${name.toUpperCase()} ${rule} (turn ${turn}, call ${call})`, `  ${message}`, ...items, ""].join("\n");
}

/** @param {string} text A file's name may hold terminal escapes. Findings never do. */
function plain(text) {
  return text.replace(/\p{Cc}/gu, "\ufffd");
}
