import { runXtask } from "../lib/xtask.mjs";

/** @param {string[]} args */
export function run(args) {
  runXtask(["train", ...args]);
}
