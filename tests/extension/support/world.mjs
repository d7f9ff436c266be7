// A throwaway home and project.
import { execFileSync } from "node:child_process";
import { mkdirSync, mkdtempSync, realpathSync, rmSync, utimesSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";

import { Agent } from "./agent.mjs";

export const MINUTE = 60_000;
export const DAY = 24 * 60 * MINUTE;

// "Today" must not end in the middle of a test, so the tests live where it is about noon.
const hoursEast = 12 - new Date().getUTCHours();
process.env.TZ = `Etc/GMT${hoursEast > 0 ? "-" : "+"}${Math.abs(hoursEast)}`;

export class World {
  root = realpathSync(mkdtempSync(join(tmpdir(), "demur-editor-")));
  home = this.folder("home");
  project = this.folder("home/shop");

  folder(name) {
    mkdirSync(resolve(this.root, name), { recursive: true });
    return resolve(this.root, name);
  }

  /** `file` is given from the project's folder. */
  write(file, content) {
    const path = resolve(this.project, file);
    mkdirSync(dirname(path), { recursive: true });
    writeFileSync(path, typeof content === "string" || Buffer.isBuffer(content) ? content : JSON.stringify(content));
    return path;
  }

  agent(options) {
    return new Agent({ home: this.home, cwd: this.project, ...options });
  }

  /** Makes the project a git repository if it is none, and adds a worktree beside it. */
  worktree(name) {
    const options = { cwd: this.project, env: { HOME: this.home, PATH: process.env.PATH }, stdio: "pipe" };
    const author = ["-c", "user.name=test", "-c", "user.email=test@example.invalid"];
    const git = (...args) => execFileSync("git", [...author, ...args], options);
    git("init", "--quiet");
    git("commit", "--quiet", "--allow-empty", "--message", "Start");
    git("worktree", "add", "--quiet", join(this.home, name));
    return join(this.home, name);
  }

  remove() {
    rmSync(this.root, { recursive: true, force: true, maxRetries: 5 });
  }
}

/** Gives the agent's log the time of its events, to the second and the same at each call. */
export function aged(agent) {
  agent.writtenAt ??= Math.ceil((Date.now() + agent.skew) / 1000);
  utimesSync(agent.path, agent.writtenAt, agent.writtenAt);
  return agent;
}

/** Retries `check` until it stops throwing. The limit only ends a test that has already failed. */
export async function eventually(check, limit = MINUTE) {
  for (const deadline = performance.now() + limit; ; await sleep(20)) {
    try {
      return await check();
    } catch (error) {
      if (performance.now() > deadline) throw error;
    }
  }
}
