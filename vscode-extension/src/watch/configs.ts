// The config for a working folder: demur's home, under the editor's settings, under `.demur.json`.
import { readFileSync, realpathSync } from "node:fs";
import { dirname, join } from "node:path";

import { type Config, type ConfigLayer, type ResolvedConfig, fileText, resolveConfig } from "demur-wasm/web";

import type { ConfigProblem } from "../view";
import { statOf, watchPath } from "./files";
import { type Workspace, isInside } from "./workspace";

const PROJECT_FILE = ".demur.json";
const MAX_BYTES = 1024 * 1024;
const SETTINGS = "the editor's settings";

export class Configs {
  private readonly byFolder = new Map<string, ResolvedConfig>();
  private readonly faults = new Map<string, ConfigProblem>();
  private readonly watches = new Map<string, () => void>();

  constructor(
    private readonly homeFile: string,
    private readonly workspace: Workspace,
    private settings: Config,
    private readonly onChange: () => void,
  ) {}

  get problems(): ConfigProblem[] {
    for (const root of this.workspace.roots) this.of(root);
    this.of(undefined);
    return [...this.faults.values()];
  }

  /**
   * With no folder, the config that holds wherever no project says otherwise. A hook cannot read the editor's
   * settings, so a `hooked` session is judged without them, as its agent was advised.
   */
  of(folder: string | undefined, hooked = false): ResolvedConfig {
    const key = JSON.stringify([folder, hooked]);
    let config = this.byFolder.get(key);
    if (!config) {
      const settings = { source: SETTINGS, text: JSON.stringify(this.settings), trusted: false };
      const layers = [
        this.file(this.homeFile, true),
        hooked ? undefined : settings,
        folder === undefined ? undefined : this.projectFile(folder),
      ].filter((layer) => layer !== undefined);
      const resolved = resolveConfig(layers);
      for (const { message, source } of resolved.notices) {
        this.fault(message, source && source !== SETTINGS ? source : undefined);
      }
      config = resolved.config;
      this.byFolder.set(key, config);
    }
    return config;
  }

  useSettings(settings: Config): void {
    this.settings = settings;
    this.reload();
  }

  close(): void {
    for (const stop of this.watches.values()) stop();
  }

  private reload(): void {
    this.byFolder.clear();
    this.faults.clear();
    this.onChange();
  }

  /** The nearest one at or above the folder, as the hook finds it. */
  private projectFile(folder: string): ConfigLayer | undefined {
    const layer = this.file(join(folder, PROJECT_FILE), false);
    const isTop = dirname(folder) === folder || statOf(join(folder, ".git"));
    return layer ?? (isTop ? undefined : this.projectFile(dirname(folder)));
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
