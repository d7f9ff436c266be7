import { copyFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { DIST, EXE, TARGET } from "../lib/paths.mjs";
import { run, say } from "../lib/process.mjs";
import { unlessFresh } from "../lib/stamp.mjs";
import { CORE_SOURCES, QUICK } from "./index.mjs";

export async function build() {
  const output = join(DIST, `demur${EXE}`);
  const inputs = [...CORE_SOURCES, "cli", "tools/build/cli.mjs"];
  await unlessFresh({ name: "cli", inputs, outputs: [output], variant: String(QUICK) }, () => {
    say(`Building dist/demur${EXE}`);
    // Loading shared libraries would be a third of a hook's run, and would tie the program to this system's libc.
    const linking = process.platform === "linux" ? ["--", "-C", "target-feature=+crt-static"] : [];
    const args = QUICK ? ["build"] : ["rustc", "--release"];
    run("cargo", [...args, "--quiet", "--package", "demur", "--bin", "demur", ...(QUICK ? [] : linking)]);
    // A running program can be replaced, but not written to.
    rmSync(output, { force: true });
    copyFileSync(join(TARGET, QUICK ? "debug" : "release", `demur${EXE}`), output);
  });
}
