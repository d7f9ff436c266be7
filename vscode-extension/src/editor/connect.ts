// Connect agents and Disconnect agents: choose clients, read the plan, confirm.
import { homedir } from "node:os";

import type { ClientPlan } from "demur-wasm/web";
import * as vscode from "vscode";

import { describePlan } from "../connect/plan";
import type { Action, Program } from "../connect/program";
import { counted, plain } from "../present/text";
import type { StepLeft } from "../view";
import { tell } from "./messages";

const SCHEME = "demur-plan";
const HAS_STEPS = "hasStepsLeft";
/** The person trusts a client's hooks in a terminal, of which the editor hears nothing, so it has to ask. */
const RECHECK_MS = 10_000;
const VERBS = { install: "Connect", uninstall: "Disconnect" };

export class Connector implements vscode.TextDocumentContentProvider, vscode.Disposable {
  /** They stay in the status bar and the sessions view until they are done. */
  stepsLeft: StepLeft[] = [];
  private readonly changed = new vscode.EventEmitter<void>();
  readonly onDidChangeSteps = this.changed.event;
  private recheck: NodeJS.Timeout | undefined;
  private plan = "";
  private plansShown = 0;
  private readonly registration = vscode.workspace.registerTextDocumentContentProvider(SCHEME, this);

  constructor(
    private readonly program: () => Program,
    private readonly output: vscode.LogOutputChannel,
    private readonly memory: vscode.Memento,
    private readonly onDisconnect: (clients: string[]) => Promise<void>,
  ) {
    if (memory.get(HAS_STEPS)) this.checkStepsIn(0);
  }

  provideTextDocumentContent(): string {
    return this.plan;
  }

  dispose(): void {
    this.registration.dispose();
    this.changed.dispose();
    clearTimeout(this.recheck);
  }

  /** A dialog, because a toast shows only the start of its text, and then goes away. */
  async showSteps(): Promise<void> {
    await this.checkSteps();
    for (const { name, text } of this.stepsLeft) {
      await vscode.window.showInformationMessage(`One step is left in ${name}`, { modal: true, detail: plain(text) });
    }
  }

  async run(action: Action): Promise<void> {
    const program = this.program();
    if (!vscode.workspace.isTrusted) {
      return tell("warning", "demur watches in Restricted Mode but installs nothing. Trust this workspace first.");
    }
    if (program.path === undefined) {
      return tell(
        "warning",
        "This package of demur has no native program, which hooks need. Install the package for " +
          `${process.platform}-${process.arch}, or put demur on your PATH. Transcripts are still watched.`,
      );
    }
    const clients = await choose(program, action);
    if (clients.length === 0) return;

    const plans = await program.preview(action, clients);
    const ready = plans.filter(({ error, changes }) => error === null && changes.length > 0);
    if (ready.length === 0) {
      this.report(action, plans);
      return this.showSteps();
    }
    const copyTo = action === "install" && program.needsCopy ? program.stable : undefined;
    if (!(await this.confirm(action, ready, describePlan(plans, copyTo, homedir())))) return;
    const applied = await program.apply(action, clients);
    this.report(action, applied);
    const done = applied.filter(({ error }) => error === null).map(({ client }) => client);
    if (action === "uninstall") await this.onDisconnect(done);
    await (action === "install" ? this.showSteps() : this.checkSteps());
  }

  private async checkSteps(): Promise<void> {
    const program = this.program();
    if (!vscode.workspace.isTrusted || program.path === undefined) return;
    this.stepsLeft = await program.stepsLeft();
    this.changed.fire();
    await this.memory.update(HAS_STEPS, this.stepsLeft.length > 0);
    if (this.stepsLeft.length > 0) this.checkStepsIn(RECHECK_MS);
  }

  private checkStepsIn(delay: number): void {
    clearTimeout(this.recheck);
    this.recheck = setTimeout(() => void this.checkSteps().catch((error: Error) => this.output.error(error)), delay);
  }

  /** A quick pick and not a dialog, so that the plan can be scrolled while the question stands. */
  private async confirm(action: Action, ready: ClientPlan[], plan: string): Promise<boolean> {
    this.plan = plan;
    const path = `/${VERBS[action]} agents.diff`;
    const uri = vscode.Uri.from({ scheme: SCHEME, path, query: String(++this.plansShown) });
    await vscode.window.showTextDocument(uri, { preview: true });
    const yes = {
      label: `$(check) ${VERBS[action]} ${namesOf(ready)}`,
      description: `changes ${counted(ready.flatMap(({ changes }) => changes).length, "file")}`,
    };
    const answer = await vscode.window.showQuickPick([yes, { label: "$(close) Cancel" }], {
      placeHolder: "Make the changes shown?",
      ignoreFocusOut: true,
    });
    const tabs = vscode.window.tabGroups.all.flatMap((group) => group.tabs);
    await vscode.window.tabGroups.close(
      tabs.filter(({ input }) => input instanceof vscode.TabInputText && input.uri.scheme === SCHEME),
    );
    return answer === yes;
  }

  private report(action: Action, plans: ClientPlan[]): void {
    for (const { name, changes, error } of plans) {
      for (const change of changes) this.output.info(`${name}: ${change.action} ${change.path}`);
      if (error !== null) tell("error", `${name} was left as it was: ${error}`);
    }
    const done = plans.filter(({ error }) => error === null);
    if (done.length === 0) return;
    if (action === "uninstall") return tell("info", `Disconnected ${namesOf(done)}.`);
    const steps = done.flatMap(({ next }) => next);
    tell("info", [`Connected ${namesOf(done)}.`, ...steps].join(" "));
    void vscode.commands.executeCommand("setContext", "demur.connected", true);
  }
}

async function choose(program: Program, action: Action): Promise<string[]> {
  const items = (await program.clients())
    .filter(({ installed }) => installed || action === "install")
    .sort((a, b) => Number(b.found) - Number(a.found))
    .map(({ client, name, found, installed }) => ({
      client,
      label: name,
      description: installed ? "connected" : found ? "found" : "not found on this machine",
      picked: installed || found,
    }));
  if (items.length === 0) {
    tell("info", "No agent is connected.");
    return [];
  }
  const picked = await vscode.window.showQuickPick(items, {
    title: `${VERBS[action]} agents`,
    placeHolder: "Choose the clients. You will see what changes before anything does.",
    canPickMany: true,
    // A view that is still opening can take the focus, which would close the list.
    ignoreFocusOut: true,
  });
  return picked?.map(({ client }) => client) ?? [];
}

function namesOf(plans: ClientPlan[]): string {
  return new Intl.ListFormat("en").format(plans.map(({ name }) => name));
}
