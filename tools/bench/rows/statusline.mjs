import { join } from "node:path";
import { Failure, capture } from "../../lib/process.mjs";
import { assertLogged, hookSession } from "../hooks.mjs";
import { DEMUR, inScratchFolder, ratioRow, timeProcesses } from "../measure.mjs";
import { writeTranscript } from "../transcript.mjs";
import { firstMoments } from "../workload.mjs";

const SAMPLES = 300;
/** The one that the transcript names. */
const SESSION = "bench-1";

export function measure() {
  return inScratchFolder((folder) => {
    writeTranscript(join(folder, "large.jsonl"), 20e6);
    const hook = hookSession({ folder, home: "home", id: SESSION, transcript: "large.jsonl" });
    const env = { HOME: join(folder, "home") };
    const [transcript, cwd] = [join(folder, "large.jsonl"), join(folder, "project")];
    const stdin = JSON.stringify({ session_id: SESSION, transcript_path: transcript, cwd });
    const command = ["/bin/sh", "-c", '"$0" statusline || true', DEMUR];
    const { millis } = timeProcesses(
      firstMoments(SAMPLES, 2).flatMap((moment) => [
        hook("hook", moment),
        { label: "changed", command, env, stdin },
        { label: "same", command, env, stdin },
        { label: "true", command: ["/bin/sh", "-c", "/bin/true || true"] },
      ]),
    );
    assertLogged(env.HOME, SAMPLES);
    const line = capture(DEMUR, ["statusline"], { env, input: stdin, stdio: ["pipe", "pipe", 2] });
    if (!/^demur (ok|warn|escalate)/.test(line)) throw new Failure(`the status line says: ${line}`);
    const [against, theirs] = ["the same shell running `/bin/true`", millis("true")];
    return [
      ratioRow({ what: "`demur statusline`, nothing new", against, ours: millis("same"), theirs }, { atMost: 2 }),
      ratioRow({ what: "`demur statusline`, after an event", against, ours: millis("changed"), theirs }, { atMost: 2 }),
    ];
  });
}
