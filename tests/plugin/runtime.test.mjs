import { execFileSync } from "node:child_process";
import { join } from "node:path";
import { test } from "node:test";
import { ROOT } from "../../tools/lib/paths.mjs";
import { pythonBin } from "../../tools/toolchain/python.mjs";
import { PLUGIN } from "./host.mjs";
import { scratch } from "./scratch.mjs";

/** Each runs in its own process, since one measures that process's peak memory. */
const CHECKS = {
  Limits: "the plugin keeps within the Extism runtime's limits",
  Soak: "400,000 events through one instance leave memory flat",
};

for (const [name, title] of Object.entries(CHECKS)) {
  test(title, (t) => {
    const args = [join(ROOT, "tests/plugin/runtime_checks.py"), PLUGIN, name];
    execFileSync(pythonBin("python"), args, { env: scratch(t).env, stdio: "pipe" });
  });
}
