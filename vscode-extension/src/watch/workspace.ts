// Which working folders count as this workspace: its roots, and the same in every git worktree.
import { isAbsolute, join, relative } from "node:path";

import { checkouts } from "demur-wasm/web";

import { DISK } from "./disk";
import { isInside } from "./files";

export class Workspace {
  folders: string[] = [];

  constructor(readonly roots: string[]) {
    this.refresh();
  }

  /** Looks for worktrees again. */
  refresh(): void {
    const roots = this.roots.flatMap((root) => [root, DISK.real(root)]);
    this.folders = [...new Set([...roots, ...roots.flatMap(inOtherWorktrees)])];
  }

  contains(path: string): boolean {
    return this.folderOf(path) !== undefined;
  }

  /** The innermost root or worktree that holds `path`. */
  folderOf(path: string): string | undefined {
    if (!isAbsolute(path)) return undefined;
    const holding = (inner: string): string | undefined =>
      this.folders.filter((folder) => isInside(folder, inner)).sort(longestFirst)[0];
    return holding(path) ?? holding(DISK.real(path));
  }
}

function longestFirst(a: string, b: string): number {
  return b.length - a.length;
}

function inOtherWorktrees(root: string): string[] {
  const [top = root, ...all] = checkouts(DISK, root);
  return all.map((other) => join(other, relative(top, root)));
}
