import { run } from "../lib/process.mjs";
import { actionlint } from "../toolchain/actionlint.mjs";

export function check() {
  const [program, ...args] = actionlint();
  run(program, args);
}
