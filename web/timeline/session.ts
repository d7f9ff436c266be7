// What the view reads off a list of steps. Nothing here judges: every number comes from an outcome.

import type { Event, Finding, Outcome, ResolvedConfig } from "demur-wasm";

export type Limits = Pick<ResolvedConfig, "idle_seconds" | "rules">;

export interface Step {
  event: Event;
  outcome: Outcome;
  /** What a hook really sent to the agent at this step. */
  delivered?: string | null;
  /** False while advice was muted. */
  advised?: boolean | null;
  /** How many steps the list leaves out just before this one. */
  omitted?: number;
}

export interface Counter {
  label: string;
  meaning: string;
  warn: number;
  escalate: number | null;
  unit: string;
  /** Null while the rule is not judged. */
  read: (status: Outcome["status"]) => number | null;
}

export interface Session {
  steps: Step[];
  /** The same agent's step before each, or -1 at its start and after an idle gap. */
  previous: number[];
  /** Milliseconds of idleness before a step. */
  gaps: Map<number, number>;
  findings: { finding: Finding; index: number }[];
  /** The step of each finding above a note. */
  warnings: Map<string, number>;
  /** For each finding that has ended, whether a check ended it. */
  checked: Map<string, boolean>;
  /** Whether the steps say what was delivered. */
  recorded: boolean;
  calls: number;
}

export function readSession(steps: Step[], idleSeconds: number): Session {
  const session: Session = {
    steps,
    previous: [],
    gaps: new Map(),
    findings: [],
    warnings: new Map(),
    checked: new Map(),
    recorded: false,
    calls: 0,
  };
  const latest: Map<string, number> = new Map();
  let clock = NaN;
  steps.forEach((step, index) => {
    const { event, outcome } = step;
    const at = timeOf(event);
    if (step.omitted) latest.clear();
    else if (at - clock > idleSeconds * 1000) {
      session.gaps.set(index, at - clock);
      latest.clear();
    }
    if (!Number.isNaN(at)) clock = at;
    session.previous.push(latest.get(event.agent ?? "") ?? -1);
    latest.set(event.agent ?? "", index);
    if (event.type === "tool" && !outcome.repeat) session.calls += 1;
    if (step.delivered) session.recorded = true;
    for (const finding of outcome.findings) {
      session.findings.push({ finding, index });
      if (finding.level !== "note") session.warnings.set(finding.id, index);
    }
    for (const { id, checked } of outcome.resolved) session.checked.set(id, checked);
  });
  return session;
}

/** Epoch milliseconds, or NaN for an event with no time. */
export function timeOf({ at }: Event) {
  if (typeof at === "number") return at >= 1e9 && at <= 1e11 ? at * 1000 : at;
  return Date.parse(at ?? "");
}

/** The counters that are switched on, with their thresholds. */
export function countersOf(config: Limits): Counter[] {
  const counters: Counter[] = [];
  const { "quick-edit-streak": streak, "compliance-run": run, "modification-ratio": ratio } = config.rules;
  if (streak.enabled) {
    counters.push({
      label: "Quick edits",
      meaning: "Edits made straight after a read, since the last search or run",
      warn: streak.warn,
      escalate: streak.escalate,
      unit: "",
      read: (status) => status.quick_edit_streak,
    });
  }
  if (run.enabled) {
    counters.push({
      label: "Unchecked edits",
      meaning: "Edits since the last search or run",
      warn: run.warn,
      escalate: run.escalate,
      unit: "",
      read: (status) => status.compliance_run,
    });
  }
  if (ratio.enabled) {
    const from = ratio.min_calls;
    counters.push({
      label: "Share of edits",
      meaning: `Edits among all calls, from call ${from} on`,
      warn: Math.round(ratio.above * 100),
      escalate: null,
      unit: "%",
      read: ({ calls, modifications }) => (calls < from ? null : Math.round((100 * modifications) / calls)),
    });
  }
  return counters;
}

/** The input keys that best say what a call was about, in order. */
const SUBJECT_KEYS =
  "command cmd pattern query url file_path filePath notebook_path path subagent_type agent_type".split(" ");
const PATCHED_FILE = /^\*\*\* (?:Add|Update|Delete) File: (.+)$/gm;

/** What a call was aimed at: its command, pattern or files. */
export function subjectOf(input: unknown, cwd: string) {
  const fields = typeof input === "object" && input && !Array.isArray(input) ? input : { command: input };
  const texts = new Map(Object.entries(fields).map(([key, value]) => [key, wordsOf(value)]));
  const subject = [...SUBJECT_KEYS.map((key) => texts.get(key)), ...texts.values()].find(Boolean) ?? "";
  const patched = Array.from(subject.matchAll(PATCHED_FILE), (match) => match[1] ?? "");
  return (patched.length > 0 ? patched : [subject]).map((path) => relativeTo(cwd, path)).join(", ");
}

function wordsOf(value: unknown) {
  return [value]
    .flat()
    .filter((word) => typeof word === "string")
    .join(" ");
}

function relativeTo(cwd: string, path: string) {
  const inside = cwd && path.startsWith(cwd) && /[\\/]/.test(path.charAt(cwd.length));
  return inside ? path.slice(cwd.length + 1) : path;
}
