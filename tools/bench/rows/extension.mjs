// The extension's work outside the editor: this thread plays the extension host, with the real worker behind it.
import { copyFileSync, mkdirSync, utimesSync } from "node:fs";
import { appendFile } from "node:fs/promises";
import { join } from "node:path";
import { monitorEventLoopDelay } from "node:perf_hooks";
import { setTimeout as sleep } from "node:timers/promises";
import { bundle } from "../../build/extension.mjs";
import { ROOT } from "../../lib/paths.mjs";
import { Failure } from "../../lib/process.mjs";
import { source } from "../../../tests/extension/support/source.mjs";
import { inScratchFolder } from "../measure.mjs";
import { writeTranscript } from "../transcript.mjs";
import { CWD } from "../workload.mjs";

const HOLD_MS = 50;
const IDLE_MS = 10_000;

/** @param {string} home */
function writeLogs(home) {
  const folder = join(home, ".claude/projects", CWD.replace(/\W/g, "-"));
  mkdirSync(folder, { recursive: true });
  writeTranscript(join(home, "old.jsonl"), 100_000, 2);
  for (let index = 0; index < 1000; index++) {
    copyFileSync(join(home, "old.jsonl"), join(folder, `old-${index}.jsonl`));
    utimesSync(join(folder, `old-${index}.jsonl`), 1e9, 1e9);
  }
  writeTranscript(join(folder, "live.jsonl"), 200e6);
  return join(folder, "live.jsonl");
}

/** @param {string} home */
function start(home) {
  const settings = { config: {}, mutedRules: [] };
  const options = { roots: [CWD], env: {}, home, storage: join(home, "storage/workspace.json"), sample: "", settings };
  return new source.Background(join(ROOT, "vscode-extension/out/worker.js"), options, {
    /** @param {unknown} view */
    onView(view) {
      source.appearance({ phase: "watching", view }, Date.now(), home);
      source.rowsOf(view, true, Date.now(), home);
    },
    onLog() {},
    onCrash: console.error,
  });
}

export async function measure() {
  await bundle();
  return inScratchFolder(async (home) => {
    const live = writeLogs(home);
    const message = { role: "user", content: "Why? ".repeat(2e6) };
    const hugePrompt = Buffer.from(`${JSON.stringify({ type: "user", sessionId: "bench-1", message })}\n`);
    const delay = monitorEventLoopDelay({ resolution: 1 });
    delay.enable();
    await sleep(20);

    const begun = performance.now();
    const background = start(home);
    const { sessions } = await background.call("scan");
    const ready = performance.now() - begun;
    if (sessions.length !== 1) throw new Failure(`${sessions.length} sessions were read, not the live one alone`);
    await appendFile(live, hugePrompt);
    await background.call("scan");
    let progress;
    for (let more = true; more;) {
      // The editor serialises each part for the webview.
      const part = JSON.stringify(await background.call("timeline", sessions[0].id, progress));
      const { progress: reached, rest } = JSON.parse(part);
      [progress, more] = [reached, !rest];
    }
    delay.disable();

    await sleep(3000);
    const before = process.cpuUsage();
    await sleep(IDLE_MS);
    const { user, system } = process.cpuUsage(before);
    await background.stop();

    const [held, busy] = [delay.max / 1e6, (user + system) / 1000];
    return [
      {
        what: "The extension host's longest hold: start-up, a 10 MB prompt, a timeline",
        against: "1,000 old logs and a 200 MB live one",
        value: `${held.toFixed(0)} ms (first status after ${ready.toFixed(0)} ms)`,
        target: `at most ${HOLD_MS} ms`,
        met: held <= HOLD_MS,
      },
      {
        what: "Its processor time while the logs are still",
        against: `${IDLE_MS / 1000} s`,
        value: `${busy.toFixed(0)} ms`,
        target: "",
        met: true,
      },
    ];
  });
}
