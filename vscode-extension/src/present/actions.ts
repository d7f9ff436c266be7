// What can be done with a finding. The timeline's page uses this too.
import type { Reported } from "demur-wasm/web";
import { canBeDismissed } from "../../../web/timeline/kinds.js";

export const FINDING_ACTIONS = [
  { command: "demur.openTimeline", label: "Timeline" },
  { command: "demur.dismiss", label: "Not a problem" },
  { command: "demur.undoDismissal", label: "Undo" },
  { command: "demur.openFile", label: "Open file" },
  { command: "demur.copyPrompt", label: "Copy verify prompt" },
  { command: "demur.muteRule", label: "Mute rule" },
  { command: "demur.muteSession", label: "Mute session" },
] as const;

export type Action = (typeof FINDING_ACTIONS)[number];

/** `hasFiles` says that the paths in its evidence lead somewhere. */
export function actionsFor(finding: Reported, hasFiles: boolean): Action[] {
  const applies: Partial<Record<Action["command"], boolean>> = {
    "demur.dismiss": canBeDismissed(finding),
    "demur.undoDismissal": finding.fate === "dismissed",
    "demur.openFile": hasFiles && finding.evidence.some(({ path }) => path),
  };
  return FINDING_ACTIONS.filter(({ command }) => applies[command] ?? true);
}
