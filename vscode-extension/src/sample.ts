// Plays the bundled sample as if its agent were at work now, by writing it to a log in memory.
import { readFileSync } from "node:fs";

import { LogReader, type ResolvedConfig, Sessions } from "demur-wasm/web";

export const SAMPLE_ID = "demur-sample";
const STEP_MS = 600;
/** Long enough to look at the status bar and read its tooltip. */
const WARNING_MS = 6000;

export class Sample {
  readonly sessions: Sessions;
  private log = Buffer.alloc(0);
  private readonly append: (event: object) => void;
  private timer: NodeJS.Timeout | undefined;

  constructor(path: string, config: () => ResolvedConfig, now: () => number, onStep: () => void) {
    const reader = new LogReader({ name: path });
    const entries = [...reader.push(readFileSync(path)).entries, ...reader.finish().entries];
    reader.free();
    const sessions = new Sessions({ read: (_path, from, length) => this.log.subarray(from, from + length), config });
    this.sessions = sessions;
    const warnings = (): number => sessions.list()[0]?.warnings ?? 0;

    this.append = (event) => {
      const at = now();
      this.log = Buffer.concat([this.log, Buffer.from(`${JSON.stringify({ ...event, session: SAMPLE_ID, at })}\n`)]);
      sessions.setTime(at);
      if (!sessions.written(SAMPLE_ID, at)) sessions.follow(SAMPLE_ID, "", at);
      while (sessions.work());
      // Once it has ended, it is shown as idle.
      if (entries.length === 0) sessions.setTime(Number.MAX_SAFE_INTEGER);
      onStep();
    };
    const play = (): void => {
      const [entry, before] = [entries.shift(), warnings()];
      if (!entry) return;
      this.append(entry.event);
      this.timer = setTimeout(play, warnings() > before ? WARNING_MS : STEP_MS);
    };
    play();
  }

  /** It goes into the sample's own log, and not into demur's home. */
  giveVerdict(finding: string, dismissed: boolean): void {
    this.append({ type: "verdict", finding, right: !dismissed, by: "person" });
  }

  rejudge(): void {
    this.sessions.rejudge();
    while (this.sessions.work());
  }

  stop(): void {
    clearTimeout(this.timer);
    this.sessions.free();
  }
}
