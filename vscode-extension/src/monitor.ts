// Keeps the sessions up to date with their logs, and answers the editor's questions about them.
import type { Explanation, Rule, Session, Sessions } from "demur-wasm/web";

import { type Clock, SYSTEM_CLOCK, dayStart } from "./clock";
import { Journal, type LogLevel } from "./journal";
import { byUrgency, findingView } from "./marks";
import { Memory } from "./memory";
import { type PackedPart, type Part, Parts, type Progress } from "./parts";
import { SAMPLE_ID, Sample } from "./sample";
import { Judge } from "./verdicts/judge";
import { Verdicts } from "./verdicts/person";
import type { FindingView, View } from "./view";
import { Configs } from "./watch/configs";
import { Follower } from "./watch/follower";
import { demurHome } from "./watch/home";
import { type Surroundings, places } from "./watch/places";
import type { Settings } from "./watch/settings";
import { Workspace } from "./watch/workspace";

/** Long enough to gather a burst of writes into one redraw. */
const PUBLISH_MS = 50;
const PUBLISH_WHILE_READING_MS = 250;
/** How many past sessions are listed at first, and added at each request for more. */
const PAST_LISTED = 50;

export interface MonitorOptions extends Surroundings {
  roots: string[];
  /** The file for this workspace's cursors and state. */
  storage: string;
  sample: string;
  settings: Settings;
  /** The person trusts this workspace, so the judge may be run. */
  trusted?: boolean;
}

export interface Listener {
  onView(view: View): void;
  onLog(level: LogLevel, message: string): void;
}

export class Monitor {
  private readonly journal: Journal;
  private readonly workspace: Workspace;
  private readonly configs: Configs;
  private readonly memory: Memory;
  private readonly follower: Follower;
  private readonly verdicts: Verdicts;
  private readonly judge: Judge;
  private readonly timers: Partial<Record<"publish" | "due", NodeJS.Timeout>> = {};
  private readonly waiting: (() => void)[] = [];
  private slice: NodeJS.Immediate | undefined;
  private scanned = false;
  private pastListed = PAST_LISTED;
  private sample: Sample | undefined;
  private parts = new Parts();

  constructor(
    private readonly options: MonitorOptions,
    private readonly listener: Listener,
    clock: Clock = SYSTEM_CLOCK,
  ) {
    const { roots, env, home, settings, storage, trusted = false } = options;
    const publish = (): void => this.publish();
    const journal = (this.journal = new Journal(listener.onLog.bind(listener), publish));
    this.workspace = new Workspace(roots);
    this.configs = new Configs(env, home, this.workspace, settings, () => this.rejudge());
    const all = roots.length > 0 ? places(options, this.workspace) : [];
    const memory = (this.memory = new Memory(storage, all, this.workspace, this.configs, journal, clock));
    const own = demurHome(env, home);
    this.verdicts = new Verdicts(own, memory, journal, publish);
    this.judge = new Judge({ demurHome: own, env, trusted }, memory, journal, publish);
    this.judge.configure(this.configs.of(undefined).judge);
    this.follower = new Follower(all, this.workspace, {
      sessions: () => memory.sessions,
      isRecent: (writtenAt) => memory.mayBeLive(writtenAt),
      isUnread: (writtenAt) => writtenAt >= memory.countedFrom(),
      onWrite: (path, isNew) => {
        if (isNew) {
          journal.write("debug", `Following ${path}`);
          // Its agent may work in a worktree that is new.
          this.configs.share();
        }
        this.work();
        memory.saveSoon();
      },
      onProblem: (path, message) => journal.report(`${path}: ${message}`),
      onPlacesChange: publish,
    });
  }

  /** Starts watching, or looks again. Resolves when everything found has been read, history too. */
  async scan(): Promise<View> {
    this.follower.scan();
    this.memory.history.look();
    this.configs.share();
    // Even with no session, the next window must know since when nobody has watched.
    if (!this.scanned) this.memory.saveSoon();
    this.scanned = true;
    await new Promise<void>((resolve) => {
      this.waiting.push(resolve);
      this.work();
    });
    return this.view();
  }

  view(): View {
    const { mutedRules } = this.configs;
    const { sessions, marks, history, now } = this.memory;
    const recent = this.recent().map((session) => marks.view(session, false, mutedRules));
    const { sessions: past, unlisted } = sessions.past(this.pastListed, marks.opened);
    const [today, ever] = [sessions.totals(dayStart(now())), sessions.totals()];
    const { reading, isRead } = history;
    return {
      sessions: [...recent, ...past.map((session) => marks.view(session, true, mutedRules))].sort(byUrgency),
      today: { sessions: today.sessions, calls: today.calls, warnings: today.warnings + today.escalations },
      history: { sessions: ever.sessions, score: ever.score_text, unlisted, reading, isRead },
      mutedRules,
      roots: this.workspace.roots,
      places: this.follower.trees.map(({ place: { label, folder, note }, exists, fault }) => ({
        label,
        folder,
        note,
        exists,
        fault,
      })),
      configProblems: this.configs.problems,
      logProblems: this.journal.problems,
      judgeFault: this.judge.fault,
    };
  }

  configure(settings: Settings): void {
    this.configs.useSettings(settings);
  }

  /** These clients' hooks have just been removed. */
  disconnected(clients: string[]): void {
    for (const client of clients) this.memory.sessions.disconnect(client);
    this.memory.save();
    this.publish();
  }

  /** The person has opened this session. */
  markSeen(key: string): void {
    // Only a warning that has been met can be marked.
    this.recent();
    this.memory.marks.see(key);
    this.memory.save();
    this.publish();
  }

  listMore(): void {
    this.pastListed += PAST_LISTED;
    this.publish();
  }

  muteSession(key: string, muted: boolean): void {
    this.memory.marks.mute(key, muted);
    this.markSeen(key);
  }

  /** Dismisses a finding, or takes that back. Gives the rules that have been dismissed often in this workspace. */
  giveVerdict(key: string, finding: string, dismissed: boolean): Rule[] {
    if (key === SAMPLE_ID) {
      this.sample?.giveVerdict(finding, dismissed);
      return [];
    }
    this.verdicts.give(key, finding, dismissed);
    return this.memory.sessions.oftenDismissed((cwd) => this.workspace.contains(cwd));
  }

  /** Any finding, also one that the view leaves out. */
  finding(key: string, id: string): FindingView | undefined {
    const session = [...this.recent(), ...this.memory.sessions.past(0, [key]).sessions].find((it) => it.key === key);
    const finding = session?.findings.findLast((it) => it.id === id);
    return session && finding && findingView(session, finding, true);
  }

  /** What the history view draws. */
  history(): string {
    return this.memory.sessions.history();
  }

  explain(key: string, turn: number): Explanation {
    return this.holderOf(key).explain(key, turn);
  }

  playSample(): string {
    this.closeTimeline();
    const publish = (): void => this.publish();
    this.sample = new Sample(this.options.sample, () => this.configs.of(undefined), this.memory.now, publish);
    return SAMPLE_ID;
  }

  /** The session's next steps. */
  timeline(key: string, had?: Progress): Part | undefined {
    return this.parts.next(this.holderOf(key), key, had);
  }

  packedTimeline(key: string, had?: Progress): PackedPart | undefined {
    const part = this.timeline(key, had);
    const whole = part?.rest && { steps: part.rest.total, calls: part.rest.session.tool_calls };
    return part && { json: JSON.stringify(part), progress: part.progress, whole };
  }

  /** Lets go of the open timeline's steps, and of the sample if that was what it showed. */
  closeTimeline(): void {
    this.memory.sessions.closeTimeline();
    this.parts = new Parts();
    for (const session of this.sample?.sessions.list() ?? []) this.memory.marks.forget(session);
    this.sample?.stop();
    this.sample = undefined;
    this.publish();
  }

  stop(): void {
    this.follower.close();
    this.configs.close();
    this.verdicts.close();
    this.judge.close();
    this.closeTimeline();
    if (this.scanned) this.memory.save(true);
    this.memory.close();
    clearImmediate(this.slice);
    for (const timer of Object.values(this.timers)) clearTimeout(timer);
  }

  private holderOf(key: string): Sessions {
    return (key === SAMPLE_ID && this.sample?.sessions) || this.memory.sessions;
  }

  private recent(): Session[] {
    return [...this.memory.recent(), ...this.memory.meet(this.sample?.sessions.list() ?? [])];
  }

  private rejudge(): void {
    this.memory.sessions.rejudge();
    this.judge.configure(this.configs.of(undefined).judge);
    this.sample?.rejudge();
    this.work();
    this.memory.saveSoon();
  }

  /** Reads a slice at a time, so that requests and news of other writes are heard in between. */
  private work(): void {
    this.slice ??= setImmediate(() => {
      this.slice = undefined;
      const hasMore = this.memory.sessions.work() || this.turnToHistory();
      this.publish();
      if (hasMore) {
        this.memory.saveSoon();
        return this.work();
      }
      for (const resolve of this.waiting.splice(0)) resolve();
    });
  }

  /** Every log that was begun has been read to its end. Says whether the history has more to read. */
  private turnToHistory(): boolean {
    const [{ sessions, history }, now] = [this.memory, this.memory.now()];
    for (const { source, line, message } of sessions.problems()) {
      this.journal.report(`${source}${line === null ? "" : `:${line}`}: ${message}`);
    }
    // While no log is written, work is due only when a log goes quiet, a session goes idle, or the day ends.
    const next = Math.min(new Date(now).setHours(24, 0, 0, 0), sessions.nextDue() ?? Infinity);
    clearTimeout(this.timers.due);
    this.timers.due = setTimeout(() => this.work(), Math.max(0, next - now));
    if (this.scanned) this.memory.catchUp(now);
    this.judge.consult();
    return history.work();
  }

  private publish(): void {
    const send = (): void => {
      this.timers.publish = undefined;
      this.listener.onView(this.view());
    };
    this.timers.publish ??= setTimeout(send, this.memory.history.isBusy ? PUBLISH_WHILE_READING_MS : PUBLISH_MS);
  }
}
