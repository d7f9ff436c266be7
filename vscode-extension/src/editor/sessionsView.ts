import { homedir } from "node:os";

import * as vscode from "vscode";

import { unseenCount } from "../present/appearance";
import { type Row, rowsOf, stepRows } from "../present/rows";
import { counted } from "../present/text";
import type { State } from "../view";
import { hover } from "./messages";
import { ownSetting } from "./settings";

export class SessionsView implements vscode.TreeDataProvider<Row>, vscode.Disposable {
  private readonly changed = new vscode.EventEmitter<void>();
  readonly onDidChangeTreeData = this.changed.event;
  private readonly tree = vscode.window.createTreeView("demur.sessions", { treeDataProvider: this });
  private state: State = { phase: "starting" };
  private rows: Row[] = [];

  constructor() {
    this.tree.onDidChangeVisibility(() => this.draw());
  }

  update(state: State): void {
    this.state = state;
    const unseen = state.phase === "watching" ? unseenCount(state.view) : 0;
    if (unseen !== (this.tree.badge?.value ?? 0)) {
      this.tree.badge = { value: unseen, tooltip: `${counted(unseen, "warning")} not yet seen` };
    }
    if (this.tree.visible) this.draw();
  }

  getChildren(row?: Row): Row[] {
    return row?.children ?? this.rows;
  }

  getTreeItem(row: Row): vscode.TreeItem {
    const { None, Expanded, Collapsed } = vscode.TreeItemCollapsibleState;
    return {
      // The editor keeps a known row folded as it was, and a first finding should unfold it.
      id: `${row.id} ${row.children.length > 0}`,
      label: row.label,
      description: row.description,
      iconPath: new vscode.ThemeIcon(row.icon, row.colour ? new vscode.ThemeColor(row.colour) : undefined),
      contextValue: row.context,
      collapsibleState: row.children.length === 0 ? None : row.expanded ? Expanded : Collapsed,
      accessibilityInformation: { label: `${row.label}, ${row.description}` },
      command: {
        title: row.label,
        command: row.command,
        arguments: [{ session: row.session, key: row.key }],
      },
    };
  }

  resolveTreeItem(item: vscode.TreeItem, row: Row): vscode.TreeItem {
    return { ...item, tooltip: hover(row.tooltip()) };
  }

  dispose(): void {
    this.tree.dispose();
    this.changed.dispose();
  }

  private draw(): void {
    const { state } = this;
    const rows =
      state.phase === "watching"
        ? [...stepRows(state.steps ?? []), ...rowsOf(state.view, ownSetting("showNotes"), Date.now(), homedir())]
        : [];
    if (JSON.stringify(rows) === JSON.stringify(this.rows)) return;
    this.rows = rows;
    this.changed.fire();
  }
}
