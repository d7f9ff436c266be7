// What the person has seen and muted, and how the sessions look under that.
import { type Reported, type Session, clients } from "demur-wasm/web";

import { SAMPLE_ID } from "./sample";
import { type FindingView, type SessionView, rankOf } from "./view";

/** How many warnings, nudges and notes are listed, of each kind. The whole view is sent at every change. */
const FINDINGS_LISTED = 50;
const OPENED_KEPT = 10;

export interface StoredMarks {
  /** For each warning, by `markOf`, whether it has been seen. */
  seen: [string, boolean][];
  /** The keys of sessions. */
  muted: string[];
}

export function markOf(session: string, finding: string): string {
  return `${session}\n${finding}`;
}

export class Marks {
  private readonly seen: Map<string, boolean>;
  private readonly muted: Set<string>;
  /** The keys of the sessions that were last opened in this window. */
  opened: string[] = [];
  private readonly titles = new Map(clients().map(({ id, title }) => [id, title]));

  constructor(stored?: StoredMarks) {
    this.seen = new Map(stored?.seen);
    this.muted = new Set(stored?.muted);
  }

  /** Takes note of the warnings not met before, and returns those that are news. None from before `staleBefore` is. */
  meet(session: Session, staleBefore: number): Reported[] {
    return warningsOf(session).filter(({ id, time, fate }) => {
      const mark = markOf(session.key, id);
      if (fate === "dismissed") this.seen.set(mark, true);
      if (this.seen.has(mark)) return false;
      const isNews = (time ?? 0) >= staleBefore && !this.muted.has(session.key);
      this.seen.set(mark, !isNews);
      return isNews;
    });
  }

  see(key: string): void {
    for (const mark of this.seen.keys()) if (mark.startsWith(markOf(key, ""))) this.seen.set(mark, true);
    this.opened = [...this.opened.filter((other) => other !== key), key].slice(-OPENED_KEPT);
  }

  /** When the oldest warning that has not been seen was raised. */
  firstUnseen(sessions: Session[]): number {
    return sessions
      .flatMap((session) => warningsOf(session).filter(({ id }) => this.seen.get(markOf(session.key, id)) === false))
      .reduce((first, { time }) => Math.min(first, time ?? first), Infinity);
  }

  mute(key: string, muted: boolean): void {
    if (muted) this.muted.add(key);
    else this.muted.delete(key);
  }

  forget(session: Session): void {
    for (const { id } of session.findings) this.seen.delete(markOf(session.key, id));
    this.muted.delete(session.key);
  }

  /** What has been seen is kept for these sessions alone. The others are history, which is never news. */
  stored(sessions: Session[]): StoredMarks {
    const marks = new Set(sessions.flatMap((session) => warningsOf(session).map(({ id }) => markOf(session.key, id))));
    return {
      seen: [...this.seen].filter(([mark]) => marks.has(mark)),
      muted: [...this.muted].filter((key) => key !== SAMPLE_ID),
    };
  }

  /** A muted rule raises nothing, but a session whose log is gone cannot be judged again and still has its findings. */
  view(session: Session, past: boolean, mutedRules: string[]): SessionView {
    const { key, id, title, hooked, advised, prompts, warnings, unjudged, liveness } = session;
    const sample = key === SAMPLE_ID;
    const muted = this.muted.has(key);
    const live = liveness?.live ?? false;
    const listed = { note: 0, nudge: 0, warning: 0 };
    const fits = ({ level, advice }: Reported): boolean =>
      ++listed[level !== "note" ? "warning" : advice ? "nudge" : "note"] <= FINDINGS_LISTED;
    const isSeen = ({ id, level }: Reported): boolean =>
      muted || past || level === "note" || this.seen.get(markOf(key, id)) !== false;
    const all = session.findings.filter(({ rule }) => !mutedRules.includes(rule)).reverse();
    const findings = all
      .filter((finding) => fits(finding) || (finding.level !== "note" && finding.fate === "standing"))
      .map((finding) => findingView(session, finding, isSeen(finding)));
    const stands = (level: string): boolean =>
      live && !muted && findings.some(({ finding }) => finding.fate === "standing" && finding.level === level);
    return {
      ...{ key, id, title, sample, hooked, advised, muted, live, past, prompts, warnings, unjudged, findings },
      unseen: all.filter((finding) => !isSeen(finding)).length,
      score: session.score_text,
      name: sample ? "Sample" : (this.titles.get(session.client) ?? session.client),
      cwd: sample ? "" : (session.cwd ?? ""),
      level: stands("escalate") ? "escalate" : stands("warn") ? "warn" : "ok",
      opened: this.opened.includes(key),
      calls: session.tool_calls,
      began: session.first_at ?? 0,
      last: { time: liveness?.last_time ?? session.last_at ?? 0, text: liveness?.last_event ?? "its log ended" },
      notices: live ? session.notices : [],
    };
  }
}

export function findingView({ key }: Session, finding: Reported, seen: boolean): FindingView {
  return {
    key: Buffer.from(`${markOf(key, finding.id)}\n${finding.at}`).toString("base64url"),
    session: key,
    finding,
    time: finding.time ?? 0,
    cwd: key === SAMPLE_ID ? "" : (finding.cwd ?? ""),
    seen,
  };
}

/** Live sessions first, the worst of them at the top. */
export function byUrgency(a: SessionView, b: SessionView): number {
  return Number(b.live) - Number(a.live) || rankOf(b.level) - rankOf(a.level) || b.last.time - a.last.time;
}

function warningsOf({ findings }: Session): Reported[] {
  return findings.filter(({ level }) => level !== "note");
}
