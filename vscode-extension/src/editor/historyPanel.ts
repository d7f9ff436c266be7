// The editor tab that holds the overview of all this workspace's sessions, and the one offer to open it.
import * as vscode from "vscode";

import { type FromHistory, type ToHistory, historyNote, historyOffer } from "../present/page";
import type { Watcher } from "./watcher";
import { openWebview } from "./webview";

/** Each redraw goes through every finding of every session. */
const REDRAW_MS = 3000;
const OFFERED = "historyOffered";

export class HistoryPanel implements vscode.Disposable {
  private panel: vscode.WebviewPanel | undefined;
  private redraw: NodeJS.Timeout | undefined;
  private stale = false;

  constructor(
    private readonly context: vscode.ExtensionContext,
    private readonly watcher: Watcher,
    private readonly output: vscode.LogOutputChannel,
  ) {}

  show(): void {
    if (this.panel) return this.panel.reveal(undefined, true);
    const panel = (this.panel = openWebview(this.context.extensionUri, "history", "History"));
    panel.webview.onDidReceiveMessage((message: FromHistory) => {
      if (message.type === "ready") return this.draw();
      void vscode.commands.executeCommand("demur.openTimeline", { session: message.session, finding: message.finding });
    });
    panel.onDidChangeViewState(() => this.stale && panel.visible && this.draw());
    panel.onDidDispose(() => (this.panel = undefined));
  }

  update(): void {
    this.offer();
    this.stale = true;
    if (this.panel?.visible) this.redraw ??= setTimeout(() => this.draw(), REDRAW_MS);
  }

  dispose(): void {
    clearTimeout(this.redraw);
    this.panel?.dispose();
  }

  /** Only after a workspace's first reading, and only if that found something. */
  private offer(): void {
    const { view } = this.watcher;
    const { workspaceState } = this.context;
    if (!view?.history.isRead || view.roots.length === 0 || workspaceState.get(OFFERED)) return;
    void workspaceState.update(OFFERED, true);
    if (view.history.sessions === 0) return;
    const answer = vscode.window.showInformationMessage(historyOffer(view.history), "Show History");
    void answer.then((accepted) => accepted && this.show());
  }

  private draw(): void {
    clearTimeout(this.redraw);
    [this.redraw, this.stale] = [undefined, false];
    const post = (message: ToHistory): void => void this.panel?.webview.postMessage(message);
    this.watcher.call("history").then(
      (history) => post({ history, note: historyNote(this.watcher.view) }),
      (error: Error) => {
        this.output.error(error);
        post({ history: "", note: `The history could not be read: ${error.message}` });
      },
    );
  }
}
