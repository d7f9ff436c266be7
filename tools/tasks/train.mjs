import { cargoProgram } from "../lib/cargo.mjs";
import { run as runProgram } from "../lib/process.mjs";

/** @param {string[]} args */
export function run(args) {
  runProgram(cargoProgram("demur-accuracy", "tasks"), ["train", ...args], { cwd: process.cwd(), stdio: "inherit" });
}
