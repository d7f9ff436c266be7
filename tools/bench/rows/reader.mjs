import { readFileSync } from "node:fs";
import { LogReader } from "demur-wasm";
import { Failure } from "../../lib/process.mjs";
import { inScratchFolder, percentile, ratioRow } from "../measure.mjs";
import { writeTranscripts } from "../transcript.mjs";

const CHUNK = 1 << 20;

/** @type {Record<"ours" | "theirs", (bytes: Buffer) => number>} Each returns how many objects it made. */
const READERS = {
  ours(bytes) {
    const reader = new LogReader();
    let events = 0;
    for (let at = 0; at < bytes.length; at += CHUNK)
      events += reader.push(bytes.subarray(at, at + CHUNK)).entries.length;
    events += reader.finish().entries.length;
    reader.free();
    return events;
  },
  theirs(bytes) {
    let records = 0;
    for (const line of bytes.toString("utf8").split("\n")) {
      try {
        if (line && JSON.parse(line)) records += 1;
      } catch {
        // Real logs have cut-off lines.
      }
    }
    return records;
  },
};

export function measure() {
  return inScratchFolder((folder) => {
    const files = writeTranscripts(folder, 500e6);
    const rounds = [1, 2, 3].map(() => {
      const millis = { ours: 0, theirs: 0 };
      for (const file of files) {
        const bytes = readFileSync(file);
        for (const name of /** @type {const} */ (["ours", "theirs"])) {
          const start = performance.now();
          if (READERS[name](bytes) === 0) throw new Failure(`nothing was read from ${file}`);
          millis[name] += performance.now() - start;
        }
      }
      return millis;
    });
    const [ours, theirs] = [percentile(rounds.map(({ ours }) => ours)), percentile(rounds.map(({ theirs }) => theirs))];
    const what = "The WASM module reading 500 MB into events, in Node";
    return [ratioRow({ what, against: "decoding and `JSON.parse` of each line", ours, theirs }, { faster: 1.5 })];
  });
}
