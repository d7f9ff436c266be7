import { Failure, say } from "./process.mjs";

/**
 * Does jobs in their order, a few at a time. All are done even after one fails, so that one run shows all that is wrong.
 * @param {Record<string, () => unknown>} jobs
 * @param {number} atOnce
 */
export async function doJobs(jobs, atOnce) {
  const waiting = Object.entries(jobs).values();
  /** @type {string[]} */
  const failed = [];
  const work = async () => {
    for (const [name, job] of waiting) {
      const begun = Date.now();
      say(`Started: ${name}`);
      try {
        await job();
      } catch (error) {
        if (!(error instanceof Failure)) throw error;
        console.error(error.message);
        failed.push(name);
      }
      say(`${failed.includes(name) ? "Failed" : "Passed"}: ${name} (${Math.round((Date.now() - begun) / 1000)} s)`);
    }
  };
  await Promise.all(Array.from({ length: atOnce }, work));
  if (failed.length > 0) throw new Failure(`these failed: ${failed.join(", ")}`);
}
