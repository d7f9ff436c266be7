import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { DIST, EXE } from "../lib/paths.mjs";
import { capture } from "../lib/process.mjs";
import { pythonBin } from "../toolchain/python.mjs";

/**
 * @typedef {{ what: string, against: string, value: string, target: string, met: boolean }} Row
 * @typedef {{ label: string, command: string[], env?: Record<string, string>, stdin?: string }} Job
 */

export const DEMUR = join(DIST, `demur${EXE}`);

/** @param {number[]} values */
export function median(values) {
  return values.toSorted((a, b) => a - b)[values.length >> 1] ?? NaN;
}

/**
 * Runs whole processes one after another, each in an empty environment. A Python script starts them, because
 * Node's own cost of starting one is larger than a hook's run.
 * @param {Job[]} jobs
 * @returns {{ millis(label: string): number }} Medians by label.
 */
export function timeProcesses(jobs) {
  const printed = capture(pythonBin("python"), ["tools/bench/stopwatch.py"], {
    input: JSON.stringify(jobs),
    stdio: ["pipe", "pipe", 2],
  });
  /** @type {number[]} */
  const millis = JSON.parse(printed);
  return { millis: (label) => median(millis.filter((_, i) => jobs[i]?.label === label)) };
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
