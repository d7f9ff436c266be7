// What the person is shown of the sessions at one moment: plain data that crosses threads.
import type { Notice, Reported, Session } from "demur-wasm/web";

export type Level = Session["level"];

export interface FindingView {
  /** Names the finding in a command link, so it is made of harmless characters only. */
  key: string;
  /** Its session's key. */
  session: string;
  finding: Reported;
  time: number;
  /** Empty for the sample, whose files are made up. */
  cwd: string;
  seen: boolean;
}

export interface SessionView {
  key: string;
  id: string;
  /** Its client's name. It may be outside text. */
  name: string;
  cwd: string;
  title: string;
  sample: boolean;
  hooked: boolean;
  advised: boolean;
  muted: boolean;
  live: boolean;
  /** It is history: it ended before today, and has no warning that waits to be seen. */
  past: boolean;
  /** The person has opened it in this window. */
  opened: boolean;
  level: Level;
  prompts: number;
  calls: number;
  warnings: number;
  /** How many warnings wait to be seen. */
  unseen: number;
  /** Its score in sentences, the headline first. */
  score: string[];
  /** Why some or all of it is not judged. */
  unjudged: string | null;
  began: number;
  last: { time: number; text: string };
  /** The latest, newest first, without those of muted rules. A past session has them only once it has been opened. */
  findings: FindingView[];
  notices: Notice[];
}

export interface PlaceView {
  label: string;
  folder: string;
  exists: boolean;
  /** Where the logs are, if they are not there. */
  note?: string;
  fault?: string;
}

export interface ConfigProblem {
  message: string;
  /** The file to mend; absent for the editor's settings. */
  path?: string;
}

/** How many logs have been read, of those that have to be. */
export interface Reading {
  done: number;
  total: number;
}

export interface HistoryView {
  /** Every session of the workspace, today's too. */
  sessions: number;
  /** Their score in sentences, the headline first. */
  score: string[];
  /** How many past sessions the view leaves out. */
  unlisted: number;
  reading?: Reading;
  /** It has been read to its end at least once since this window opened. */
  isRead: boolean;
}

export interface View {
  /** Live ones first, the worst of them at the top. */
  sessions: SessionView[];
  today: { sessions: number; calls: number; warnings: number };
  history: HistoryView;
  mutedRules: string[];
  roots: string[];
  places: PlaceView[];
  configProblems: ConfigProblem[];
  /** How many lines or logs could not be read. */
  logProblems: number;
  /** Why the judge gave no answer to its last question. */
  judgeFault?: string;
}

/** What the person must still do in a client before it runs its hooks. */
export interface StepLeft {
  name: string;
  text: string;
}

export type State =
  { phase: "starting" } | { phase: "stopped"; reason: string } | { phase: "watching"; view: View; steps?: StepLeft[] };

const RANK: Record<string, number> = { warn: 1, escalate: 2 };

export function rankOf(level: string): number {
  return RANK[level] ?? 0;
}
