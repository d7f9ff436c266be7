// The sessions view's rows, as plain data.
import { isNudge, isWarning } from "../../../web/timeline/kinds.js";
import type { FindingView, HistoryView, SessionView, StepLeft, View } from "../view";
import { actionsFor } from "./actions";
import { findingHover } from "./finding";
import {
  clientName,
  counted,
  markdown,
  mutedRules,
  plain,
  quote,
  reach,
  ruleTitle,
  standing,
  tilde,
  when,
} from "./text";

export interface Row {
  id: string;
  label: string;
  description: string;
  /** Markdown, with outside text escaped. Few rows are ever hovered over, so it is made on demand. */
  tooltip(): string;
  /** When what the tooltip says last changed. */
  time: number;
  icon: string;
  /** A theme colour's name. */
  colour?: string;
  /** Words that the manifest's menus test. */
  context: string;
  expanded: boolean;
  children: Row[];
  /** What a click runs. */
  command: string;
  /** What the row's commands act on. */
  session?: string;
  key?: string;
}

const LEVELS: Record<string, { icon: string; colour: string } | undefined> = {
  warn: { icon: "warning", colour: "problemsWarningIcon.foreground" },
  escalate: { icon: "error", colour: "problemsErrorIcon.foreground" },
};

/** A narrow side bar shows about this many characters of a label. */
const LABEL_SEEN = 14;
/** A longer label would leave no room for the description. */
const LABEL_MAX = 36;

export function rowsOf(view: View, showNotes: boolean, now: number, home: string): Row[] {
  const labels = labelsOf(view.sessions, now);
  const rows = (past: boolean): Row[] =>
    view.sessions
      .filter((session) => session.past === past)
      .map((session) => sessionRow(session, labels.get(session) ?? "", showNotes, now, home));
  const [recent, past] = [rows(false), rows(true)];
  const all = past.length > 0 || view.history.reading ? [...recent, historyRow(view.history, past)] : recent;
  // With no session the view shows its welcome, which any row would hide. The item's tooltip still names the rules.
  return all.length > 0 && view.mutedRules.length > 0 ? [...all, mutedRow(view.mutedRules)] : all;
}

export function stepRows(steps: StepLeft[]): Row[] {
  return steps.map(({ name, text }) => ({
    ...actionRow(`step ${name}`, `One step is left in ${plain(name)}`, plain(text), "demur.showSteps"),
    tooltip: () => markdown(text),
    icon: "shield",
    colour: "problemsInfoIcon.foreground",
  }));
}

/** Each session's first prompt. Where two begin alike, their times go first, or else the ends of their ids. */
function labelsOf(sessions: SessionView[], now: number): Map<SessionView, string> {
  const labels = new Map(sessions.map((it) => [it, plain(it.title, LABEL_MAX) || clientName(it)]));
  const titles = new Map(labels);
  for (const mark of [({ began }: SessionView) => when(began, now), ({ id }: SessionView) => plain(id.slice(-4))]) {
    const uses = new Map<string, number>();
    const start = (label: string): string => label.slice(0, LABEL_SEEN);
    for (const label of labels.values()) uses.set(start(label), (uses.get(start(label)) ?? 0) + 1);
    for (const [session, label] of labels) {
      if (uses.get(start(label)) !== 1) labels.set(session, `${mark(session)} · ${titles.get(session)}`);
    }
  }
  return labels;
}

function sessionRow(session: SessionView, label: string, showNotes: boolean, now: number, home: string): Row {
  const name = clientName(session);
  const { unseen, unjudged } = session;
  // A dismissed nudge stays too, since it may have been a warning until then and its row has the way back.
  const listed = session.findings.filter(
    ({ finding }) => showNotes || finding.level !== "note" || finding.verdict?.by === "person",
  );
  const children = listed.map((finding) => findingRow(finding, session, name, now));
  const shown = listed.filter(({ finding }) => isWarning(finding)).length;
  if (shown > 0 && shown < session.warnings) {
    const earlier = counted(session.warnings - shown, "earlier warning");
    const row = actionRow(`earlier ${session.key}`, earlier, "in the timeline", "demur.openTimeline");
    children.push({ ...row, icon: "ellipsis", session: session.key });
  }
  const status = session.live ? { ok: "live", warn: "warning", escalate: "escalated" }[session.level] : "idle";
  const facts = (): string[] => [
    `**${markdown(name)}** · ${status} · ${counted(session.warnings, "warning")}`,
    session.title && `“${markdown(session.title)}”`,
    markdown(session.score.join(" "), 600),
    markdown(unjudged ?? ""),
    explainReach(session),
    [
      `Last event: ${markdown(`${session.last.text} at ${when(session.last.time, now)}`)}`,
      session.cwd && `Folder: ${markdown(tilde(session.cwd, home))}`,
      `Session: ${markdown(session.id, 80)}`,
    ]
      .filter(Boolean)
      .join("  \n"),
  ];
  const calm = session.live
    ? { icon: "circle-filled", colour: "testing.iconPassed" }
    : { icon: session.past && session.warnings > 0 ? "warning" : "circle-outline", colour: "descriptionForeground" };
  const time = when(session.last.time, now);
  const judged = unjudged && (session.score.length > 0 ? "partly judged" : "not judged");
  const details = session.past
    ? [
        !label.startsWith(when(session.began, now)) && time,
        judged,
        session.warnings > 0 && counted(session.warnings, "warning"),
        name,
      ]
    : [unseen > 0 && `${unseen} new`, judged, name, session.live ? status : time, reach(session)];
  return {
    id: `session ${session.key}`,
    label,
    description: details.filter(Boolean).join(" · "),
    tooltip: () => facts().filter(Boolean).join("\n\n"),
    time: session.last.time,
    ...(session.muted ? { icon: "bell-slash" } : (LEVELS[session.level] ?? calm)),
    context: session.muted ? "session muted" : "session audible",
    expanded: session.live || session.opened || unseen > 0,
    children,
    command: "demur.openTimeline",
    session: session.key,
  };
}

function historyRow({ sessions, unlisted, reading }: HistoryView, past: Row[]): Row {
  const description = reading ? `reading, ${reading.done} of ${reading.total} logs` : counted(sessions, "session");
  const more = { ...actionRow("more", "Show more", `${unlisted} older`, "demur.listMore"), icon: "ellipsis" };
  return {
    ...actionRow("history", "History", description, "demur.showHistory"),
    tooltip: () => "The score of this workspace's sessions, its trend, and the clearest findings.",
    icon: "graph",
    expanded: true,
    children: unlisted > 0 ? [...past, more] : past,
  };
}

function mutedRow(rules: string[]): Row {
  return {
    ...actionRow("muted rules", mutedRules(rules), "click to unmute", "demur.unmuteRules"),
    tooltip: () => "A muted rule raises nothing here, and connected agents are not told of it.",
    icon: "bell-slash",
  };
}

/** A row that stands for no session or finding. */
function actionRow(id: string, label: string, description: string, command: string): Row {
  const tooltip = (): string => markdown(label);
  return { id, label, description, command, tooltip, time: 0, icon: "", context: "", expanded: false, children: [] };
}

function explainReach(session: SessionView): string {
  if (session.muted) return "Muted: its warnings do not reach the status bar.";
  if (session.advised) return "Advised: demur's hooks tell this agent what they find.";
  if (session.hooked) return "Watched only: its hooks have been removed, or their advice is switched off.";
  return "Watched only: demur reads this agent's transcript, and the agent is told nothing.";
}

function findingRow(view: FindingView, session: SessionView, owner: string, now: number): Row {
  const { finding, key } = view;
  const call = finding.evidence.findLast(({ path }) => path);
  const live = finding.fate === "standing" ? LEVELS[finding.level] : undefined;
  const dismissed = finding.fate === "dismissed";
  const kind = isNudge(finding) ? "comment" : finding.fate === "checked" ? "pass" : LEVELS[finding.level]?.icon;
  const past = dismissed ? "circle-slash" : (kind ?? "info");
  const actions = actionsFor(finding, view.cwd !== "").map(({ command }) => command.replace("demur.", ""));
  return {
    id: `finding ${key}`,
    label: `${ruleTitle(finding.rule)}${finding.level === "escalate" ? ", escalated" : ""}`,
    description: [
      !view.seen && "new",
      // A warning's icon and label already say what kind it is.
      ...standing(view).slice(finding.level === "note" ? 0 : 1),
      call && plain(quote(call, view.cwd).text, 80),
      when(view.time, now),
    ]
      .filter(Boolean)
      .join(" · "),
    tooltip: () => findingHover(view, owner, now).join("\n\n"),
    time: view.time,
    ...(live ?? { icon: past, colour: "descriptionForeground" }),
    context: ["finding", ...actions, session.muted ? "muted" : "audible"].join(" "),
    expanded: false,
    children: [],
    command: "demur.openTimeline",
    session: session.key,
    key,
  };
}
