// Everything the extension does but draw: finds logs, hands their bytes to the sessions, and keeps the result.
import { dirname } from "node:path";

import { type Session, Sessions } from "demur-wasm/web";

import { Marks, byUrgency } from "./marks";
import { Parts } from "./parts";
import { SAMPLE_ID, Sample } from "./sample";
import type { Part, Progress, View } from "./view";
import { Configs } from "./watch/configs";
import { readBytes } from "./watch/files";
import { Follower } from "./watch/follower";
import { History } from "./watch/history";
import type { Environment } from "./watch/home";
import { places } from "./watch/places";
import type { Settings } from "./watch/shared";
import * as store from "./watch/store";
import { Workspace } from "./watch/workspace";

/** Long enough to gather a burst of writes into one redraw. */
const PUBLISH_MS = 50;
const PUBLISH_WHILE_READING_MS = 250;
const SAVE_MS = 2000;
/** The wall clock falling this far behind the steady one means that it was set back. */
const JUMP_MS = 5000;
const MAX_REPORTED_PROBLEMS = 200;
/** How many past sessions are listed at first, and added at each request for more. */
const PAST_LISTED = 50;

export interface MonitorOptions {
  roots: string[];
  env: Environment;
  home: string;
  /** The file for this workspace's cursors and state. */
  storage: string;
  sample: string;
  settings: Settings;
}

export interface Listener {
  onView(view: View): void;
  onLog(level: "debug" | "info" | "warn", message: string): void;
}

export interface Clock {
  wall(): number;
  steady(): number;
}

const SYSTEM_CLOCK: Clock = { wall: () => Date.now(), steady: () => performance.now() };

export class Monitor {
  private readonly sessions: Sessions;
  private readonly marks: Marks;
  private readonly workspace: Workspace;
  private readonly configs: Configs;
  private readonly follower: Follower;
  private readonly history: History;
  private readonly problems = new Set<string>();
  private readonly timers: Partial<Record<"publish" | "save" | "due", NodeJS.Timeout>> = {};
  private readonly waiting: (() => void)[] = [];
  private slice: NodeJS.Immediate | undefined;
  private clockGap: number;
  /** When every log had last been read to its end, in this window or the one before. */
  private caughtUpAt: number;
  private scanned = false;
  private pastListed = PAST_LISTED;
  private sample: Sample | undefined;
  private parts = new Parts();

  constructor(
    private readonly options: MonitorOptions,
    private readonly listener: Listener,
    private readonly clock = SYSTEM_CLOCK,
  ) {
    const { roots, env, home, settings } = options;
    this.clockGap = clock.wall() - clock.steady();
    this.workspace = new Workspace(roots);
    this.configs = new Configs(env, home, this.workspace, settings, () => this.rejudge());
    [this.sessions, this.marks, this.caughtUpAt] = this.restore();
    const all = roots.length > 0 ? places(env, home, this.workspace) : [];
    this.history = new History(this.sessions, all, this.workspace, options.storage);
    this.restoreHistory();
    this.follower = new Follower(all, this.workspace, {
      sessions: () => this.current(),
      isRecent: (writtenAt) => this.now() - writtenAt <= this.longestIdleMs(),
      isUnread: (writtenAt) => writtenAt >= this.countedFrom(),
      onWrite: (path, isNew) => {
        if (isNew) {
          listener.onLog("debug", `Following ${path}`);
          // Its agent may work in a worktree that is new.
          this.configs.share();
        }
        this.work();
        this.saveSoon();
      },
      onProblem: (path, message) => this.report(`${path}: ${message}`),
      onPlacesChange: () => this.publish(),
    });
  }

  /** Starts watching, or looks again. Resolves when everything found has been read, history too. */
  async scan(): Promise<View> {
    this.follower.scan();
    this.history.look();
    this.configs.share();
    // Even with no session, the next window must know since when nobody has watched.
    if (!this.scanned) this.saveSoon();
    this.scanned = true;
    await new Promise<void>((resolve) => {
      this.waiting.push(resolve);
      this.work();
    });
    return this.view();
  }

  view(): View {
    const { mutedRules } = this.configs;
    const recent = this.list().map((session) => this.marks.view(session, false, mutedRules));
    const { sessions: listed, unlisted } = this.sessions.past(this.pastListed, this.marks.opened);
    const sessions = [...recent, ...listed.map((session) => this.marks.view(session, true, mutedRules))];
    const { reading, isRead } = this.history;
    const today = this.sessions.totals(new Date(this.now()).setHours(0, 0, 0, 0));
    return {
      sessions: sessions.sort(byUrgency),
      today: { sessions: today.sessions, calls: today.calls, warnings: today.warnings + today.escalations },
      history: { sessions: this.sessions.totals().sessions, unlisted, reading, isRead },
      mutedRules,
      roots: this.workspace.roots,
      places: this.follower.trees.map(({ place, exists, fault }) => ({
        label: place.label,
        folder: place.folder,
        exists,
        fault,
      })),
      configProblems: this.configs.problems,
      logProblems: this.problems.size,
    };
  }

  configure(settings: Settings): void {
    this.configs.useSettings(settings);
  }

  /** These clients' hooks have just been removed. */
  disconnected(clients: string[]): void {
    for (const client of clients) this.sessions.disconnect(client);
    this.save();
    this.publish();
  }

  /** The person has opened this session. */
  markSeen(key: string): void {
    this.list();
    this.marks.see(key);
    this.save();
    this.publish();
  }

  listMore(): void {
    this.pastListed += PAST_LISTED;
    this.publish();
  }

  muteSession(key: string, muted: boolean): void {
    this.marks.mute(key, muted);
    this.markSeen(key);
  }

  playSample(): string {
    this.closeTimeline();
    const [now, publish] = [() => this.now(), () => this.publish()];
    this.sample = new Sample(this.options.sample, () => this.configs.of(undefined), now, publish);
    return SAMPLE_ID;
  }

  /** The session's next steps. */
  timeline(key: string, had?: Progress): Part | undefined {
    return this.parts.next((key === SAMPLE_ID && this.sample?.sessions) || this.current(), key, had);
  }

  /** Lets go of the open timeline's steps, and of the sample if that was what it showed. */
  closeTimeline(): void {
    this.sessions.closeTimeline();
    this.parts = new Parts();
    for (const session of this.sample?.sessions.list() ?? []) this.marks.forget(session);
    this.sample?.stop();
    this.sample = undefined;
    this.publish();
  }

  stop(): void {
    this.follower.close();
    this.configs.close();
    this.closeTimeline();
    if (this.scanned) this.save(true);
    clearImmediate(this.slice);
    for (const timer of Object.values(this.timers)) clearTimeout(timer);
  }

  private rejudge(): void {
    this.current().rejudge();
    this.sample?.rejudge();
    this.work();
    this.saveSoon();
  }

  /** Reads a slice at a time, so that requests and news of other writes are heard in between. */
  private work(): void {
    this.slice ??= setImmediate(() => {
      this.slice = undefined;
      const now = this.now();
      this.sessions.setTime(now);
      const hasMore = this.sessions.work();
      this.publish();
      if (hasMore) {
        this.saveSoon();
        return this.work();
      }
      for (const { source, line, message } of this.sessions.problems()) {
        this.report(`${source}${line === null ? "" : `:${line}`}: ${message}`);
      }
      this.planDue(now);
      // What has just been read is met first, while it still counts as news.
      this.list();
      if (this.scanned) this.caughtUpAt = now;
      if (this.history.work()) {
        this.saveSoon();
        return this.work();
      }
      for (const resolve of this.waiting.splice(0)) resolve();
    });
  }

  /** The one timer that runs while the logs are still: for a log to go quiet, a session to go idle, or midnight. */
  private planDue(now: number): void {
    const next = Math.min(new Date(now).setHours(24, 0, 0, 0), this.sessions.nextDue() ?? Infinity);
    clearTimeout(this.timers.due);
    this.timers.due = setTimeout(() => this.work(), next - now);
  }

  /** The recent sessions, and the sample. A warning is news unless it was old already when the logs were last read. */
  private list(): Session[] {
    const sessions = [...this.current().recent(), ...(this.sample?.sessions.list() ?? [])];
    for (const session of sessions) {
      const staleBefore = Math.min(this.caughtUpAt, this.now()) - this.idleMs(session.cwd || undefined);
      for (const { level, rule, message } of this.marks.meet(session, staleBefore)) {
        this.listener.onLog("info", `${level} ${rule} in session ${session.id}: ${message}`);
      }
    }
    return sessions;
  }

  private report(problem: string): void {
    if (this.problems.size >= MAX_REPORTED_PROBLEMS || this.problems.has(problem)) return;
    this.problems.add(problem);
    this.listener.onLog("warn", problem);
    this.publish();
  }

  private publish(): void {
    const send = (): void => {
      this.timers.publish = undefined;
      this.listener.onView(this.view());
    };
    this.timers.publish ??= setTimeout(send, this.history.isBusy ? PUBLISH_WHILE_READING_MS : PUBLISH_MS);
  }

  private current(): Sessions {
    this.sessions.setTime(this.now());
    return this.sessions;
  }

  /** A leap forwards needs no care: it looks like sleep, after which the sessions are indeed idle. */
  private now(): number {
    const wall = this.clock.wall();
    const gap = wall - this.clock.steady();
    if (gap < this.clockGap - JUMP_MS) this.sessions.shiftTime(Math.round(gap - this.clockGap));
    this.clockGap = gap;
    return wall;
  }

  private idleMs(folder: string | undefined): number {
    return this.configs.of(folder).idle_seconds * 1000;
  }

  private longestIdleMs(): number {
    return Math.max(0, ...this.workspace.roots.map((root) => this.idleMs(root)));
  }

  /** Today's totals need all of today's logs, and the unseen count those written while no window was open. */
  private countedFrom(): number {
    const now = this.now();
    return Math.min(new Date(now).setHours(0, 0, 0, 0), Math.min(this.caughtUpAt, now) - this.longestIdleMs());
  }

  private restore(): [Sessions, Marks, number] {
    const { storage } = this.options;
    const options = {
      read: readBytes,
      config: (cwd: string | undefined) => this.configs.of(cwd),
    };
    try {
      store.removeStale(dirname(storage), this.clock.wall());
      const snapshot = store.load(storage);
      const sessions = new Sessions({ ...options, saved: snapshot?.sessions });
      return [sessions, new Marks(snapshot), snapshot?.caughtUpAt ?? this.clock.wall()];
    } catch (error) {
      this.listener.onLog("warn", `Starting afresh: ${storage} is unusable: ${(error as Error).message}`);
      return [new Sessions(options), new Marks(), this.clock.wall()];
    }
  }

  private restoreHistory(): void {
    this.settlePast();
    try {
      this.history.restore();
    } catch (error) {
      this.listener.onLog(
        "warn",
        `Reading the history again: what was stored is unusable: ${(error as Error).message}`,
      );
    }
    this.sessions.retain((cwd) => this.workspace.contains(cwd));
    this.sessions.prune(this.now() - store.KEPT_FOR_MS);
    this.sessions.rejudge();
  }

  /** A session is history unless it is today's, or has a warning of the last two weeks that has not been seen. */
  private settlePast(): void {
    const recent = Math.min(this.countedFrom(), this.marks.firstUnseen(this.list()) - this.longestIdleMs());
    this.sessions.setPast(Math.max(recent, this.now() - store.KEPT_FOR_MS));
  }

  private saveSoon(): void {
    this.timers.save ??= setTimeout(() => this.save(), SAVE_MS);
  }

  private save(isLast = false): void {
    clearTimeout(this.timers.save);
    this.timers.save = undefined;
    this.settlePast();
    const marks = this.marks.stored(this.list().filter(({ key }) => key !== SAMPLE_ID));
    try {
      this.history.save(isLast);
      store.save(this.options.storage, { sessions: this.sessions.save(), caughtUpAt: this.caughtUpAt, ...marks });
    } catch (error) {
      this.report(`The count will not survive a reload: ${(error as Error).message}`);
    }
  }
}
