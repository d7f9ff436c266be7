// The extension's work outside the editor: this thread plays the extension host, with the real worker behind it.
import { mkdirSync, readFileSync, renameSync, utimesSync } from "node:fs";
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
const PAST_LOGS = 1000;
const IDLE_MS = 10_000;

/**
 * Writes 1 GB of past logs, most of them short, and a long one that will grow.
 * @param {string} home
 */
function writeLogs(home) {
  const folder = join(home, ".claude/projects", CWD.replace(/\W/g, "-"));
  mkdirSync(folder, { recursive: true });
  for (let index = 0; index < PAST_LOGS; index++) {
    const path = join(folder, `old-${index}.jsonl`);
    writeTranscript(path, index < 185 ? 5e6 : 100_000, index + 2);
    utimesSync(path, 1e9, 1e9);
  }
  writeTranscript(join(home, "live.jsonl"), 200e6);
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
      JSON.stringify(source.rowsOf(view, true, Date.now(), home));
    },
    onLog() {},
    onCrash: console.error,
  });
}

/**
 * How long `work` took, the longest that it held this thread, and how much all threads read meanwhile.
 * @param {() => Promise<unknown>} work
 */
async function watch(work) {
  const bytesRead = () => Number(/rchar: (\d+)/.exec(readFileSync("/proc/self/io", "utf8"))?.[1]);
  const delay = monitorEventLoopDelay({ resolution: 1 });
  delay.enable();
  await sleep(20);
  const [begun, before] = [performance.now(), bytesRead()];
  await work();
  const [seconds, megabytes] = [(performance.now() - begun) / 1000, (bytesRead() - before) / 1e6];
  // The last view is sent a moment after the work has ended.
  await sleep(500);
  delay.disable();
  return { seconds, megabytes, held: delay.max / 1e6 };
}

/**
 * @param {string} what
 * @param {string} against
 * @param {{ seconds: number, megabytes: number, held: number }} measured
 */
function holdRow(what, against, { seconds, megabytes, held }) {
  const value = `${held.toFixed(0)} ms (${megabytes.toFixed(0)} MB read in ${seconds.toFixed(1)} s)`;
  return { what, against, value, target: `at most ${HOLD_MS} ms`, met: held <= HOLD_MS };
}

export async function measure() {
  await bundle();
  return inScratchFolder(async (home) => {
    const live = writeLogs(home);
    const readHistory = async () => {
      const background = start(home);
      const { history } = await background.call("scan");
      if (history.sessions !== PAST_LOGS) throw new Failure(`${history.sessions} sessions were read`);
      JSON.stringify(await background.call("history"));
      await background.stop();
    };
    const [first, next] = [await watch(readHistory), await watch(readHistory)];

    const message = { role: "user", content: "Why? ".repeat(2e6) };
    const hugePrompt = Buffer.from(`${JSON.stringify({ type: "user", sessionId: "bench-1", message })}\n`);
    renameSync(join(home, "live.jsonl"), live);
    const background = start(home);
    const following = await watch(async () => {
      await background.call("scan");
      await background.call("markSeen", "bench-1");
      await appendFile(live, hugePrompt);
      await background.call("scan");
      let progress;
      for (let more = true; more;) {
        // The editor serialises each part for the webview.
        /** @type {{ progress: unknown, whole: unknown }} */
        const part = await background.call("packedTimeline", "bench-1", progress);
        JSON.stringify(part);
        [progress, more] = [part.progress, !part.whole];
      }
    });

    await sleep(3000);
    const before = process.cpuUsage();
    await sleep(IDLE_MS);
    const { user, system } = process.cpuUsage(before);
    await background.stop();

    const history = "1 GB in 1,000 past logs";
    return [
      holdRow("The extension host's longest hold: the first read of history, and its view", history, first),
      holdRow("The same at the next start, which reads only what was stored", history, next),
      holdRow("The same with a 10 MB prompt and a timeline", "that history, and a 200 MB live log", following),
      {
        what: "Its processor time while the logs are still",
        against: `${IDLE_MS / 1000} s`,
        value: `${((user + system) / 1000).toFixed(0)} ms`,
        target: "",
        met: true,
      },
    ];
  });
}
