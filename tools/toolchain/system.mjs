// ./x never runs the system's package manager. It says what to install, and .ci/run installs it.
import { Failure, which } from "../lib/process.mjs";

/**
 * @param {string} tool
 * @param {string} command
 */
export function missing(tool, command) {
  return new Failure(`${tool} is missing. Install it, for example with: ${command}`);
}

/**
 * The path of a program that the system must provide.
 * @param {string} program
 */
export function systemProgram(program, debianPackage = program) {
  // Debian keeps `ip` and its like off an ordinary user's PATH.
  const path = which(program) ?? which(program, "/usr/sbin");
  if (!path) throw missing(program, `sudo apt-get install ${debianPackage}`);
  return path;
}
