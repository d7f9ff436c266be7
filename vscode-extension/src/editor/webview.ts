// An editor tab that holds one of the pages in `webview/`.
import * as vscode from "vscode";

import { type PageName, pageHtml } from "../present/page";

export function openWebview(extension: vscode.Uri, name: PageName, title: string): vscode.WebviewPanel {
  const out = vscode.Uri.joinPath(extension, "out");
  const panel = vscode.window.createWebviewPanel(
    `demur.${name}`,
    title,
    { viewColumn: vscode.ViewColumn.Active, preserveFocus: true },
    { enableScripts: true, enableFindWidget: true, retainContextWhenHidden: true, localResourceRoots: [out] },
  );
  const { webview } = panel;
  const address = (ending: string): string => webview.asWebviewUri(vscode.Uri.joinPath(out, name + ending)).toString();
  panel.iconPath = vscode.Uri.joinPath(extension, "media", "icon.png");
  webview.html = pageHtml(name, webview.cspSource, address(".js"), address(".css"));
  return panel;
}
