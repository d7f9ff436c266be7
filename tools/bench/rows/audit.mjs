import { capture } from "../../lib/process.mjs";
import { systemProgram } from "../../toolchain/system.mjs";
import { DEMUR, inScratchFolder, ratioRow, timeProcesses } from "../measure.mjs";
import { writeTranscripts } from "../transcript.mjs";

export function measure() {
  return inScratchFolder((folder) => {
    const files = writeTranscripts(folder, 500e6);
    const jq = systemProgram("jq");
    const audit = (/** @type {string} */ threads) => ({
      label: threads,
      command: [DEMUR, "audit", "--format", "json", "--threads", threads, ...files],
      env: { HOME: folder },
    });
    const round = [
      { label: "wc", command: [systemProgram("wc", "coreutils"), "-l", ...files] },
      { label: "jq", command: [jq, "-c", ".type", ...files] },
      audit("1"),
      audit("2"),
    ];
    const { millis } = timeProcesses([...round, ...round, ...round]);
    const what = (/** @type {string} */ threads) => `\`demur audit\` on 500 MB, ${threads}`;
    const byJq = { against: `\`jq -c .type\` (${capture(jq, ["--version"])})`, theirs: millis("jq") };
    return [
      ratioRow({ what: what("one thread"), ours: millis("1"), ...byJq }, { faster: 7 }),
      ratioRow({ what: what("two threads"), ours: millis("2"), ...byJq }, { faster: 12 }),
      ratioRow({ what: what("one thread"), ours: millis("1"), against: "`wc -l`", theirs: millis("wc") }),
    ];
  });
}
