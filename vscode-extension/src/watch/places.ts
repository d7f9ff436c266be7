// The folders in which logs are written, from the registry of clients.
import { basename, dirname, join } from "node:path";

import { type ClientSpec, type LogFolder, LogPlace, clients } from "demur-wasm/web";

import type { Environment } from "./home";
import type { Workspace } from "./workspace";

export interface Place {
  client: string;
  /** Whose logs these are, for the person. */
  label: string;
  folder: string;
  /** Set where every log is this workspace's: the working folder of those that name none in it. */
  cwd?: string;
  /** Where the logs are, if none is found here. */
  note?: string;
  /** Folders down to this depth are watched whatever their age. */
  lastingDepth: number;
  /** Each takes a path's parts below `folder`. */
  mayHoldLogs(parts: string[]): boolean;
  mayBeLog(parts: string[]): boolean;
}

export interface EditorStorage {
  /** The folder in which the editor keeps this workspace's data. */
  storage: string;
  /** The window is on another computer. */
  isRemote: boolean;
}

export interface Surroundings {
  env: Environment;
  home: string;
  editor?: EditorStorage;
}

export function userFolder(client: ClientSpec, env: Environment, home: string): string {
  const { folder, variable, inside_variable } = client.home;
  const moved = variable && env[variable];
  return moved ? join(moved, inside_variable) : join(home, folder);
}

export function places({ env, home, editor }: Surroundings, workspace: Workspace): Place[] {
  return clients().flatMap((client) =>
    client.logs
      .filter(({ archive }) => !archive)
      .flatMap((logs): Place[] => {
        const known = new LogPlace(client.id, logs.path);
        const place: Place = {
          client: client.id,
          label: logs.owner ?? client.title,
          folder: join(userFolder(client, env, home), logs.path),
          lastingDepth: logs.lasting_depth,
          // A worktree made later has its logs in a folder that is not yet known to be ours.
          mayHoldLogs: (parts) => known.mayHoldLogs(parts, parts.length <= logs.lasting_depth ? [] : workspace.folders),
          mayBeLog: (parts) => known.mayBeLog(parts),
        };
        if (!logs.workspace_storage) return [place];
        return editor ? [inEditor(place, logs, editor, workspace)] : [];
      }),
  );
}

/** Narrows a place to this workspace's folder in the editor's storage. */
function inEditor(place: Place, logs: LogFolder, { storage, isRemote }: EditorStorage, workspace: Workspace): Place {
  // While another window holds the workspace's folder, extensions get one with a number added.
  const id = (name: string): string => name.replace(/(?<=.)-\d+$/, "");
  const isOwn = ([name]: string[]): boolean => name === undefined || id(name) === id(basename(storage));
  return {
    ...place,
    folder: dirname(storage),
    cwd: workspace.roots[0],
    note: (isRemote && logs.remote_note) || undefined,
    mayHoldLogs: (parts) => isOwn(parts) && place.mayHoldLogs(parts),
  };
}
