// Wires the parts together. Only this file and `editor/` know the editor's API.
import { homedir } from "node:os";

import * as vscode from "vscode";

import { Program } from "./connect/program";
import { registerCommands } from "./editor/commands";
import { Connector } from "./editor/connect";
import { HistoryPanel } from "./editor/historyPanel";
import { ReadingProgress } from "./editor/progress";
import { SessionsView } from "./editor/sessionsView";
import { type Manifest, environment, readSettings } from "./editor/settings";
import { StatusItem } from "./editor/statusItem";
import { TimelinePanel } from "./editor/timelinePanel";
import { Watcher } from "./editor/watcher";

let running: Watcher | undefined;

export function activate(context: vscode.ExtensionContext): void {
  const manifest = context.extension.packageJSON as Manifest;
  const output = vscode.window.createOutputChannel("demur", { log: true });
  const report = (error: Error): void => output.error(error);
  const program = (): Program => new Program(context.extensionPath, environment(homedir(), manifest), homedir());
  const watcher = (running = new Watcher(context, output));
  const item = new StatusItem();
  const sessions = new SessionsView();
  const timeline = new TimelinePanel(context.extensionUri, watcher, output);
  const history = new HistoryPanel(context, watcher, output);
  const progress = new ReadingProgress();
  const disconnected = (clients: string[]): Promise<void> => watcher.call("disconnected", clients);
  const connector = new Connector(program, output, context.globalState, disconnected);
  const draw = (): void => {
    const { state } = watcher;
    const shown = state.phase === "watching" ? { ...state, steps: connector.stepsLeft } : state;
    item.update(shown);
    sessions.update(shown);
    progress.update(watcher.view?.history.reading);
    timeline.update();
    history.update();
  };

  context.subscriptions.push(
    output,
    item,
    sessions,
    timeline,
    history,
    progress,
    connector,
    ...registerCommands({ context, watcher, timeline, history, connector, program, output }),
    watcher.onDidChange(draw),
    connector.onDidChangeSteps(draw),
    vscode.workspace.onDidChangeWorkspaceFolders(() => watcher.restart()),
    vscode.workspace.onDidGrantWorkspaceTrust(() => watcher.restart()),
    vscode.workspace.onDidChangeConfiguration((change) => {
      if (change.affectsConfiguration("demur.folders")) watcher.restart();
      else if (change.affectsConfiguration("demur")) watcher.call("configure", readSettings(manifest)).catch(report);
    }),
    vscode.window.onDidChangeWindowState(({ focused }) => focused && watcher.rescan()),
  );
  watcher.restart();

  if (vscode.workspace.isTrusted) {
    program()
      .refresh(manifest.version)
      .then((updated) => updated && output.info(`Updated the hooks' program to ${manifest.version}`), report);
  }
}

export async function deactivate(): Promise<void> {
  await running?.stop();
}
