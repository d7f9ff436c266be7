import { existsSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { TOOLS } from "../lib/paths.mjs";
import { run, say, which } from "../lib/process.mjs";

/** The Rust to take from conda-forge. A compiler and its standard libraries must be of one version. */
export const CONDA_RUST = "1.96.0";

/**
 * The `bin` folder of a conda-forge environment in the tools cache, which is made if micromamba is there to make it.
 * @param {string} name
 * @param {string[]} packages
 * @returns {string | undefined}
 */
export function condaEnvironment(name, packages) {
  const prefix = join(TOOLS, name);
  // Written last, so that an interrupted install is started again.
  const complete = join(prefix, `.complete-${packages.join("+")}`);
  if (!existsSync(complete)) {
    if (!which("micromamba")) return undefined;
    say(`Installing ${packages.join(", ")} from conda-forge into ${prefix}`);
    rmSync(prefix, { recursive: true, force: true });
    run("micromamba", ["create", "--yes", "--quiet", "--prefix", prefix, "--channel", "conda-forge", ...packages]);
    writeFileSync(complete, "");
  }
  return join(prefix, "bin");
}
