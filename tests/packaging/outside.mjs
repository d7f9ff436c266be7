// A place to use demur as someone does who has no checkout.

import { spawnSync } from "node:child_process";
import { mkdtempSync, readdirSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after } from "node:test";
import { DIST, ROOT, TARGET } from "../../tools/lib/paths.mjs";
import { which } from "../../tools/lib/process.mjs";
import { INSTALLS } from "./installs.mjs";

/** All that a build leaves in the checkout, apart from what these tests' own installs compile. */
const BUILT = [...readdirSync(TARGET).map((name) => join(TARGET, name)), DIST, join(ROOT, "detector-wasm/pkg")].filter(
  (path) => path !== INSTALLS,
);

/** An empty folder, which is removed when the test file ends. */
export function emptyFolder() {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), "demur-outside-")));
  after(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}

/**
 * A command that cannot see what the checkout has built. Windows has no way to arrange that.
 * @param {string[]} command
 * @returns {string[]}
 */
export function withoutBuild(command) {
  if (process.platform === "win32") return command;
  if (process.platform === "darwin") {
    const rules = BUILT.map((folder) => `(deny file-read* (subpath ${JSON.stringify(folder)}))`);
    return ["/usr/bin/sandbox-exec", "-p", `(version 1) (allow default) ${rules.join(" ")}`, ...command];
  }
  const [unshare = "unshare", mount = "mount"] = [which("unshare"), which("mount")];
  const cover = `mount=$1; shift
    until [ "$1" = -- ]; do [ ! -d "$1" ] || "$mount" -t tmpfs none "$1" || exit; shift; done
    shift; exec "$@"`;
  return [unshare, "--map-root-user", "--mount", "/bin/sh", "-c", cover, "sh", mount, ...BUILT, "--", ...command];
}

/**
 * Runs a command, and returns what it printed or fails with that.
 * @param {string[]} command
 * @param {import("node:child_process").SpawnSyncOptions & { cwd: string }} options
 */
export function output([program = "", ...args], options) {
  const { error, status, stdout, stderr } = spawnSync(program, args, { ...options, encoding: "utf8" });
  if (error) throw error;
  if (status !== 0) throw new Error(`${[program, ...args].join(" ")} exited with ${status}:\n${stdout}${stderr}`);
  return stdout;
}
