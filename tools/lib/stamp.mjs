import { createHash } from "node:crypto";
import { existsSync, mkdirSync, readFileSync, readdirSync, rmSync, statSync, writeFileSync } from "node:fs";
import { dirname, join, resolve } from "node:path";
import { ROOT, TARGET } from "./paths.mjs";

const NOT_SOURCE = new Set(["node_modules", "target", "pkg", "out", "bindings", "tests"]);

/**
 * Does `work` unless it was last done on the same inputs and its outputs are still there. cargo knows what a crate
 * is built from, so the steps that follow it take its output as their input.
 * @param {{ name: string, inputs: string[], outputs: string[], variant?: string }} step Paths from the checkout.
 * @param {() => Promise<void> | void} work
 */
export async function unlessFresh({ name, inputs, outputs, variant = "" }, work) {
  const hash = createHash("sha256").update(variant);
  for (const file of inputs.flatMap((input) => files(resolve(ROOT, input)))) {
    hash.update(file).update(readFileSync(file));
  }
  const digest = hash.digest("hex");
  const stamp = join(TARGET, "stamps", name);
  const present = [stamp, ...outputs].every((output) => existsSync(resolve(ROOT, output)));
  if (present && readFileSync(stamp, "utf8") === digest) return;
  rmSync(stamp, { force: true });
  await work();
  mkdirSync(dirname(stamp), { recursive: true });
  writeFileSync(stamp, digest);
}

/**
 * @param {string} path
 * @returns {string[]}
 */
function files(path) {
  if (!statSync(path).isDirectory()) return [path];
  const names = readdirSync(path).filter((name) => !NOT_SOURCE.has(name));
  return names.sort().flatMap((name) => files(join(path, name)));
}
