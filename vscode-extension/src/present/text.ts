// Words for the person, and the one place where outside text is made safe to show.
import { basename, isAbsolute, relative, resolve } from "node:path";

import type { Finding } from "demur-wasm/web";

import { isNudge } from "../../../web/timeline/kinds.js";
import type { FindingView, SessionView } from "../view";
import { isInside } from "../watch/files";

type Evidence = Finding["evidence"][number];

/** One line, without control characters or those that reorder text. */
export function plain(text: string, max = 300): string {
  const line = text
    .replace(/\s+/g, " ")
    .replaceAll("\u001b", "␛")
    .replace(/[\p{Cc}\u200e\u200f\u202a-\u202e\u2066-\u2069]/gu, "\ufffd")
    .trim();
  if (line.length <= max) return line;
  const characters = [...line];
  return characters.length > max ? `${characters.slice(0, max - 1).join("")}…` : line;
}

/** Escapes all punctuation, since even a bare address would become a link. */
export function markdown(text: string, max?: number): string {
  return plain(text, max).replace(/[!-/:-@[-`{-~]/g, "\\$&");
}

/** For the status bar's label, where `$(name)` would draw an icon. */
function word(text: string, max: number): string {
  return plain(text.replace(/[^\p{L}\p{N} ._-]/gu, ""), max);
}

export function clientName({ name }: SessionView): string {
  return word(name, 16) || "Agent";
}

/** The client, and as much more as tells this session from the other live ones. */
export function whose(session: SessionView, all: SessionView[]): string {
  const name = clientName(session);
  const twins = all.filter((other) => other.live && other.key !== session.key && other.name === session.name);
  if (twins.length === 0) return name;
  const folder = basename(session.cwd);
  const shared = twins.some((other) => basename(other.cwd) === folder);
  return `${name} (${shared ? word(session.title || session.id, 20) : word(folder, 20)})`;
}

export function reach(session: SessionView): string {
  if (session.muted) return "muted";
  return session.advised ? "advised" : "watched only";
}

export function ruleTitle(rule: string): string {
  const words = plain(rule, 40).replaceAll("-", " ");
  return words.charAt(0).toUpperCase() + words.slice(1);
}

/** What kind of finding it is, and what became of it. The second is worded by the module, as on every other screen. */
export function standing({ finding }: FindingView): string[] {
  if (finding.level !== "note") return [finding.level === "escalate" ? "escalated" : "warning", finding.fate_text];
  const dismissed = finding.fate === "dismissed" ? [finding.fate_text] : undefined;
  return isNudge(finding) ? ["nudge", ...(dismissed ?? [finding.told_text ?? ""])] : ["note", ...(dismissed ?? [])];
}

export function mutedRules(rules: string[]): string {
  return `Muted: ${rules.map(ruleTitle).join(", ")}`;
}

export function counted(count: number, noun: string): string {
  return `${count} ${noun}${count === 1 ? "" : "s"}`;
}

/**
 * A time of day and not an age, so that nothing has to be redrawn as time passes.
 * `Intl` is avoided: it would be most of what a redraw costs the extension host.
 */
export function when(time: number, now: number): string {
  const date = new Date(time);
  const [day, clock] = [date.toDateString(), date.toTimeString().slice(0, 5)];
  return day === new Date(now).toDateString() ? clock : `${day.slice(4, 10)}, ${clock}`;
}

/** Who or what a piece of evidence is from, and what it says. Both are outside text. */
export function quote(evidence: Evidence, cwd: string): { from: string; text: string } {
  if (evidence.kind !== "call") {
    return { from: evidence.kind === "prompt" ? "You" : "Agent", text: `“${evidence.text ?? ""}”` };
  }
  const { path, text, tool } = evidence;
  const short = path && cwd && isAbsolute(path) && isInside(cwd, path) ? relative(cwd, path) : path;
  return { from: tool ?? "Call", text: short ?? text ?? "" };
}

/** The file that a finding is about: the last one that its evidence names. */
export function fileOf({ finding, cwd }: FindingView): string | undefined {
  const path = finding.evidence.findLast((item) => item.path)?.path;
  return path && cwd ? resolve(cwd, path) : undefined;
}

export function tilde(path: string, home: string): string {
  return isInside(home, path) ? `~/${relative(home, path).replaceAll("\\", "/")}` : path;
}
