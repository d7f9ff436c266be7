// The status bar item, as one function from state to appearance.
import { type FindingView, type Level, type SessionView, type State, type View, rankOf } from "../view";
import { FINDING_ACTIONS } from "./actions";
import { findingHover, link } from "./finding";
import { counted, markdown, mutedRules, reach, tilde, when, whose } from "./text";

interface Appearance {
  text: string;
  level: Level;
  /** Markdown, in which outside text is escaped and only `LINKED_COMMANDS` are linked. */
  tooltip: string;
  /** For a screen reader. */
  label: string;
  command: string;
}

export const LINKED_COMMANDS = [
  ...FINDING_ACTIONS.map(({ command }) => command),
  "demur.showFindings",
  "demur.showHistory",
  "demur.replaySample",
  "demur.connect",
  "demur.unmuteRules",
  "demur.openConfig",
  "demur.openSettings",
  "demur.showOutput",
  "demur.restart",
];

const PROBLEMS_SHOWN = 3;

export function appearance(state: State, now: number, home: string): Appearance {
  if (state.phase === "starting") {
    const label = "demur is starting";
    return { text: "$(eye) demur", level: "ok", tooltip: label, label, command: "demur.showOutput" };
  }
  if (state.phase === "stopped") {
    const links = `${link("Restart", "demur.restart")} · ${link("Output", "demur.showOutput")}`;
    return {
      text: "$(debug-disconnect) demur: stopped",
      level: "ok",
      tooltip: `**demur has stopped:** ${markdown(state.reason)}\n\n${links}`,
      label: "demur has stopped. Click to restart it.",
      command: "demur.restart",
    };
  }

  const { view, steps = [] } = state;
  const lead = leadingFinding(view);
  const level = view.sessions[0]?.level ?? "ok";
  const unseen = unseenCount(view);
  const misconfigured = view.configProblems.length > 0;
  const blind = view.sessions.length === 0 && !view.places.some(({ exists }) => exists);
  const quietIcon = misconfigured ? "gear" : blind ? "eye-closed" : "eye";
  const icon = { ok: quietIcon, warn: "warning", escalate: "error" }[level];
  const several = view.sessions.filter(({ live }) => live).length > 1;
  const named = lead && level !== "ok" && (several || lead.session.sample);
  const details = [
    named && whose(lead.session, view.sessions),
    misconfigured && "config error",
    steps.length > 0 && "one step left",
  ];
  const condition = { ok: blind ? "nothing to watch" : "quiet", warn: "warning", escalate: "escalated" }[level];

  const sections = [
    headline(view, lead?.session),
    lead ? findingHover(lead.view, whose(lead.session, view.sessions), now) : [],
    problems(view, home),
    steps.map(({ name, text }) => `**${markdown(name)} is not advised yet.** ${markdown(text)}`),
    view.mutedRules.length > 0
      ? [`${markdown(mutedRules(view.mutedRules))} · ${link("Unmute", "demur.unmuteRules")}`]
      : [],
    view.sessions.length > 0 ? activity(view, unseen, now) : waiting(view, home),
  ];
  return {
    text: [`$(${icon}) demur${unseen > 0 ? ` ${unseen}` : ""}`, ...details].filter(Boolean).join(" · "),
    level,
    tooltip: sections
      .filter((paragraphs) => paragraphs.length > 0)
      .map((paragraphs) => paragraphs.join("\n\n"))
      .join("\n\n---\n\n"),
    label: [`demur: ${condition}`, unseen > 0 && `${counted(unseen, "warning")} not yet seen`, ...details]
      .filter(Boolean)
      .join(", "),
    command: misconfigured && !lead ? "demur.openConfig" : "demur.showFindings",
  };
}

export function unseenCount(view: View): number {
  return view.sessions.reduce((sum, { unseen }) => sum + unseen, 0);
}

/** What the item is about: the worst standing warning, or else the latest one not yet seen. */
export function leadingFinding(view: View): { view: FindingView; session: SessionView } | undefined {
  const weight = ({ finding }: FindingView): number => (finding.fate === "standing" ? rankOf(finding.level) : 0);
  return view.sessions
    .filter(({ muted, past }) => !muted && !past)
    .flatMap((session) => session.findings.map((view) => ({ view, session })))
    .filter(({ view }) => weight(view) > 0 || !view.seen)
    .sort((a, b) => weight(b.view) - weight(a.view) || b.view.time - a.view.time)[0];
}

/** The score of the session that the item is about, or the workspace's when no agent is at work. */
function headline({ sessions, history }: View, leading: SessionView | undefined): string[] {
  const session = leading ?? sessions.find(({ live }) => live);
  const [first, ...others] = session?.score ?? history.score;
  const scope = session
    ? `That is for one session: ${whose(session, sessions)}.`
    : `That is for ${counted(history.sessions, "session")} in this workspace.`;
  if (first === undefined) return [];
  return [`**${markdown(first)}**  \n${markdown([scope, ...others].join(" "), 600)}`];
}

function problems(view: View, home: string): string[] {
  const tidy = (message: string): string => markdown(message.replaceAll(home, "~"));
  const config = view.configProblems.map(({ message }) => message);
  const notices = view.sessions
    .flatMap((session) => session.notices)
    .filter(({ code }) => code !== "config" || config.length === 0)
    .map(({ message }) => message);
  const open = link("Open", "demur.openConfig");
  const unread = `${counted(view.logProblems, "problem")} while reading logs.`;
  return [
    ...config.slice(0, PROBLEMS_SHOWN).map((message) => `**Config error:** ${tidy(message)} ${open}`),
    ...[...new Set(notices)].slice(0, PROBLEMS_SHOWN).map(tidy),
    ...view.sessions
      .filter(({ live, unjudged }) => live && unjudged)
      .slice(0, PROBLEMS_SHOWN)
      .map((session) => `**${markdown(whose(session, view.sessions))}:** ${markdown(session.unjudged ?? "")}`),
    ...(view.judgeFault ? [`**The judge gave no answer.** ${tidy(view.judgeFault)}`] : []),
    ...view.places.flatMap(({ label, fault }) =>
      fault === undefined ? [] : `Warnings from ${markdown(label)} may be late or missing: ${tidy(fault)}`,
    ),
    ...(view.logProblems > 0 ? [`${unread} ${link("Output", "demur.showOutput")}`] : []),
  ];
}

function activity({ sessions, today }: View, unseen: number, now: number): string[] {
  const live = sessions.filter((session) => session.live);
  const latest = sessions.reduce((a, b) => (b.last.time > a.last.time ? b : a));
  const agents = live.slice(0, 4).map((session) => `${whose(session, sessions)}, ${reach(session)}`);
  if (live.length > agents.length) agents.push(`${live.length - agents.length} more`);
  const totals = [counted(today.sessions, "session"), counted(today.calls, "call"), counted(today.warnings, "warning")];
  const lines = [
    live.length > 0 ? `At work: ${markdown(agents.join(" · "))}` : "No agent is at work.",
    `Last event: ${markdown(`${latest.last.text} at ${when(latest.last.time, now)}`)}`,
    `Today: ${totals.join(", ")}${unseen > 0 ? ` (${unseen} not yet seen)` : ""}`,
  ];
  const unadvised = live.some(({ hooked, sample }) => !hooked && !sample);
  const links = [
    link("Sessions", "demur.showFindings"),
    link("History", "demur.showHistory"),
    unadvised && link("Connect agents", "demur.connect"),
    link("Settings", "demur.openSettings"),
  ];
  return [lines.join("  \n"), links.filter(Boolean).join(" · ")];
}

function waiting(view: View, home: string): string[] {
  const sample = link("Replay the sample", "demur.replaySample");
  const looked = whereItLooked(view, home).map((line) => `- ${markdown(line)}`);
  const links = view.roots.length > 0 ? `${sample} · ${link("Connect agents", "demur.connect")}` : sample;
  return [whyQuiet(view), looked.join("\n"), links].filter(Boolean);
}

function whyQuiet({ roots, places }: View): string {
  if (roots.length === 0)
    return "**Nothing to watch:** no folder is open, and demur follows the agents that work in one.";
  if (places.some(({ exists }) => exists))
    return "**Watching.** No agent has worked in this workspace yet. demur looks in:";
  return "**Nothing to watch yet:** no agent keeps logs on this machine. demur is waiting for:";
}

export function whereItLooked({ places }: View, home: string): string[] {
  return places.map(
    ({ label, folder, exists, note = "not there" }) => `${label}: ${tilde(folder, home)}${exists ? "" : ` (${note})`}`,
  );
}
