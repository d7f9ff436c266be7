import { copyFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { DIST, EXE, TARGET } from "../lib/paths.mjs";
import { start } from "../lib/process.mjs";
import { unlessFresh } from "../lib/stamp.mjs";
import { QUICK } from "./mode.mjs";

export async function build() {
  // On Linux, loading shared libraries would be a third of a hook's run, and would tie the program to this system's
  // libc. A new Windows lacks the Visual C++ runtime, and the program would not start there.
  const linking = process.platform === "darwin" ? [] : ["--", "-C", "target-feature=+crt-static"];
  const program = ["--quiet", "--package", "demur", "--bin", "demur"];
  await start("cargo", QUICK ? ["build", ...program] : ["rustc", "--release", ...program, ...linking]);
  const [compiled, output] = [join(TARGET, QUICK ? "debug" : "release", `demur${EXE}`), join(DIST, `demur${EXE}`)];
  await unlessFresh({ name: "cli", inputs: [compiled], outputs: [output] }, () => {
    // A running program can be replaced, but not written to.
    rmSync(output, { force: true });
    copyFileSync(compiled, output);
  });
}
