// Reports the logs of one place, at once and then whenever one is written. It opens none of them.
import type { FSWatcher, Stats } from "node:fs";
import { join, relative, sep } from "node:path";

import { isInside, namesIn, statOf, watchFolder, watchPath } from "./files";
import type { Place } from "./places";

/** Watches are a limited resource, so a session's folder gets none once it is this old. */
const WATCHED_FOR_MS = 30 * 24 * 3_600_000;

export class Tree {
  /** Why changes here may be noticed late, if they may. */
  fault: string | undefined;
  private readonly watchers = new Map<string, FSWatcher>();
  private unwatchRoot: (() => void) | undefined;
  private hasLogs = false;

  constructor(
    readonly place: Place,
    private readonly onLog: (path: string, stats: Stats) => void,
    private readonly onChange: () => void,
  ) {}

  /** The editor's storage is always there, so it counts only once it has a log. */
  get exists(): boolean {
    if (this.place.cwd !== undefined) return this.hasLogs;
    return statOf(this.place.folder)?.isDirectory() ?? false;
  }

  scan(): void {
    this.close();
    this.fault = undefined;
    const onRoot = (replaced: boolean): void => {
      if (!replaced) return;
      this.visit(this.place.folder, true);
      this.onChange();
    };
    this.unwatchRoot = watchPath(this.place.folder, onRoot, this.fail);
    this.visit(this.place.folder, true);
  }

  close(): void {
    this.unwatchRoot?.();
    this.unwatch(this.place.folder);
  }

  /** Watches a folder that may have been passed over for its age. */
  watch(folder: string): void {
    if (this.watchers.has(folder)) return;
    const watcher = watchFolder(
      folder,
      (name, replaced) => (name === null ? this.list(folder) : this.visit(join(folder, name), replaced)),
      this.fail,
    );
    if (watcher) this.watchers.set(folder, watcher);
  }

  private visit(path: string, replaced: boolean): void {
    // A watch stays with the folder that was there before, not with its name.
    if (replaced && this.watchers.has(path)) this.unwatch(path);
    const stats = statOf(path);
    const parts = relative(this.place.folder, path).split(sep).filter(Boolean);
    if (stats?.isFile() && this.place.mayBeLog(parts)) {
      this.onLog(path, stats);
      const isFirst = !this.hasLogs;
      this.hasLogs = true;
      if (isFirst) this.onChange();
    }
    if (!stats?.isDirectory() || this.watchers.has(path)) return;

    if (!this.place.mayHoldLogs(parts)) return;
    const recent = Date.now() - stats.mtimeMs < WATCHED_FOR_MS;
    // Watch before listing, so that nothing written in between is missed.
    if (recent || parts.length <= this.place.lastingDepth) this.watch(path);
    this.list(path);
  }

  private list(folder: string): void {
    for (const name of namesIn(folder, this.fail)) this.visit(join(folder, name), false);
  }

  private unwatch(folder: string): void {
    for (const [path, watcher] of this.watchers) {
      if (!isInside(folder, path)) continue;
      watcher.close();
      this.watchers.delete(path);
    }
  }

  private readonly fail = (error: unknown): void => {
    this.fault = error instanceof Error ? error.message : String(error);
    this.onChange();
  };
}
