// The native `demur` program, which installs the hooks and is what they run.
import { execFile } from "node:child_process";
import { chmod, copyFile, mkdir, rename, rm } from "node:fs/promises";
import { delimiter, dirname, isAbsolute, join } from "node:path";

import type { ClientPlan, ClientStatus } from "demur-wasm/web";

import { tilde } from "../present/text";
import type { StepLeft } from "../view";
import { statOf } from "../watch/files";
import { type Environment, demurHome } from "../watch/home";

const NAME = process.platform === "win32" ? "demur.exe" : "demur";
const TIMEOUT_MS = 30_000;

export type Action = "install" | "uninstall";

export class Program {
  private readonly bundled: string;
  /** Hooks name this copy, since the extension's folder changes with every update. */
  readonly stable: string;

  constructor(
    extensionFolder: string,
    private readonly env: Environment,
    private readonly home: string,
  ) {
    this.bundled = join(extensionFolder, "bin", NAME);
    this.stable = join(demurHome(env, home), "bin", NAME);
  }

  /** Undefined in the platform-neutral package on a machine that has no `demur`. */
  get path(): string | undefined {
    const onPath = (this.env.PATH ?? this.env.Path ?? "")
      .split(delimiter)
      .filter((folder) => isAbsolute(folder))
      .map((folder) => join(folder, NAME));
    return [this.stable, this.bundled, ...onPath].find((path) => statOf(path)?.isFile());
  }

  async clients(): Promise<ClientStatus[]> {
    return this.report<ClientStatus>(["doctor"]);
  }

  async stepsLeft(): Promise<StepLeft[]> {
    const waiting = (await this.clients()).filter(({ installed, trust }) => installed && trust === "untrusted");
    return waiting.map(({ name, problems }) => {
      const actions = problems.filter(({ level }) => level === "action");
      return { name, text: actions.map(({ message, remedy }) => `${message} ${remedy}`).join(" ") };
    });
  }

  /** What `apply` would do. It writes nothing, not even the stable copy. */
  async preview(action: Action, clients: string[]): Promise<ClientPlan[]> {
    const plans = await this.report<ClientPlan>([action, ...clients, "--dry-run"]);
    for (const change of plans.flatMap(({ changes }) => changes)) {
      change.diff = change.diff.replaceAll(this.bundled, () => this.stable);
    }
    return plans;
  }

  /** Whether installing would first copy the program to its stable place. */
  get needsCopy(): boolean {
    return this.path === this.bundled;
  }

  async apply(action: Action, clients: string[]): Promise<ClientPlan[]> {
    if (action === "install" && this.needsCopy) await this.copy();
    const plans = await this.report<ClientPlan>([action, ...clients]);
    // The stable copy is on nobody's PATH.
    const command = this.path === this.stable ? tilde(this.stable, this.home) : "demur";
    for (const plan of plans) plan.next = plan.next.map((step) => step.replaceAll("`demur ", () => `\`${command} `));
    const unused = action === "uninstall" && !(await this.clients()).some(({ installed }) => installed);
    if (unused && statOf(this.bundled)) await rm(this.stable, { force: true });
    return plans;
  }

  async mute(session: string, muted: boolean): Promise<void> {
    const { failure } = await this.run(this.path, ["mute", `--session=${session}`, ...(muted ? [] : ["--off"])]);
    if (failure) throw new Error(failure);
  }

  /** Brings the stable copy up to this extension's version; never down, as two editors may share it. */
  async refresh(version: string): Promise<boolean> {
    if (!statOf(this.stable) || !statOf(this.bundled)) return false;
    const { output } = await this.run(this.stable, ["--version"]);
    const installed = /\d+\.\d+\.\d+/.exec(output)?.[0] ?? "0";
    if (installed.localeCompare(version, "en", { numeric: true }) >= 0) return false;
    await this.copy();
    return true;
  }

  /** By rename, so that a hook firing just now runs a whole program. */
  private async copy(): Promise<void> {
    const draft = `${this.stable}.${process.pid}.tmp`;
    await mkdir(dirname(this.stable), { recursive: true, mode: 0o700 });
    try {
      await copyFile(this.bundled, draft);
      await chmod(draft, 0o755);
      await rename(draft, this.stable);
    } finally {
      await rm(draft, { force: true });
    }
  }

  /** The program fails when one client is at fault, and still reports on them all. */
  private async report<Client>(args: string[]): Promise<Client[]> {
    const { output, failure } = await this.run(this.path, [...args, "--format", "json"]);
    try {
      return (JSON.parse(output) as { clients: Client[] }).clients;
    } catch {
      throw new Error(`demur ${args.join(" ")} failed: ${failure ?? "it printed no report"}`);
    }
  }

  private async run(path: string | undefined, args: string[]): Promise<{ output: string; failure?: string }> {
    if (path === undefined) throw new Error("the demur program is not installed");
    // A package that was zipped on Windows has lost its permission bits.
    if (path === this.bundled && !((statOf(path)?.mode ?? 0) & 0o100)) await chmod(path, 0o755);
    const options = { env: this.env, cwd: this.home, timeout: TIMEOUT_MS, windowsHide: true };
    return new Promise((resolve) => {
      const child = execFile(path, args, options, (error, output, stderr) =>
        resolve({ output, failure: error ? stderr.trim() || error.message : undefined }),
      );
      child.stdin?.end();
    });
  }
}
