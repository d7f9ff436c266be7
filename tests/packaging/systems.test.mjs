import { join } from "node:path";
import { test } from "node:test";
import { ROOT, TARGET } from "../../tools/lib/paths.mjs";
import { CROSS_TARGETS, crossEnvironment } from "../../tools/toolchain/rust.mjs";
import { output } from "./outside.mjs";

test(`the program passes cargo check for ${CROSS_TARGETS.join(" and ")}, with no warning`, () => {
  // A folder of its own, since this may be another compiler than the one that built target/.
  const env = { ...crossEnvironment(), CARGO_TARGET_DIR: join(TARGET, "cross"), RUSTFLAGS: "-D warnings" };
  const targets = CROSS_TARGETS.flatMap((target) => ["--target", target]);
  output(["cargo", "check", "--quiet", "--package", "demur", ...targets], { cwd: ROOT, env });
});
