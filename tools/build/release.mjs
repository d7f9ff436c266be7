// What the release workflow tells a build. Without it, packages hold this machine's program and name no repository.
import { readdirSync } from "node:fs";
import { join, resolve } from "node:path";
import { DIST } from "../lib/paths.mjs";

/** This machine, as npm and the marketplace name it. */
export const HOST_TARGET = `${process.platform}-${process.arch}`;

/** A manifest's `repository`. */
export const REPOSITORY = process.env.DEMUR_REPOSITORY
  ? { type: "git", url: `git+${process.env.DEMUR_REPOSITORY}.git` }
  : undefined;

export const LICENCES = ["LICENSE-MIT", "LICENSE-APACHE"];

/** @param {string} target */
export function programName(target) {
  return target.startsWith("win32") ? "demur.exe" : "demur";
}

/**
 * The programs to package. `DEMUR_PROGRAMS` names a folder with a folder for each platform.
 * @returns {{ target: string, path: string }[]}
 */
export function programs() {
  const folder = process.env.DEMUR_PROGRAMS;
  if (!folder) return [{ target: HOST_TARGET, path: join(DIST, programName(HOST_TARGET)) }];
  return readdirSync(folder).map((target) => ({ target, path: resolve(folder, target, programName(target)) }));
}
