// The editor tab that holds the timeline. The page inside it is in `webview/`.
import * as vscode from "vscode";

import type { Progress } from "../parts";
import { FINDING_ACTIONS } from "../present/actions";
import { type FromPage, type ToPage, pageHeading } from "../present/page";
import type { SessionView } from "../view";
import type { Watcher } from "./watcher";
import { openWebview } from "./webview";

/** A busy agent must not keep the page redrawing. */
const REDRAW_MS = 200;

export class TimelinePanel implements vscode.Disposable {
  private panel: vscode.WebviewPanel | undefined;
  private session = "";
  private focus: string | undefined;
  private sent: Progress | undefined;
  private ready = false;
  private drawing = false;
  private stale = false;

  constructor(
    private readonly extension: vscode.Uri,
    private readonly watcher: Watcher,
    private readonly output: vscode.LogOutputChannel,
  ) {}

  /** `focus` is the id of a finding to open. */
  show(session: string, focus?: string): void {
    this.session = session;
    this.focus = focus;
    if (this.panel) this.panel.reveal(undefined, true);
    else this.panel = this.create();
    this.update();
  }

  update(): void {
    this.stale = true;
    if (this.drawing || !this.ready || !this.panel?.visible) return;
    this.drawing = true;
    this.stale = false;
    this.draw()
      .catch((error: Error) => {
        this.output.error(error);
        this.empty(`This timeline could not be read: ${error.message}`);
      })
      .finally(() =>
        setTimeout(() => {
          this.drawing = false;
          if (this.stale) this.update();
        }, REDRAW_MS),
      );
  }

  dispose(): void {
    this.panel?.dispose();
  }

  private create(): vscode.WebviewPanel {
    const panel = openWebview(this.extension, "timeline", "Timeline");
    this.ready = false;
    panel.webview.onDidReceiveMessage((message: FromPage) => this.receive(message));
    panel.onDidChangeViewState(() => this.stale && this.update());
    panel.onDidDispose(() => {
      this.panel = undefined;
      this.watcher.call("closeTimeline").catch((error: Error) => this.output.debug(error.message));
    });
    return panel;
  }

  private receive(message: FromPage): void {
    if (message.type === "ready") {
      this.ready = true;
      this.sent = undefined;
      return this.update();
    }
    const { session } = message;
    if (message.type === "explain") {
      const { request, turn } = message;
      return void this.watcher.call("explain", session, turn).then(
        (explanation) => this.post({ type: "explanation", request, explanation }),
        (error: Error) => this.post({ type: "explanation", request, error: error.message }),
      );
    }
    // The page can run no command but these.
    const action = FINDING_ACTIONS.find(({ command }) => command === message.command);
    if (action) void vscode.commands.executeCommand(action.command, { session, finding: message.finding });
  }

  private find(): SessionView | undefined {
    return this.watcher.view?.sessions.find(({ key }) => key === this.session);
  }

  private async draw(): Promise<void> {
    const { panel, session: id } = this;
    for (let more = true; more;) {
      const part = await this.watcher.call("packedTimeline", id, this.sent);
      const session = this.find();
      if (!panel || panel !== this.panel || id !== this.session) return;
      if (!part) return this.empty("This session is no longer followed.");
      // The view that first lists the session is on its way, and will have this drawn again.
      if (!session) return;

      const heading = pageHeading(session, part, this.watcher.view?.mutedRules ?? []);
      panel.title = `Timeline: ${heading.name}`;
      this.post({
        type: "timeline",
        session: id,
        heading,
        part: part.json,
        hasFiles: !session.sample,
        focus: this.focus,
      });
      [this.sent, more] = [part.progress, !part.whole];
    }
    this.focus = undefined;
  }

  private empty(message: string): void {
    this.sent = undefined;
    this.post({ type: "empty", message });
  }

  private post(message: ToPage): void {
    void this.panel?.webview.postMessage(message);
  }
}
