// File system calls for things that other programs create and delete at any moment.
import {
  type FSWatcher,
  type Stats,
  closeSync,
  constants,
  mkdirSync,
  openSync,
  readFileSync,
  readSync,
  readdirSync,
  renameSync,
  statSync,
  watch,
  writeFileSync,
} from "node:fs";
import { basename, dirname, isAbsolute, relative, sep, win32 } from "node:path";

export function isInside(folder: string, path: string): boolean {
  const way = relative(folder, path);
  return way.split(sep)[0] !== ".." && !isAbsolute(way);
}

export function statOf(path: string): Stats | undefined {
  try {
    return statSync(path, { throwIfNoEntry: false });
  } catch {
    return undefined;
  }
}

/** Up to `length` bytes from `offset`. A named pipe in a file's place does not hold the thread. */
export function readBytes(path: string, offset: number, length: number): Uint8Array {
  const file = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
  try {
    const buffer = Buffer.allocUnsafe(length);
    return buffer.subarray(0, readSync(file, buffer, 0, length, offset));
  } finally {
    closeSync(file);
  }
}

/** Undefined when there is no such file. */
export function textOf(path: string): string | undefined {
  try {
    return readFileSync(path, "utf8");
  } catch (error) {
    if (isGone(error)) return undefined;
    throw error;
  }
}

/** Only this user can read the file, and nobody reads half of it. */
export function replaceFile(path: string, text: string): void {
  const draft = `${path}.${process.pid}.tmp`;
  mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
  writeFileSync(draft, text, { mode: 0o600 });
  renameSync(draft, path);
}

export function namesIn(folder: string, onError?: (error: unknown) => void): string[] {
  try {
    return readdirSync(folder);
  } catch (error) {
    if (!isGone(error)) onError?.(error);
    return [];
  }
}

function isGone(error: unknown): boolean {
  const { code } = error as NodeJS.ErrnoException;
  return code === "ENOENT" || code === "ENOTDIR";
}

/** The name under which a watch reports that its own folder is gone. It has then been closed. */
const ITSELF = ".";

/** `replaced` is true when the entry was created, removed or renamed, not merely written to. */
type OnEntry = (name: string | null, replaced: boolean) => void;

export function watchFolder(
  folder: string,
  onEntry: OnEntry,
  onError: (error: unknown) => void,
): FSWatcher | undefined {
  try {
    const gone = (): void => {
      watcher.close();
      onEntry(ITSELF, true);
    };
    // Windows reports the deletion of a watched folder as an error, or by its whole path, over and over until the
    // watch is closed.
    const watcher = watch(folder, (type, name) =>
      name !== null && win32.isAbsolute(name) ? gone() : onEntry(name, type === "rename"),
    );
    return watcher.on("error", (error) => (statOf(folder) ? onError(error) : gone()));
  } catch (error) {
    if (!isGone(error)) onError(error);
    return undefined;
  }
}

/** Watches one file or folder, which like its parents need not exist yet. Returns the way to stop. */
export function watchPath(
  path: string,
  onChange: (replaced: boolean) => void,
  onError: (error: unknown) => void,
): () => void {
  let watcher: FSWatcher | undefined;
  const arm = (): void => {
    watcher?.close();
    let next = path;
    while (dirname(next) !== next && !statOf(dirname(next))) next = dirname(next);
    const parent = dirname(next);
    const onEntry: OnEntry = (name, replaced) => {
      // On Linux and macOS, a folder's own deletion arrives under its own name.
      if (name !== null && ![basename(next), basename(parent), ITSELF].includes(name)) return;
      if (replaced) arm();
      onChange(replaced);
    };
    watcher = watchFolder(parent, onEntry, onError);
    if (watcher && next !== path && statOf(next)) arm();
  };
  arm();
  return () => watcher?.close();
}
