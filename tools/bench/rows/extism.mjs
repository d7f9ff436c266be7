import { join } from "node:path";
import { DIST } from "../../lib/paths.mjs";
import { capture } from "../../lib/process.mjs";
import { pythonBin } from "../../toolchain/python.mjs";
import { ratioRow } from "../measure.mjs";
import { eventSessions } from "../workload.mjs";

export function measure() {
  const input = JSON.stringify(eventSessions());
  // With this set, Extism's runtime captures a backtrace in every call, which more than doubles the baseline.
  const [plain, traced] = [time(input, {}), time(input, { RUST_BACKTRACE: "1" })];
  const [what, against] = ["Extism `observe`, a tool event, Python host", "an export that does nothing"];
  return [
    ratioRow({ what, against, ours: plain.one, theirs: plain.nothing }, { atMost: 4 }),
    ratioRow(
      { what: "The same with `RUST_BACKTRACE=1`", against, ours: traced.one, theirs: traced.nothing },
      { atMost: 4 },
    ),
    ratioRow({
      what: "An export that only gets and sets a var",
      against,
      ours: plain.vars_only,
      theirs: plain.nothing,
    }),
    ratioRow(
      { what: "`observe` with 50 live sessions", against: "one", ours: plain.fifty, theirs: plain.one },
      { atMost: 1.2 },
    ),
  ];
}

/**
 * @param {string} input
 * @param {Record<string, string>} env
 * @returns {Record<"nothing" | "vars_only" | "one" | "fifty", number>}
 */
function time(input, env) {
  const args = ["tools/bench/rows/extism_calls.py", join(DIST, "demur-extism.wasm")];
  return JSON.parse(capture(pythonBin("python"), args, { env, input, stdio: ["pipe", "pipe", 2] }));
}
