// What is known of a workspace from one window to the next: its sessions, which of them are history, and what is news.
import { dirname } from "node:path";

import { type Session, Sessions } from "demur-wasm/web";

import { type Clock, dayStart, timeOf } from "./clock";
import type { Journal } from "./journal";
import { Marks } from "./marks";
import type { Configs } from "./watch/configs";
import { readBytes } from "./watch/files";
import { History } from "./watch/history";
import type { Place } from "./watch/places";
import * as store from "./watch/store";
import type { Workspace } from "./watch/workspace";

const SAVE_MS = 2000;

export class Memory {
  readonly marks: Marks;
  readonly history: History;
  readonly now: () => number;
  private readonly all: Sessions;
  /** When every log had last been read to its end, in this window or the one before. */
  private caughtUpAt: number;
  private saving: NodeJS.Timeout | undefined;

  /** `storage` is the file for this workspace's cursors and state. */
  constructor(
    private readonly storage: string,
    places: Place[],
    private readonly workspace: Workspace,
    private readonly configs: Configs,
    private readonly journal: Journal,
    clock: Clock,
  ) {
    this.now = timeOf(clock, (shift) => this.all.shiftTime(shift));
    this.removeStale(clock.wall());
    [this.all, this.marks, this.caughtUpAt] = this.restore(clock.wall());
    this.history = new History(this.all, places, workspace, storage);
    this.restoreHistory();
  }

  /** The sessions, told of the present time. */
  get sessions(): Sessions {
    this.all.setTime(this.now());
    return this.all;
  }

  /** The sessions that are not history, with their warnings met. */
  recent(): Session[] {
    return this.meet(this.sessions.recent());
  }

  /** A warning is news unless it was old already when the logs were last read. */
  meet(sessions: Session[]): Session[] {
    for (const session of sessions) {
      const staleBefore = Math.min(this.caughtUpAt, this.now()) - this.idleMs(session.cwd || undefined);
      for (const { level, rule, message } of this.marks.meet(session, staleBefore)) {
        this.journal.write("info", `${level} ${rule} in session ${session.id}: ${message}`);
      }
    }
    return sessions;
  }

  /** Every log had been read to its end at this time. */
  catchUp(time: number): void {
    // What has just been read is met first, while it still counts as news.
    this.recent();
    this.caughtUpAt = time;
  }

  /** Whether a log last written at this time may belong to an agent still at work. */
  mayBeLive(writtenAt: number): boolean {
    return this.now() - writtenAt <= this.longestIdleMs();
  }

  /** Logs written since then are read first: today's for the totals, and those that no window saw for the warnings. */
  countedFrom(): number {
    const now = this.now();
    return Math.min(dayStart(now), Math.min(this.caughtUpAt, now) - this.longestIdleMs());
  }

  saveSoon(): void {
    this.saving ??= setTimeout(() => this.save(), SAVE_MS);
  }

  /** `isLast` says that the window is closing. */
  save(isLast = false): void {
    this.close();
    this.settlePast();
    const marks = this.marks.stored(this.recent());
    try {
      this.history.save(isLast);
      store.save(this.storage, { sessions: this.all.save(), caughtUpAt: this.caughtUpAt, ...marks });
    } catch (error) {
      this.journal.report(`The count will not survive a reload: ${(error as Error).message}`);
    }
  }

  close(): void {
    clearTimeout(this.saving);
    this.saving = undefined;
  }

  private idleMs(folder: string | undefined): number {
    return this.configs.of(folder).idle_seconds * 1000;
  }

  private longestIdleMs(): number {
    return Math.max(0, ...this.workspace.roots.map((root) => this.idleMs(root)));
  }

  private removeStale(now: number): void {
    try {
      store.removeStale(dirname(this.storage), now);
    } catch (error) {
      this.journal.write("warn", `Old storage could not be removed: ${(error as Error).message}`);
    }
  }

  private restore(now: number): [Sessions, Marks, number] {
    const options = { read: readBytes, config: (cwd: string | undefined) => this.configs.of(cwd) };
    try {
      const snapshot = store.load(this.storage);
      const sessions = new Sessions({ ...options, saved: snapshot?.sessions });
      return [sessions, new Marks(snapshot), snapshot?.caughtUpAt ?? now];
    } catch (error) {
      this.journal.write("warn", `Starting afresh: ${this.storage} is unusable: ${(error as Error).message}`);
      return [new Sessions(options), new Marks(), now];
    }
  }

  private restoreHistory(): void {
    this.settlePast();
    try {
      this.history.restore();
    } catch (error) {
      this.journal.write("warn", `Reading the history again: what was stored is unusable: ${(error as Error).message}`);
    }
    this.all.retain((cwd) => this.workspace.contains(cwd));
    this.all.prune(this.now() - store.KEPT_FOR_MS);
    this.all.rejudge();
  }

  /** A session is history unless it is today's, or has a warning of the last two weeks that has not been seen. */
  private settlePast(): void {
    const recent = Math.min(this.countedFrom(), this.marks.firstUnseen(this.recent()) - this.longestIdleMs());
    this.all.setPast(Math.max(recent, this.now() - store.KEPT_FOR_MS));
  }
}
