// conda.json pins all that comes from conda-forge. Each environment there is installed apart, when it is first needed.
import { existsSync, readFileSync, readdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { TOOLS } from "../lib/paths.mjs";
import { run, say, which } from "../lib/process.mjs";
import { missing } from "./system.mjs";

/** @type {Record<string, Record<string, string>>} */
const ENVIRONMENTS = JSON.parse(readFileSync(new URL("conda.json", import.meta.url), "utf8"));

/**
 * The `bin` folder of an environment, or nothing if it is not installed and there is no micromamba to install it.
 * @param {string} name
 */
export function condaBin(name) {
  const prefix = join(TOOLS, name);
  const packages = Object.entries(ENVIRONMENTS[name] ?? {});
  // conda records a package once it is in place, so an interrupted install is started again.
  const records = existsSync(join(prefix, "conda-meta")) ? readdirSync(join(prefix, "conda-meta")) : [];
  if (!packages.every((pin) => records.some((record) => record.startsWith(`${pin.join("-")}-`)))) {
    if (!which("micromamba")) return undefined;
    const specs = packages.map((pin) => pin.join("="));
    say(`Installing ${specs.join(", ")} from conda-forge into ${prefix}`);
    rmSync(prefix, { recursive: true, force: true });
    run("micromamba", ["create", "--yes", "--quiet", "--prefix", prefix, "--channel", "conda-forge", ...specs]);
  }
  return join(prefix, "bin");
}

/**
 * The path of a program in an environment.
 * @param {string} name
 * @param {string} program
 * @param {string} command What installs the program for someone without micromamba.
 */
export function condaProgram(name, program, command) {
  const bin = condaBin(name);
  if (!bin) throw missing(program, `${command} (or install micromamba, and ./x will get it)`);
  return join(bin, program);
}
