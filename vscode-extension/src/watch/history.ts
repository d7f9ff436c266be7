// Finds the workspace's past logs, has them read a batch at a time, and stores the result so that each is read once.
import type { Stats } from "node:fs";
import { join } from "node:path";

import { type Sessions, version } from "demur-wasm/web";

import type { Reading } from "../view";
import { namesIn, statOf } from "./files";
import type { Place } from "./places";
import * as store from "./store";
import type { Workspace } from "./workspace";

/** How long the search may keep live logs waiting. */
const SEARCH_MS = 20;
/** The whole history is written at each save, so that is done seldom while it grows. */
const SAVE_WHILE_READING_MS = 20_000;

export class History {
  /** It has been read to its end at least once since this window opened. */
  isRead = false;
  isBusy = false;
  private search: Iterator<void> | undefined;
  private foreign = new Map<string, number>();
  private scope = "";
  private mostUnread = 0;
  private savedStamp = "";
  private savedAt = performance.now();

  constructor(
    private readonly sessions: Sessions,
    private readonly places: Place[],
    private readonly workspace: Workspace,
    private readonly storage: string,
  ) {}

  get reading(): Reading | undefined {
    const unread = this.isBusy ? this.sessions.unread() : 0;
    this.mostUnread = this.isBusy ? Math.max(this.mostUnread, unread) : 0;
    return this.mostUnread > 0 ? { done: this.mostUnread - unread, total: this.mostUnread } : undefined;
  }

  /** Throws when the stored history cannot be used. Its logs are then read again. */
  restore(): void {
    const stored = store.loadHistory(this.storage);
    if (!stored) return;
    this.sessions.openPast(stored.sessions);
    [this.foreign, this.scope] = [new Map(stored.foreign), stored.scope];
    this.savedStamp = this.stamp();
  }

  /** Has the next calls of `work` look for logs that have not been read. */
  look(): void {
    this.search = this.find();
    this.isBusy = true;
  }

  /** Call it when the live logs have been read. It returns whether there is more history to read. */
  work(): boolean {
    for (const until = performance.now() + SEARCH_MS; this.search && performance.now() < until;) {
      if (this.search.next().done) this.search = undefined;
    }
    const wasBusy = this.isBusy;
    this.isBusy = this.search !== undefined || this.sessions.beginBatch();
    this.isRead ||= wasBusy && !this.isBusy;
    return this.isBusy;
  }

  /** `isLast` says that the window is closing, so the save cannot be put off. */
  save(isLast: boolean): void {
    if (this.isBusy && !isLast && performance.now() - this.savedAt < SAVE_WHILE_READING_MS) return;
    const stamp = this.stamp();
    if (stamp === this.savedStamp) return;
    const { scope } = this;
    store.saveHistory(this.storage, { sessions: this.sessions.savePast(), foreign: [...this.foreign], scope });
    [this.savedStamp, this.savedAt] = [stamp, performance.now()];
  }

  private stamp(): string {
    return `${this.sessions.pastStamp()} ${this.foreign.size} ${this.scope}`;
  }

  private *find(): Generator<void> {
    const { sessions, workspace } = this;
    const scope = JSON.stringify([version(), workspace.folders]);
    if (scope !== this.scope) [this.foreign, this.scope] = [new Map<string, number>(), scope];
    const known = new Map(sessions.logTimes());
    const outdated = new Set(this.foreign.keys());
    for (const place of this.places) {
      for (const [path, { mtimeMs, size }] of logsIn(place, [])) {
        yield;
        outdated.delete(path);
        const writtenAt = Math.trunc(mtimeMs);
        const readAt = known.has(path) ? known.get(path) : this.foreign.get(path);
        // A packed log has no time, since it cannot grow.
        if (readAt === writtenAt || readAt === null) continue;
        const log = { path, client: place.client, cwd: place.cwd, writtenAt, size };
        const isOurs = (cwd: string): boolean => workspace.contains(cwd);
        if (sessions.written(path, writtenAt) || sessions.addPast(log, workspace.folders, isOurs)) outdated.add(path);
        else this.foreign.set(path, writtenAt);
      }
    }
    for (const path of outdated) this.foreign.delete(path);
  }
}

function* logsIn(place: Place, parts: string[]): Generator<[string, Stats]> {
  const path = join(place.folder, ...parts);
  const stats = statOf(path);
  if (stats?.isFile() && place.mayBeLog(parts)) yield [path, stats];
  if (!stats?.isDirectory() || !place.mayHoldLogs(parts)) return;
  for (const name of namesIn(path)) yield* logsIn(place, [...parts, name]);
}
