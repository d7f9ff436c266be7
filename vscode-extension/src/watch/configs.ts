// The config for a working folder, as the hook has it: demur's home, the editor's settings, `.demur.json`, muted rules.
import { dirname } from "node:path";

import { type ResolvedConfig, clients, findConfig, rules } from "demur-wasm/web";

import type { ConfigProblem } from "../view";
import { DISK } from "./disk";
import { isInside, statOf, watchPath } from "./files";
import { type Environment, demurHome } from "./home";
import { userFolder } from "./places";
import { type Settings, share } from "./settings";
import type { Workspace } from "./workspace";

const SETTINGS = "the editor's settings";

export class Configs {
  private readonly byFolder = new Map<string | undefined, ResolvedConfig>();
  private readonly faults = new Map<string, ConfigProblem>();
  private readonly watches = new Map<string, () => void>();
  private readonly ruleIds = new Set<string>(rules().map(({ id }) => id));

  constructor(
    private readonly env: Environment,
    private readonly home: string,
    private readonly workspace: Workspace,
    private settings: Settings,
    private readonly onChange: () => void,
  ) {}

  get problems(): ConfigProblem[] {
    for (const root of this.workspace.roots) this.of(root);
    this.of(undefined);
    return [...this.faults.values()];
  }

  /** The setting may still list a rule of another version. */
  get mutedRules(): string[] {
    return this.settings.mutedRules.filter((rule) => this.ruleIds.has(rule));
  }

  /** With no folder, the config that holds wherever no project says otherwise. */
  of(folder: string | undefined): ResolvedConfig {
    const config = this.byFolder.get(folder) ?? this.find(folder);
    this.byFolder.set(folder, config);
    return config;
  }

  useSettings(settings: Settings): void {
    this.settings = settings;
    this.reload();
  }

  /** Lets the hooks in each of the workspace's folders go by the editor's settings. */
  share(): void {
    const settings = { config: this.settings.config, mutedRules: this.mutedRules };
    try {
      share(demurHome(this.env, this.home), this.workspace.folders, settings);
    } catch (error) {
      this.fault(`Connected agents do not get ${SETTINGS}: ${(error as Error).message}`, undefined);
    }
  }

  close(): void {
    for (const stop of this.watches.values()) stop();
  }

  private reload(): void {
    this.byFolder.clear();
    this.faults.clear();
    this.share();
    this.onChange();
  }

  private find(cwd: string | undefined): ResolvedConfig {
    const home = demurHome(this.env, this.home);
    const folders = new Map(clients().map((client) => [client.id, userFolder(client, this.env, this.home)]));
    const { config, notices, files } = findConfig(
      { ...DISK, userFolder: (client) => folders.get(client) },
      {
        home,
        editor: [SETTINGS, { config: this.settings.config, muted_rules: this.mutedRules }],
        cwd,
        // The editor's settings may name a subagent of any of the workspace's folders.
        roots: cwd === undefined ? this.workspace.roots : [],
      },
    );
    for (const { message, source } of notices) this.fault(message, source && source !== SETTINGS ? source : undefined);
    const matters = (path: string) => isInside(home, path) || this.workspace.contains(dirname(path)) || statOf(path);
    for (const path of files.filter(matters)) this.watch(path);
    return config;
  }

  private fault(message: string, path: string | undefined): void {
    this.faults.set(message, { message, path });
  }

  private watch(path: string): void {
    if (this.watches.has(path)) return;
    const onError = (error: unknown): void =>
      this.fault(`${path} is not watched for changes: ${(error as Error).message}`, path);
    this.watches.set(
      path,
      watchPath(path, () => this.reload(), onError),
    );
  }
}
