import { join } from "node:path";
import { assertLogged, hookSession } from "../hooks.mjs";
import { inScratchFolder, ratioRow, timeProcesses } from "../measure.mjs";
import { writeTranscript } from "../transcript.mjs";
import { firstMoments } from "../workload.mjs";

const SAMPLES = 300;

export function measure() {
  return inScratchFolder((folder) => [lateAgainstEarly(folder)]);
}

/** @param {string} folder */
function lateAgainstEarly(folder) {
  writeTranscript(join(folder, "large.jsonl"), 100e6);
  const old = hookSession({ folder, home: "crowded", id: "old", transcript: "large.jsonl" });
  const others = firstMoments(5000, 2).map((moment, i) =>
    hookSession({ folder, home: "crowded", id: `other-${i}` })("", moment),
  );
  timeProcesses([...others, ...firstMoments(10_000, 3).map((moment) => old("", moment))]);

  // Each sample is the same event, as the 10th of a new session and as the next of the old one.
  const opening = firstMoments(9, 4);
  const samples = firstMoments(SAMPLES, 5).map((moment, i) => ({
    moment,
    young: hookSession({ folder, home: "fresh", id: `young-${i}` }),
  }));
  timeProcesses(samples.flatMap(({ young }) => opening.map((moment) => young("", moment))));
  const { millis } = timeProcesses(
    samples.flatMap(({ moment, young }) => [young("early", moment), old("late", moment)]),
  );
  assertLogged(join(folder, "crowded"), 15_000);
  const what = "The hook at event 10,000, with a 100 MB transcript and 5,000 other sessions";
  return ratioRow({ what, against: "event 10", ours: millis("late"), theirs: millis("early") }, { atMost: 1.2 });
}
