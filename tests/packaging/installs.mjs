// The tests that run `cargo install` and `cargo package` share one folder, and so compile the dependencies once.

import { existsSync, mkdirSync, symlinkSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { TARGET } from "../../tools/lib/paths.mjs";

export const INSTALLS = join(TARGET, "installs");

/** Settings for cargo, with a home that shares only the user's downloads and config. */
export function cargoSettings() {
  const home = join(INSTALLS, "cargo");
  mkdirSync(join(home, "registry"), { recursive: true });
  // Not registry/src, where `cargo package` leaves each run's crates.
  for (const name of ["registry/index", "registry/cache", "config.toml"]) {
    const own = join(process.env.CARGO_HOME ?? join(homedir(), ".cargo"), name);
    if (existsSync(own) && !existsSync(join(home, name))) symlinkSync(own, join(home, name));
  }
  return {
    CARGO_HOME: home,
    CARGO_TARGET_DIR: join(INSTALLS, "target"),
    // The install is what is tested, not the optimiser.
    CARGO_PROFILE_RELEASE_OPT_LEVEL: "0",
    CARGO_PROFILE_RELEASE_LTO: "off",
    CARGO_PROFILE_DEV_DEBUG: "false",
    CARGO_INCREMENTAL: "0",
  };
}
