import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

/** The checkout. */
export const ROOT = resolve(fileURLToPath(import.meta.url), "../../..");
export const DIST = join(ROOT, "dist");
export const TARGET = resolve(ROOT, process.env.CARGO_TARGET_DIR ?? "target");

/** Where missing tools are installed. Every checkout shares it. */
export const TOOLS =
  process.env.DEMUR_TOOLS ?? join(process.env.XDG_CACHE_HOME ?? join(homedir(), ".cache"), "demur-tools");

/** What a program's file name ends in. */
export const EXE = process.platform === "win32" ? ".exe" : "";
