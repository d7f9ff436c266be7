import { run } from "../lib/process.mjs";
import { actionlint } from "../tools/actionlint.mjs";

export function check() {
  const [program, ...args] = actionlint();
  run(program, args);
}
