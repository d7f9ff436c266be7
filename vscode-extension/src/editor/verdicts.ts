// "Not a problem", and the offer that follows when one rule has been dismissed often.
import * as vscode from "vscode";

import { ruleTitle } from "../present/text";
import type { FindingView } from "../view";
import { acknowledge } from "./messages";
import type { Watcher } from "./watcher";

const [ACCEPT, DECLINE] = ["Keep It to Nudges", "Don't Ask Again"];

export async function giveVerdict(
  { session, finding }: FindingView,
  dismissed: boolean,
  watcher: Watcher,
  memory: vscode.Memento,
): Promise<void> {
  const often = await watcher.call("giveVerdict", session, finding.id, dismissed);
  acknowledge(dismissed ? "Dismissed. The sessions view can undo it" : "The finding counts again");
  const declined = `declined ${finding.rule}`;
  if (!dismissed || finding.level === "note" || !often.includes(finding.rule) || memory.get(declined)) return;

  const offer =
    `You have dismissed “${ruleTitle(finding.rule)}” three times or more in this project. Keep it to nudges here? ` +
    "A connected agent still hears them, and the status bar stays plain.";
  const answer = await vscode.window.showInformationMessage(offer, ACCEPT, DECLINE);
  if (answer === DECLINE) await memory.update(declined, true);
  if (answer !== ACCEPT) return;
  const settings = vscode.workspace.getConfiguration("demur");
  await settings.update(`rules.${finding.rule}.max_level`, "note", vscode.ConfigurationTarget.Workspace);
  acknowledge("Kept to nudges, in this workspace's settings");
}
