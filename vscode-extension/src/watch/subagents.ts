// The subagents that exist for an agent, which are the only ones that a project's config may name.
import { readFileSync } from "node:fs";
import { join } from "node:path";

import { clients, definedSubagent, definitionFolders, fileText } from "demur-wasm/web";

import { namesIn, statOf } from "./files";
import type { Environment } from "./home";
import { userFolder } from "./places";

/** A cloned project's links must not send the search through a whole disk. */
const MAX_DEPTH = 3;
const MAX_ENTRIES = 1000;
const MAX_BYTES = 1024 * 1024;

/** Those of every client, defined for this user or in one of the project's folders. */
export function definedSubagents(env: Environment, home: string, project: string[]): string[] {
  return clients().flatMap((client) => {
    const folders = definitionFolders(client.id);
    if (!folders) return [];
    const own = join(userFolder(client, env, home), folders.user);
    const all = [own, ...project.map((folder) => join(folder, folders.project))];
    return all.flatMap((folder) => definedIn(client.id, folder));
  });
}

function definedIn(client: string, top: string): string[] {
  let entries = 0;
  const search = (folder: string, depth: number): string[] =>
    namesIn(folder).flatMap((name) => {
      const path = join(folder, name);
      const stats = ++entries <= MAX_ENTRIES ? statOf(path) : undefined;
      if (stats?.isDirectory()) return depth < MAX_DEPTH ? search(path, depth + 1) : [];
      if (!stats?.isFile() || stats.size > MAX_BYTES || definedSubagent(client, name, "") === undefined) return [];
      try {
        return definedSubagent(client, name, fileText(readFileSync(path))) ?? [];
      } catch {
        return [];
      }
    });
  return search(top, 1);
}
