import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { DIST, EXE } from "../lib/paths.mjs";
import { capture, run } from "../lib/process.mjs";
import { pythonBin } from "../toolchain/python.mjs";
import { systemProgram } from "../toolchain/system.mjs";

/**
 * @typedef {{ what: string, against: string, value: string, target: string, met: boolean }} Row
 * @typedef {{ label: string, command: string[], env?: Record<string, string>, stdin?: string, append?: [string, string] }} Job
 *   `append` is a file and a text to add to it first, off the clock.
 */

export const DEMUR = join(DIST, `demur${EXE}`);

/** @param {number[]} values */
export function percentile(values, percent = 50) {
  return values.toSorted((a, b) => a - b)[Math.floor((values.length * percent) / 100)] ?? NaN;
}

/**
 * Runs whole processes one after another, each in an empty environment. A Python script starts them, because
 * Node's own cost of starting one is larger than a hook's run.
 * @param {Job[]} jobs
 * @returns {{ millis(label: string, percent?: number): number }} Percentiles by label, the median by default.
 */
export function timeProcesses(jobs) {
  const printed = capture(pythonBin("python"), ["tools/bench/stopwatch.py"], {
    input: JSON.stringify(jobs),
    stdio: ["pipe", "pipe", 2],
  });
  /** @type {number[]} */
  const millis = JSON.parse(printed);
  return {
    millis: (label, percent) =>
      percentile(
        millis.filter((_, i) => jobs[i]?.label === label),
        percent,
      ),
  };
}

/**
 * The peak memory of an audit, in MB.
 * @param {string} path
 * @param {string} home
 */
export function auditMegabytes(path, home) {
  const args = ["--format=%M", DEMUR, "audit", "--format", "json", path];
  const { stderr } = run(systemProgram("time"), args, { env: { HOME: home }, stdio: ["ignore", "ignore", "pipe"] });
  // GNU time prints KiB.
  return (Number(stderr) * 1024) / 1e6;
}

/**
 * @template T
 * @param {(folder: string) => T | Promise<T>} work
 */
export async function inScratchFolder(work) {
  const folder = mkdtempSync(join(tmpdir(), "demur-bench-"));
  try {
    return await work(folder);
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}

/**
 * A row for a ratio of two times.
 * @param {{ what: string, against: string, ours: number, theirs: number }} times In milliseconds.
 * @param {{ faster: number } | { atMost: number } | undefined} [target]
 * @returns {Row}
 */
export function ratioRow({ what, against, ours, theirs }, target) {
  const times = `${ours.toPrecision(3)} and ${theirs.toPrecision(3)} ms`.replace(/[\d.]+e\+\d/g, (n) =>
    String(Number(n)),
  );
  if (target && "faster" in target) {
    const value = `${(theirs / ours).toFixed(1)}× faster (${times})`;
    return { what, against, value, target: `at least ${target.faster}×`, met: theirs / ours >= target.faster };
  }
  const value = `${(ours / theirs).toFixed(2)}× (${times})`;
  return {
    what,
    against,
    value,
    target: target ? `at most ${target.atMost}×` : "",
    met: !target || ours / theirs <= target.atMost,
  };
}
