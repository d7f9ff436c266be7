// Answers to what the person has just asked for.
import * as vscode from "vscode";

import { LINKED_COMMANDS } from "../present/appearance";
import { plain } from "../present/text";

const SHOW = {
  info: vscode.window.showInformationMessage,
  warning: vscode.window.showWarningMessage,
  error: vscode.window.showErrorMessage,
};

export function tell(level: keyof typeof SHOW, message: string): void {
  // A notification turns `[text](command:…)` into a link, and has no way to escape one.
  void SHOW[level](plain(message, 900).replaceAll("](", "] ("));
}

export function acknowledge(message: string): void {
  vscode.window.setStatusBarMessage(`$(check) ${message}`, 4000);
}

/** Icons and HTML stay off, so that `$(name)` and tags in outside text are only text. */
export function hover(markdown: string): vscode.MarkdownString {
  const text = new vscode.MarkdownString(markdown);
  text.isTrusted = { enabledCommands: LINKED_COMMANDS };
  return text;
}
