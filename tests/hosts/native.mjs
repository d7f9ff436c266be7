import { capture } from "../../tools/lib/process.mjs";
import { cargoProgram } from "../../tools/lib/cargo.mjs";

/** The native core's outcomes for each of `[{config, events}]`: the reference for every other host. */
export function nativeOutcomes(scripts) {
  const input = JSON.stringify(scripts.map(({ config, events }) => ({ config, events })));
  return JSON.parse(capture(cargoProgram("xtask"), ["replay"], { input, stdio: ["pipe", "pipe", 2] }));
}
