// What each command does.
import { join } from "node:path";

import * as vscode from "vscode";

import type { Program } from "../connect/program";
import { verifyPrompt } from "../present/finding";
import { type Subject, type Target, subjectOf } from "../present/target";
import { fileOf } from "../present/text";
import type { FindingView, SessionView } from "../view";
import { statOf } from "../watch/files";
import type { Connector } from "./connect";
import type { HistoryPanel } from "./historyPanel";
import { acknowledge, tell } from "./messages";
import { type Manifest, ownSetting, readSettings, setMutedRules } from "./settings";
import type { TimelinePanel } from "./timelinePanel";
import { giveVerdict } from "./verdicts";
import type { Watcher } from "./watcher";

type Command = (target: Target) => unknown;

interface Services {
  context: vscode.ExtensionContext;
  watcher: Watcher;
  timeline: TimelinePanel;
  history: HistoryPanel;
  connector: Connector;
  program: () => Program;
  output: vscode.LogOutputChannel;
}

export function registerCommands(services: Services): vscode.Disposable[] {
  return Object.entries(commands(services)).map(([name, command]) =>
    vscode.commands.registerCommand(`demur.${name}`, async (target: Target) => {
      try {
        await command(target);
      } catch (error) {
        services.output.error(error as Error);
        tell("error", (error as Error).message);
      }
    }),
  );
}

function commands({
  context,
  watcher,
  timeline,
  history,
  connector,
  program,
  output,
}: Services): Record<string, Command> {
  const { executeCommand } = vscode.commands;
  const { extension, workspaceState } = context;

  async function resolve(target: Target): Promise<Subject> {
    return watcher.view ? subjectOf(target, watcher.view, (...ids) => watcher.call("finding", ...ids)) : {};
  }

  function onSession(act: (session: SessionView, view?: FindingView) => unknown): Command {
    return async (target) => {
      const { session, view } = await resolve(target);
      return session ? act(session, view) : tell("info", "No agent has worked in this workspace.");
    };
  }

  function onFinding(act: (view: FindingView, session: SessionView) => unknown): Command {
    return onSession((session, view = session.findings[0]) =>
      view ? act(view, session) : tell("info", "This session has no findings."),
    );
  }

  /** A verdict is kept, so it is never given to a finding that was only guessed at. */
  function onVerdict(dismissed: boolean): Command {
    return async (target) => {
      const { view } = await resolve(target);
      if (!view) return tell("info", "No warning is on show. Choose one in the sessions view.");
      return giveVerdict(view, dismissed, watcher, workspaceState);
    };
  }

  function openTimeline(session: string, finding?: string): Promise<void> {
    timeline.show(session, finding);
    return watcher.call("markSeen", session);
  }

  /** The agent's advice is silenced too, if the workspace is trusted and has the program to do it. */
  async function mute(session: SessionView, muted: boolean): Promise<void> {
    await watcher.call("muteSession", session.key, muted);
    const reachesAgent = session.hooked && vscode.workspace.isTrusted && program().path !== undefined;
    if (reachesAgent) await program().mute(session.id, muted);
    acknowledge(`Session ${muted ? "muted" : "unmuted"}${reachesAgent ? ", for its agent too" : ""}`);
  }

  return {
    async showFindings() {
      const { session, view } = await resolve(undefined);
      const opened = session?.past ? history.show() : session && openTimeline(session.key, view?.finding.id);
      await Promise.all([executeCommand("demur.sessions.focus"), opened]);
    },
    showHistory: () => history.show(),
    openTimeline(target) {
      // The history names sessions that are not listed until they have been opened.
      if (typeof target === "object" && target.key === undefined) return openTimeline(target.session, target.finding);
      return onSession((session, view) => openTimeline(session.key, view?.finding.id))(target);
    },
    dismiss: onVerdict(true),
    undoDismissal: onVerdict(false),
    openFile: onFinding((view, session) => {
      const path = fileOf(view);
      if (path === undefined) return tell("info", "This finding names no file.");
      // Touching a network path from a log would make Windows sign in to its host.
      const remote = path.startsWith("\\\\") && !session.cwd.startsWith("\\\\");
      if (remote || !statOf(path)?.isFile()) return tell("warning", `There is no file ${path} on this machine.`);
      return executeCommand("vscode.open", vscode.Uri.file(path));
    }),
    copyPrompt: onFinding(async (view) => {
      await vscode.env.clipboard.writeText(verifyPrompt(view));
      acknowledge("Copied: paste it to the agent");
    }),
    muteRule: onFinding(async ({ finding }) => {
      await setMutedRules([...new Set([...ownSetting("mutedRules"), finding.rule])]);
      acknowledge("Rule muted, for connected agents too");
    }),
    async unmuteRules() {
      const muted = ownSetting("mutedRules");
      if (muted.length === 0) return tell("info", "No rule is muted.");
      // A click on the row that runs this can give the focus back to its view.
      const options = { title: "Unmute rules", canPickMany: true, ignoreFocusOut: true } as const;
      const chosen = await vscode.window.showQuickPick(muted, options);
      if (chosen) await setMutedRules(muted.filter((rule) => !chosen.includes(rule)));
    },
    muteSession: onSession((session) => mute(session, true)),
    async unmuteSession(target) {
      const session = target ? (await resolve(target)).session : watcher.view?.sessions.find(({ muted }) => muted);
      return session ? mute(session, false) : tell("info", "No session is muted.");
    },
    showNotes: () => vscode.workspace.getConfiguration("demur").update("showNotes", true, true),
    hideNotes: () => vscode.workspace.getConfiguration("demur").update("showNotes", undefined, true),
    replaySample: async () => timeline.show(await watcher.call("playSample")),
    connect: () => connector.run("install"),
    disconnect: () => connector.run("uninstall"),
    showSteps: () => connector.showSteps(),
    listMore: () => watcher.call("listMore"),
    openConfig() {
      const problem = watcher.view?.configProblems[0];
      if (problem?.path) return executeCommand("vscode.open", vscode.Uri.file(problem.path));
      const root = watcher.view?.roots[0];
      if (problem || root === undefined) return executeCommand("demur.openSettings");
      return openProjectConfig(join(root, ".demur.json"), extension.packageJSON as Manifest);
    },
    openSettings: () => executeCommand("workbench.action.openSettings", `@ext:${extension.id}`),
    showOutput: () => output.show(),
    restart: () => watcher.restart(),
  };
}

/** A new file starts from the editor's settings, and is on disk only once the person saves it. */
async function openProjectConfig(path: string, manifest: Manifest): Promise<void> {
  const exists = statOf(path) !== undefined;
  const editor = await vscode.window.showTextDocument(
    vscode.Uri.file(path).with({ scheme: exists ? "file" : "untitled" }),
  );
  if (exists || editor.document.getText() !== "") return;
  const text = `${JSON.stringify({ version: 1, ...readSettings(manifest).config }, null, 2)}\n`;
  await editor.edit((edit) => edit.insert(new vscode.Position(0, 0), text));
}
