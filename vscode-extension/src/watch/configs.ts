// The config for a working folder, as the hook has it: demur's home, the editor's settings, `.demur.json`, muted rules.
import { readFileSync, realpathSync } from "node:fs";
import { dirname, join } from "node:path";

import { type ConfigLayer, type ResolvedConfig, fileText, resolveConfig, rules } from "demur-wasm/web";

import type { ConfigProblem } from "../view";
import { statOf, watchPath } from "./files";
import { type Environment, demurHome } from "./home";
import { type Settings, share } from "./shared";
import { definedSubagents } from "./subagents";
import { type Workspace, isInside } from "./workspace";

const PROJECT_FILE = ".demur.json";
const MAX_BYTES = 1024 * 1024;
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
    let config = this.byFolder.get(folder);
    if (!config) {
      const project = folder === undefined ? [] : projectFolders(folder);
      const mutes = Object.fromEntries(this.mutedRules.map((rule) => [rule, { enabled: false }]));
      const layers = [
        this.file(join(demurHome(this.env, this.home), "config.json"), true),
        { source: SETTINGS, text: JSON.stringify(this.settings.config) },
        this.projectFile(project),
        { source: SETTINGS, text: JSON.stringify({ rules: mutes }) },
      ].filter((layer) => layer !== undefined);
      const around = folder === undefined ? this.workspace.roots.flatMap(projectFolders) : project;
      const namesOne = layers.some(({ text }) => text.includes("agents"));
      const subagents = namesOne ? definedSubagents(this.env, this.home, around) : [];
      const resolved = resolveConfig(layers.map((layer) => ({ ...layer, subagents })));
      for (const { message, source } of resolved.notices) {
        this.fault(message, source && source !== SETTINGS ? source : undefined);
      }
      config = resolved.config;
      this.byFolder.set(folder, config);
    }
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

  /** The nearest one, as the hook finds it. */
  private projectFile([folder, ...above]: string[]): ConfigLayer | undefined {
    return folder === undefined ? undefined : (this.file(join(folder, PROJECT_FILE), false) ?? this.projectFile(above));
  }

  private file(path: string, trusted: boolean): ConfigLayer | undefined {
    const stats = statOf(path);
    if (stats || trusted || this.workspace.contains(dirname(path))) this.watch(path);
    if (!stats) return undefined;
    try {
      if (!stats.isFile() || stats.size > MAX_BYTES) throw new Error("not a file of up to 1 MiB");
      // A cloned project must not be able to point demur at a file outside itself.
      if (!trusted && !isInside(realpathSync(dirname(path)), realpathSync(path))) {
        throw new Error("a link to a file outside the project, so it is not read");
      }
      return { source: path, text: fileText(readFileSync(path)), trusted };
    } catch (error) {
      this.fault(`${path}: ${(error as Error).message}`, path);
      return undefined;
    }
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

/** From `folder` up to the root of its repository. */
function projectFolders(folder: string): string[] {
  const isTop = dirname(folder) === folder || statOf(join(folder, ".git"));
  return [folder, ...(isTop ? [] : projectFolders(dirname(folder)))];
}
