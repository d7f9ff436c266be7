// Which session and finding a command is about.
import type { FindingView, SessionView, View } from "../view";
import { leadingFinding } from "./appearance";

/** A link gives a finding's key, a row its session and key, a page its session and an id, and the palette nothing. */
export type Target = string | { session: string; key?: string; finding?: string } | undefined;

export interface Subject {
  session?: SessionView;
  view?: FindingView;
}

/**
 * With no target, what the status bar is about, or else the latest session. Throws if the target names a finding that
 * is gone, so that no command acts on another in its place. `find` also knows the findings that the view leaves out.
 */
export async function subjectOf(
  target: Target,
  shown: View,
  find: (session: string, finding: string) => Promise<FindingView | undefined>,
): Promise<Subject> {
  const { sessions } = shown;
  if (target === undefined) return leadingFinding(shown) ?? { session: sessions[0] };
  const { key, session: id = "", finding } = typeof target === "string" ? { key: target } : target;
  const view =
    finding === undefined
      ? sessions.flatMap(({ findings }) => findings).find((listed) => listed.key === key)
      : await find(id, finding);
  if (!view && (key ?? finding) !== undefined) throw new Error("That finding is no longer there.");
  return { view, session: sessions.find((session) => session.key === (view?.session ?? id)) };
}
