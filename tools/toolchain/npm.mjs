import { readFileSync } from "node:fs";
import { join } from "node:path";
import { ROOT } from "../lib/paths.mjs";
import { run, say } from "../lib/process.mjs";
import { unlessFresh } from "../lib/stamp.mjs";

/**
 * @param {string[]} args
 * @param {import("../lib/process.mjs").Options} [options]
 */
export function npm(args, options = {}) {
  // On Windows npm is a batch file, which only a shell can start.
  const shell = process.platform === "win32";
  return run("npm", shell ? args.map((arg) => `"${arg}"`) : args, { shell, ...options });
}

/** @type {Promise<void> | undefined} */
let installed;

/** Installs the checkout's npm packages. Import one only after this, with `await import(…)`. */
export function nodeModules() {
  return (installed ??= unlessFresh({ name: "npm", inputs: ["package-lock.json"], outputs: ["node_modules"] }, () => {
    say("Installing the npm packages into node_modules/");
    npm([process.env.CI ? "ci" : "install", "--ignore-scripts", "--prefer-offline", "--loglevel=error"]);
  }));
}

/**
 * The program and arguments for a command that one of the checkout's npm packages provides.
 * @param {string} name The package.
 * @param {string} command
 * @param {string[]} args
 * @returns {[string, string[]]}
 */
export function packageCommand(name, command, args) {
  const folder = join(ROOT, "node_modules", name);
  /** @type {{ bin: string | Record<string, string> }} */
  const { bin } = JSON.parse(readFileSync(join(folder, "package.json"), "utf8"));
  return [process.execPath, [join(folder, typeof bin === "string" ? bin : String(bin[command])), ...args]];
}
