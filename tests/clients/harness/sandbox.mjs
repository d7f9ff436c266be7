// A throwaway home and project, and the whole environment that a client or demur gets there.

import { execFileSync, spawnSync } from "node:child_process";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";

import { DIST } from "../../../tools/lib/paths.mjs";

const SYSTEM_PATH = ["/usr/local/bin", "/usr/bin", "/bin", "/usr/sbin", "/sbin"].join(path.delimiter);

/**
 * @typedef {object} Sandbox
 * @property {string} root Holds everything that the sandbox made.
 * @property {string} home
 * @property {string} project Where clients start.
 * @property {Record<string, string>} env Nothing else is inherited.
 * @property {(file: string, text: string) => void} write Writes a file, given from the project's folder.
 * @property {(...args: string[]) => void} git
 * @property {(folder: string) => Demur} placeDemur Copies the built program into a folder under `root`.
 * @property {() => void} remove
 *
 * @typedef {{path: string, run: (...args: string[]) => string}} Demur `run` throws unless demur exits 0.
 */

/**
 * @param {{home?: string, project?: string}} [folders] Throwaway folders of the caller's, which `remove` leaves.
 * @returns {Sandbox}
 */
export function createSandbox(folders = {}) {
  const root = fs.realpathSync(fs.mkdtempSync(path.join(os.tmpdir(), "demur-client-")));
  const { home = path.join(root, "home"), project = path.join(root, "shop") } = folders;
  const temporary = path.join(root, "tmp");
  for (const folder of [home, project, temporary]) fs.mkdirSync(folder, { recursive: true });

  /** @type {Sandbox} */
  const box = {
    root,
    home,
    project,
    env: { HOME: home, TMPDIR: temporary, PATH: SYSTEM_PATH, SHELL: "/bin/bash", LANG: "C.UTF-8", TERM: "dumb" },
    write(file, text) {
      const target = path.resolve(box.project, file);
      fs.mkdirSync(path.dirname(target), { recursive: true });
      fs.writeFileSync(target, text);
    },
    git(...args) {
      const author = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"];
      execFileSync("git", [...author, ...args], { cwd: box.project, env: box.env, stdio: "pipe" });
    },
    placeDemur: (folder) => placeDemur(box, path.join(root, folder, "demur")),
    remove: () => fs.rmSync(root, { recursive: true, force: true, maxRetries: 5 }),
  };
  box.git("init", "--quiet");
  return box;
}

/**
 * @param {Sandbox} box
 * @param {string} program
 * @returns {Demur}
 */
function placeDemur(box, program) {
  const built = path.join(DIST, "demur");
  if (!fs.existsSync(built)) throw new Error(`${built} is missing: run ./x build`);
  fs.mkdirSync(path.dirname(program), { recursive: true });
  fs.copyFileSync(built, program);
  return {
    path: program,
    run(...args) {
      const { status, stdout, stderr } = spawnSync(program, args, { cwd: box.project, env: box.env, encoding: "utf8" });
      if (status !== 0) throw new Error(`demur ${args.join(" ")} exited ${status}:\n${stdout}${stderr}`);
      return stdout;
    },
  };
}
