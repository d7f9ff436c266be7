import { capture } from "../../tools/lib/process.mjs";
import { xtask } from "../../tools/lib/xtask.mjs";

/** The native core's outcomes for each of `[{config, events}]`: the reference for every other host. */
export function nativeOutcomes(scripts) {
  const input = JSON.stringify(scripts.map(({ config, events }) => ({ config, events })));
  return JSON.parse(capture(xtask(), ["replay"], { input, stdio: ["pipe", "pipe", 2] }));
}
