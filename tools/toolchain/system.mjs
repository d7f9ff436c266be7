import { Failure, run, say, which } from "../lib/process.mjs";

/**
 * The path of a program, which is installed from Debian's packages where that needs no password.
 * @param {string} program
 * @param {string} debianPackage
 * @returns {string | undefined}
 */
export function trySystemProgram(program, debianPackage) {
  if (!which(program) && which("apt-get") && process.getuid?.() === 0) {
    say(`Installing the system package ${debianPackage}`);
    const env = { ...process.env, DEBIAN_FRONTEND: "noninteractive" };
    run("apt-get", ["update", "-qq"], { env });
    run("apt-get", ["install", "-qq", "--yes", "--no-install-recommends", debianPackage], { env });
  }
  return which(program);
}

/**
 * Like `trySystemProgram`, and fails with the command that would install it.
 * @param {string} program
 */
export function systemProgram(program, debianPackage = program) {
  const path = trySystemProgram(program, debianPackage);
  if (!path) throw new Failure(`${program} is missing. Install it, e.g. with: sudo apt-get install ${debianPackage}`);
  return path;
}
