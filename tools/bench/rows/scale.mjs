// An audit at ten times the sessions, the forks of one session, or the turns of one.
import { mkdirSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { DEMUR, auditMegabytes, inScratchFolder, timeProcesses } from "../measure.mjs";
import { transcriber } from "../transcript.mjs";
import { firstMoments } from "../workload.mjs";

/** Linear, with room for noise. */
const LIMIT = 12;

/** @type {Record<string, { count: number, logs(count: number): import("../workload.mjs").Moment[][] }>} */
const SHAPES = {
  sessions: { count: 300, logs: (count) => Array.from({ length: count }, (_, seed) => firstMoments(20, seed)) },
  forks: {
    count: 200,
    logs: (count) => Array.from({ length: count }, (_, n) => [...firstMoments(30, 0), ...firstMoments(10, n + 1)]),
  },
  events: { count: 5000, logs: (count) => [firstMoments(count, 1)] },
};

export function measure() {
  return Promise.all(
    Object.entries(SHAPES).map(([name, { count, logs }]) =>
      inScratchFolder((home) => {
        const jobs = [count, 10 * count].map((size) => {
          const folder = join(home, String(size));
          mkdirSync(folder);
          for (const [n, log] of logs(size).entries()) {
            writeFileSync(join(folder, `${n}.jsonl`), log.map(transcriber(`bench-${n}`)).join(""));
          }
          return { label: folder, command: [DEMUR, "audit", "--format", "json", folder], env: { HOME: home } };
        });
        const { millis } = timeProcesses([...jobs, ...jobs, ...jobs]);
        const growth = (/** @type {(folder: string) => number} */ cost) =>
          jobs.map(({ label }) => cost(label)).reduce((small, large) => large / small);
        const [time, memory] = [growth((folder) => millis(folder)), growth((folder) => auditMegabytes(folder, home))];
        return {
          what: `\`demur audit\` on ${(10 * count).toLocaleString("en")} ${name}${name === "sessions" ? "" : " of one session"}`,
          against: count.toLocaleString("en"),
          value: `${time.toFixed(1)}× the time, ${memory.toFixed(1)}× the memory`,
          target: `at most ${LIMIT}×`,
          met: Math.max(time, memory) <= LIMIT,
        };
      }),
    ),
  );
}
