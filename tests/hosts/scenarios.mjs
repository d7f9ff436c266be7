import { execFileSync } from "node:child_process";

const printed = execFileSync("cargo", ["run", "--quiet", "--package", "demur-scenarios"], {
  cwd: new URL("../..", import.meta.url),
  maxBuffer: Infinity,
});

/** Every scenario, as `{name, config, events, outcomes}`. The outcomes are the native core's. */
export const scenarios = JSON.parse(String(printed));
