// The editor's settings. Those that mirror the config are generated into the manifest from its schema.
import * as vscode from "vscode";

import type { Environment } from "../watch/home";
import type { Settings } from "../watch/settings";

/** The settings that only the extension has, with what stands in for a value of the wrong type. */
const OWN = { mutedRules: [] as string[], showNotes: false, folders: {} as Environment };

export interface Manifest {
  version: string;
  contributes: { configuration: { properties: Record<string, { properties?: object }> }[] };
}

export function ownSetting<K extends keyof typeof OWN>(key: K): (typeof OWN)[K] {
  const value = vscode.workspace.getConfiguration("demur").get<unknown>(key);
  const fits = value !== null && typeof value === typeof OWN[key] && Array.isArray(value) === Array.isArray(OWN[key]);
  return fits ? copy(value as (typeof OWN)[K]) : OWN[key];
}

/** Only what the person has set: a default here must not hide `config.json` in demur's home. */
export function readSettings(manifest: Manifest): Settings {
  const settings = vscode.workspace.getConfiguration();
  const config: Record<string, unknown> = {};
  for (const name of manifest.contributes.configuration.flatMap(({ properties }) => Object.keys(properties))) {
    const [, ...path] = name.split(".");
    const key = path.pop() ?? "";
    const set = settings.inspect(name);
    if ((path.length === 0 && key in OWN) || (set?.workspaceValue ?? set?.globalValue) === undefined) continue;
    let parent = config;
    for (const part of path) parent = (parent[part] ??= {}) as Record<string, unknown>;
    parent[key] = settings.get(name);
  }
  return { config: copy(config), mutedRules: ownSetting("mutedRules") };
}

/** The manifest lists the variables that the setting may name. */
export function environment(home: string, manifest: Manifest): Environment {
  const known = manifest.contributes.configuration[0]?.properties["demur.folders"]?.properties ?? {};
  const env = { ...process.env };
  for (const [name, folder] of Object.entries(ownSetting("folders"))) {
    if (Object.hasOwn(known, name) && typeof folder === "string")
      env[name] = folder.replace(/^~(?=$|[\\/])/, () => home);
  }
  return env;
}

export async function setMutedRules(rules: string[]): Promise<void> {
  const settings = vscode.workspace.getConfiguration("demur");
  const { Workspace, Global } = vscode.ConfigurationTarget;
  const target = settings.inspect("mutedRules")?.workspaceValue === undefined ? Global : Workspace;
  await settings.update("mutedRules", rules.length > 0 || target === Workspace ? rules : undefined, target);
}

/** The editor's values are proxies, which cannot be sent to another thread. */
function copy<T>(value: T): T {
  return JSON.parse(JSON.stringify(value)) as T;
}
