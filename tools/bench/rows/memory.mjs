import { join } from "node:path";
import { run } from "../../lib/process.mjs";
import { systemProgram } from "../../toolchain/system.mjs";
import { DEMUR, inScratchFolder } from "../measure.mjs";
import { writeTranscript } from "../transcript.mjs";

export function measure() {
  return inScratchFolder((folder) => {
    const log = join(folder, "log.jsonl");
    const peakMegabytes = (/** @type {number} */ bytes) => {
      writeTranscript(log, bytes);
      // GNU time prints the peak in KiB.
      const args = ["--format=%M", DEMUR, "audit", "--format", "json", log];
      const { stderr } = run(systemProgram("time"), args, {
        env: { HOME: folder },
        stdio: ["ignore", "ignore", "pipe"],
      });
      return (Number(stderr) * 1024) / 1e6;
    };
    const [large, small] = [peakMegabytes(2e9), peakMegabytes(200e6)];
    const value = `${large.toFixed(1)} and ${small.toFixed(1)} MB`;
    const what = "Peak memory of `demur audit` on one 2 GB log";
    return [
      { what, against: "one 200 MB log", value, target: "under 48 MB for both", met: Math.max(large, small) < 48 },
    ];
  });
}
