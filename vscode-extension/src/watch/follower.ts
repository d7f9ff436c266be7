// Tells the sessions which of this workspace's logs have been written, and leaves all other logs closed.
import type { Stats } from "node:fs";
import { dirname, join } from "node:path";

import type { Sessions } from "demur-wasm/web";

import { statOf } from "./files";
import type { Place } from "./places";
import { Tree } from "./tree";
import type { Workspace } from "./workspace";

const POLL_MS = 500;
const RESCAN_MS = 5000;
/** A log this large in which nothing is recognised is not just a slow starter. */
const UNRECOGNISED_BYTES = 64 * 1024;

export interface FollowerHost {
  /** The sessions, told of the present time. */
  sessions(): Sessions;
  /** Whether a log last written at this time may belong to an agent still at work. */
  isRecent(writtenAt: number): boolean;
  /** Whether a log last written at this time may hold something that has not been counted and should be. */
  isUnread(writtenAt: number): boolean;
  /** The sessions have something to read. */
  onWrite(path: string, isNew: boolean): void;
  onProblem(path: string, message: string): void;
  onPlacesChange(): void;
}

export class Follower {
  readonly trees: Tree[];
  private readonly lastSeen = new Map<string, Stats>();
  private readonly followed = new Map<string, Tree>();
  /** The working folders of other projects' logs. */
  private readonly foreign = new Map<string, string>();
  /** How the paths of followed sessions' subagents begin. Those logs are read however old they are. */
  private readonly subagentPaths = new Set<string>();
  private poll: NodeJS.Timeout | undefined;

  constructor(
    places: Place[],
    private readonly workspace: Workspace,
    private readonly host: FollowerHost,
  ) {
    this.trees = places.map((place) => {
      const tree: Tree = new Tree(
        place,
        (path, stats) => this.notice(tree, path, stats),
        () => {
          this.planPoll();
          host.onPlacesChange();
        },
      );
      return tree;
    });
  }

  /** Looks everywhere afresh. */
  scan(): void {
    this.workspace.refresh();
    for (const tree of this.trees) tree.scan();
  }

  close(): void {
    for (const tree of this.trees) tree.close();
    clearTimeout(this.poll);
  }

  private notice(tree: Tree, path: string, stats: Stats): void {
    const before = this.lastSeen.get(path);
    if (before?.ctimeMs === stats.ctimeMs && before.size === stats.size) return;
    // The first sight of an old log costs one stat. A write is news whatever the clock says.
    const grown = before !== undefined && before.size !== stats.size;
    this.lastSeen.set(path, stats);
    if (before && (before.ino !== stats.ino || before.size > stats.size)) this.foreign.delete(path);
    const isSubagents = (): boolean => [...this.subagentPaths].some((start) => path.startsWith(start));
    if (grown || this.host.isUnread(stats.mtimeMs) || isSubagents()) this.read(tree, path, stats);
  }

  private read(tree: Tree, path: string, stats: Stats): void {
    const isNew = !this.host.sessions().written(path, stats.mtimeMs);
    if (isNew && !this.adopt(tree, path, stats)) return;
    this.followed.set(path, tree);
    tree.watch(dirname(path));
    this.planPoll();
    this.host.onWrite(path, isNew);
  }

  private adopt(tree: Tree, path: string, stats: Stats): boolean {
    const known = this.foreign.get(path);
    if (known !== undefined && !this.workspace.contains(known)) return false;
    if (known === undefined) this.workspace.refresh();

    const { client, label } = tree.place;
    const sessions = this.host.sessions();
    const { cwd: named, recognised, has_events, subagents } = sessions.identify(path, client, this.workspace.folders);
    const cwd = named !== null && this.workspace.contains(named) ? named : (tree.place.cwd ?? named);
    if (cwd === null) return false;
    if (!this.workspace.contains(cwd)) {
      if (recognised) this.foreign.set(path, cwd);
      return false;
    }
    if (!recognised && stats.size >= UNRECOGNISED_BYTES) {
      this.host.onProblem(path, `nothing in it is recognised as a log of ${label}`);
    }
    if (!has_events) return false;
    sessions.follow(path, cwd, stats.mtimeMs);
    if (subagents) this.readSubagents(tree, join(subagents.inside, subagents.prefix));
    return true;
  }

  private readSubagents(tree: Tree, start: string): void {
    this.subagentPaths.add(start);
    for (const [path, stats] of this.lastSeen) if (path.startsWith(start)) this.read(tree, path, stats);
  }

  /**
   * Linux reports every write, so nothing runs there while the logs are still. macOS and Windows
   * hold back news of a file that its writer keeps open, so there the live logs are also polled.
   */
  private planPoll(): void {
    if (this.poll) return;
    const faulty = (): Tree[] => this.trees.filter((tree) => tree.fault !== undefined);
    if (faulty().length === 0 && this.polledLogs().length === 0) return;
    const check = (): void => {
      this.poll = undefined;
      for (const tree of faulty()) tree.scan();
      for (const [path, tree] of this.polledLogs()) {
        const stats = statOf(path);
        if (stats) this.notice(tree, path, stats);
      }
      this.planPoll();
    };
    this.poll = setTimeout(check, faulty().length > 0 ? RESCAN_MS : POLL_MS);
  }

  private polledLogs(): [string, Tree][] {
    if (process.platform === "linux") return [];
    return [...this.followed].filter(([path]) => this.host.isRecent(this.lastSeen.get(path)?.mtimeMs ?? 0));
  }
}
