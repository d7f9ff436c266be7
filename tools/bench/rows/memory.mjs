import { join } from "node:path";
import { auditMegabytes, inScratchFolder } from "../measure.mjs";
import { writeTranscript } from "../transcript.mjs";

export function measure() {
  return inScratchFolder((folder) => {
    const log = join(folder, "log.jsonl");
    const peakMegabytes = (/** @type {number} */ bytes) => {
      writeTranscript(log, bytes);
      return auditMegabytes(log, folder);
    };
    const [large, small] = [peakMegabytes(2e9), peakMegabytes(200e6)];
    const value = `${large.toFixed(1)} and ${small.toFixed(1)} MB`;
    const what = "Peak memory of `demur audit` on one 2 GB log";
    return [
      { what, against: "one 200 MB log", value, target: "under 48 MB for both", met: Math.max(large, small) < 48 },
    ];
  });
}
