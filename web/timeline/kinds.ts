// What sort of finding one is. It needs no DOM, so workers and the extension use it too.
import type { Finding, Reported, Rule } from "demur-wasm/web";

/** A note that the agent hears of, and the person only on request. */
export const isNudge = ({ level, advice }: Finding): boolean => level === "note" && Boolean(advice);

/** Above a note, and not dismissed. */
export const isWarning = ({ level, fate }: Reported): boolean => level !== "note" && fate !== "dismissed";

/** The rule of each warning that a person dismissed. */
export function dismissedRules(findings: Reported[]): Rule[] {
  return findings
    .filter(({ level, fate, verdict }) => level !== "note" && fate === "dismissed" && verdict?.by === "person")
    .map(({ rule }) => rule);
}

/** A plain note has nothing to dismiss, since nobody is told of it. */
export const canBeDismissed = (finding: Reported): boolean =>
  isWarning(finding) || (isNudge(finding) && finding.fate !== "dismissed");
