// This machine's files, for the module's search for a project's config and checkouts.
import { lstatSync, realpathSync, statSync } from "node:fs";
import { dirname, isAbsolute, join, normalize } from "node:path";

import type { Disk } from "demur-wasm/web";

import { namesIn, readBytes } from "./files";

export const DISK: Disk = {
  join: (folder, path) => (isAbsolute(path) ? normalize(path) : join(folder, path)),
  parent: (path) => (dirname(path) === path ? undefined : dirname(path)),
  real: (path) => orElse(() => realpathSync.native(path), path),
  exists: (path) => orElse(() => lstatSync(path, { throwIfNoEntry: false }) !== undefined, false),
  userFolder: () => undefined,
  names: (folder) => namesIn(folder),
  bytes(path, limit) {
    const stats = statSync(path);
    if (!stats.isFile()) throw new Error("is not a regular file");
    return readBytes(path, 0, Math.min(stats.size, limit));
  },
};

function orElse<T>(attempt: () => T, otherwise: T): T {
  try {
    return attempt();
  } catch {
    return otherwise;
  }
}
