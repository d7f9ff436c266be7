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
  private timer: NodeJS.Timeout | undefined;

  constructor(path: string, config: () => ResolvedConfig, now: () => number, onStep: () => void) {
    const reader = new LogReader({ name: path });
    const entries = [...reader.push(readFileSync(path)).entries, ...reader.finish().entries];
    reader.free();
    const sessions = new Sessions({ read: (_path, from, length) => this.log.subarray(from, from + length), config });
    this.sessions = sessions;
    const warnings = (): number => sessions.list()[0]?.warnings ?? 0;

    const play = (): void => {
      const [entry, at, before] = [entries.shift(), now(), warnings()];
      if (!entry) return;
      const line = `${JSON.stringify({ ...entry.event, session: SAMPLE_ID, at })}\n`;
      this.log = Buffer.concat([this.log, Buffer.from(line)]);
      sessions.setTime(at);
      if (!sessions.written(SAMPLE_ID, at)) sessions.follow(SAMPLE_ID, "", at);
      while (sessions.work());
      // Once it has ended, it is shown as idle.
      if (entries.length === 0) sessions.setTime(Number.MAX_SAFE_INTEGER);
      this.timer = setTimeout(play, warnings() > before ? WARNING_MS : STEP_MS);
      onStep();
    };
    play();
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
