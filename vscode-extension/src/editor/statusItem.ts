import { homedir } from "node:os";

import * as vscode from "vscode";

import { appearance } from "../present/appearance";
import type { State } from "../view";
import { hover } from "./messages";

const BACKGROUNDS = {
  ok: undefined,
  warn: new vscode.ThemeColor("statusBarItem.warningBackground"),
  escalate: new vscode.ThemeColor("statusBarItem.errorBackground"),
};

export class StatusItem implements vscode.Disposable {
  private readonly item = vscode.window.createStatusBarItem("status", vscode.StatusBarAlignment.Left);
  private shown = "";

  constructor() {
    this.item.name = "demur";
    this.update({ phase: "starting" });
    this.item.show();
  }

  update(state: State): void {
    const next = appearance(state, Date.now(), homedir());
    // Any assignment redraws the item, under a hover that someone may be reading.
    if (JSON.stringify(next) === this.shown) return;
    this.shown = JSON.stringify(next);
    this.item.text = next.text;
    this.item.backgroundColor = BACKGROUNDS[next.level];
    this.item.tooltip = hover(next.tooltip);
    this.item.accessibilityInformation = { label: next.label, role: "button" };
    this.item.command = next.command;
  }

  dispose(): void {
    this.item.dispose();
  }
}
