// Starts, restarts and stops the monitor, and holds the latest state for those who draw it.
import { createHash } from "node:crypto";
import { homedir } from "node:os";
import { dirname, join } from "node:path";

import * as vscode from "vscode";

import { Background } from "../background";
import { whereItLooked } from "../present/appearance";
import { plain } from "../present/text";
import type { State, View } from "../view";
import { type Manifest, environment, readSettings } from "./settings";

const RESCAN_AFTER_MS = 60_000;

export class Watcher {
  state: State = { phase: "starting" };
  private readonly changed = new vscode.EventEmitter<State>();
  readonly onDidChange = this.changed.event;
  private background: Background | undefined;
  private restarting: Promise<void> = Promise.resolve();
  private scannedAt = 0;
  private said = new Set<string>();

  constructor(
    private readonly context: vscode.ExtensionContext,
    private readonly output: vscode.LogOutputChannel,
  ) {}

  get view(): View | undefined {
    return this.state.phase === "watching" ? this.state.view : undefined;
  }

  readonly call: Background["call"] = (method, ...args) =>
    this.restarting.then(() => {
      if (!this.background) throw new Error("demur has stopped");
      return this.background.call(method, ...args);
    });

  restart(): void {
    this.restarting = this.restarting
      .then(() => this.stop())
      .then(() => this.start())
      .catch((error: Error) => this.crash(error));
  }

  /** Catches what no watch reports: a folder that was moved away, a long-dormant session resumed. */
  rescan(): void {
    if (performance.now() - this.scannedAt > RESCAN_AFTER_MS) this.scan();
  }

  async stop(): Promise<void> {
    const { background } = this;
    this.background = undefined;
    await background?.stop();
  }

  private start(): void {
    const { context, output } = this;
    const folders = vscode.workspace.workspaceFolders ?? [];
    const roots = folders.filter(({ uri }) => uri.scheme === "file").map(({ uri }) => uri.fsPath);
    const identity = vscode.workspace.workspaceFile?.toString() ?? roots[0] ?? "";
    const name = createHash("sha256").update(identity).digest("hex").slice(0, 16);
    const manifest = context.extension.packageJSON as Manifest;
    const options = {
      roots,
      env: environment(homedir(), manifest),
      home: homedir(),
      editor: context.storageUri && {
        storage: dirname(context.storageUri.fsPath),
        isRemote: vscode.env.remoteName !== undefined,
      },
      storage: join(context.globalStorageUri.fsPath, "workspaces", `${name}.json`),
      sample: context.asAbsolutePath("out/sample.jsonl"),
      settings: readSettings(manifest),
      trusted: vscode.workspace.isTrusted,
    };
    output.info(roots.length > 0 ? `Following the agents that work in ${roots.join(", ")}` : "No folder is open");
    this.said.clear();
    this.background = new Background(context.asAbsolutePath("out/worker.js"), options, {
      onView: (view) => this.show(view),
      onLog: (level, message) => output[level](plain(message, 1000)),
      onCrash: (error) => this.crash(error),
    });
    this.scan();
  }

  private scan(): void {
    this.scannedAt = performance.now();
    this.background?.call("scan").catch((error: Error) => this.output.error(error));
  }

  /** The output channel gets each fact about places and config when it becomes true. */
  private show(view: View): void {
    const places = whereItLooked(view, homedir()).map((line) => `Looking in ${line}`);
    const faults = view.configProblems.map(({ message }) => `Config error: ${plain(message, 1000)}`);
    for (const line of places) if (!this.said.has(line)) this.output.info(line);
    for (const line of faults) if (!this.said.has(line)) this.output.warn(line);
    this.said = new Set([...places, ...faults]);
    this.set({ phase: "watching", view });
  }

  private crash(error: Error): void {
    this.output.error(error);
    this.set({ phase: "stopped", reason: error.message });
  }

  private set(state: State): void {
    this.state = state;
    this.changed.fire(state);
  }
}
