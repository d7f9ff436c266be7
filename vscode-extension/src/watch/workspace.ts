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
    const holds = (inner: string): boolean => this.folders.some((folder) => isInside(folder, inner));
    return isAbsolute(path) && (holds(path) || holds(DISK.real(path)));
  }
}

function inOtherWorktrees(root: string): string[] {
  const [top = root, ...all] = checkouts(DISK, root);
  return all.map((other) => join(other, relative(top, root)));
}
