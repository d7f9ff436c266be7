import { join } from "node:path";
import { test } from "node:test";
import { ROOT, TARGET } from "../../tools/lib/paths.mjs";
import { CROSS_TARGETS, crossEnvironment } from "../../tools/toolchain/cross.mjs";
import { output } from "./outside.mjs";

for (const target of CROSS_TARGETS) {
  test(`the program passes cargo check for ${target}, with no warning`, () => {
    // A folder of its own, since this may be another compiler than the one that built target/.
    const env = { ...crossEnvironment(), CARGO_TARGET_DIR: join(TARGET, "cross"), RUSTFLAGS: "-D warnings" };
    output(["cargo", "check", "--quiet", "--package", "demur", "--target", target], { cwd: ROOT, env });
  });
}
