import { systemProgram } from "../../toolchain/system.mjs";
import { DEMUR, inScratchFolder, ratioRow, timeProcesses } from "../measure.mjs";
import { writeTranscripts } from "../transcript.mjs";

export function measure() {
  return inScratchFolder((folder) => {
    const files = writeTranscripts(folder, 500e6);
    const round = [
      { label: "wc", command: [systemProgram("wc", "coreutils"), "-l", ...files] },
      {
        label: "audit",
        command: [DEMUR, "audit", "--format", "json", "--threads", "2", ...files],
        env: { HOME: folder },
      },
    ];
    const { millis } = timeProcesses(Array.from({ length: 5 }, () => round).flat());
    const what = `\`demur audit\` on 500 MB of ${process.env.DEMUR_BENCH_LOGS ? "real" : "generated"} transcripts, two threads`;
    return [ratioRow({ what, against: "`wc -l`", ours: millis("audit"), theirs: millis("wc") }, { atMost: 5 })];
  });
}
