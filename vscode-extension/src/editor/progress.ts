// Shows in the status bar how far the history has been read.
import * as vscode from "vscode";

import type { Reading } from "../view";

export class ReadingProgress implements vscode.Disposable {
  private shown: { bar: vscode.Progress<{ message: string }>; end: () => void } | undefined;

  update(reading: Reading | undefined): void {
    if (!reading) return this.dispose();
    if (!this.shown) {
      const options = { location: vscode.ProgressLocation.Window, title: "demur is reading the history" };
      void vscode.window.withProgress(options, (bar) => new Promise<void>((end) => (this.shown = { bar, end })));
    }
    this.shown?.bar.report({ message: `${reading.done} of ${reading.total} logs` });
  }

  dispose(): void {
    this.shown?.end();
    this.shown = undefined;
  }
}
