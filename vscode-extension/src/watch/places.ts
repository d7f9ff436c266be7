// The folders in which logs are written, from the registry of clients.
import { join } from "node:path";

import { type ClientSpec, LogPlace, clients } from "demur-wasm/web";

import type { Environment } from "./home";
import type { Workspace } from "./workspace";

export interface Place {
  client: string;
  /** Whose logs these are, for the person. */
  label: string;
  folder: string;
  /** Folders down to this depth are watched whatever their age. */
  lastingDepth: number;
  /** Each takes a path's parts below `folder`. */
  mayHoldLogs(parts: string[]): boolean;
  mayBeLog(parts: string[]): boolean;
}

export function userFolder(client: ClientSpec, env: Environment, home: string): string {
  const { folder, variable, inside_variable } = client.home;
  const moved = variable && env[variable];
  return moved ? join(moved, inside_variable) : join(home, folder);
}

export function places(env: Environment, home: string, workspace: Workspace): Place[] {
  return clients().flatMap((client) => {
    const { id, title, logs } = client;
    return logs
      .filter(({ archive }) => !archive)
      .map(({ path, lasting_depth }): Place => {
        const place = new LogPlace(id, path);
        return {
          client: id,
          label: id === "generic" ? "demur's hooks" : title,
          folder: join(userFolder(client, env, home), path),
          lastingDepth: lasting_depth,
          // A worktree made later has its logs in a folder that is not yet known to be ours.
          mayHoldLogs: (parts) => place.mayHoldLogs(parts, parts.length <= lasting_depth ? [] : workspace.folders),
          mayBeLog: (parts) => place.mayBeLog(parts),
        };
      });
  });
}
