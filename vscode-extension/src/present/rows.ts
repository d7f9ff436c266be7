// The sessions view's rows, as plain data.
import type { FindingView, SessionView, View } from "../view";
import { findingHover } from "./finding";
import {
  clientName,
  counted,
  fileOf,
  isNudge,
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

export function rowsOf(view: View, showNotes: boolean, now: number, home: string): Row[] {
  const sessions = view.sessions.map((session): Row => {
    const name = clientName(session);
    const warnings = session.findings.filter(({ finding }) => finding.level !== "note");
    const unseen = warnings.filter(({ seen }) => !seen).length;
    const status = session.live ? { ok: "live", warn: "warning", escalate: "escalated" }[session.level] : "idle";
    const facts = (): string[] => [
      `**${markdown(name)}** · ${status} · ${counted(warnings.length, "warning")}`,
      session.title && `“${markdown(session.title)}”`,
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
      : { icon: "circle-outline", colour: "descriptionForeground" };
    return {
      id: `session ${session.key}`,
      label: name,
      description: [
        unseen > 0 && `${unseen} new`,
        session.live ? status : when(session.last.time, now),
        reach(session),
        plain(session.title, 80),
      ]
        .filter(Boolean)
        .join(" · "),
      tooltip: () => facts().filter(Boolean).join("\n\n"),
      time: session.last.time,
      ...(session.muted ? { icon: "bell-slash" } : (LEVELS[session.level] ?? calm)),
      context: session.muted ? "session muted" : "session audible",
      expanded: session.live || session.opened || unseen > 0,
      children: (showNotes ? session.findings : warnings).map((finding) => findingRow(finding, session, name, now)),
      command: "demur.openTimeline",
      session: session.key,
    };
  });
  // With no session the view shows its welcome, which any row would hide. The item's tooltip still names the rules.
  return sessions.length > 0 && view.mutedRules.length > 0 ? [...sessions, mutedRow(view.mutedRules)] : sessions;
}

function mutedRow(rules: string[]): Row {
  return {
    id: "muted rules",
    label: mutedRules(rules),
    description: "click to unmute",
    tooltip: () => "A muted rule raises nothing here, and connected agents are not told of it.",
    time: 0,
    icon: "bell-slash",
    context: "rules",
    expanded: false,
    children: [],
    command: "demur.unmuteRules",
  };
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
  const past = isNudge(finding)
    ? "comment"
    : finding.fate === "checked"
      ? "pass"
      : (LEVELS[finding.level]?.icon ?? "info");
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
    context: `finding${fileOf(view) ? " file" : ""}${session.muted ? " muted" : " audible"}`,
    expanded: false,
    children: [],
    command: "demur.openTimeline",
    session: session.key,
    key,
  };
}
