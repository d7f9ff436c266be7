import { Failure } from "./lib/process.mjs";

/** Each task is `tasks/NAME.mjs`, which exports `run`. */
const TASKS = {
  run: "[LOG]      Replay the bundled sample, or LOG, through the WASM module",
  test: "[SUITE…]   Run every test, or some suites: rust, scenarios, or a folder of tests/",
  build: "[PART…]    Write dist/: cli, npm, wasm, plugin, extension, demo",
  demo: "           Serve the page on loopback",
  example: "NAME       Run an example host: minimal, python or valkey",
  lint: "[--fix]    Check formatting, lints, types and generated files",
  gen: "           Rewrite the files that are generated from the Rust source",
  bench: "[ROW…]     Measure speed, memory and size; with --against DIR, beside another build's dist/",
  fuzz: "TARGET [S] Fuzz a target of tools/fuzz, for S seconds or ten minutes",
  eval: "DIR        Score the rules on a labelled corpus",
  train: "DIR        Retrain the text models from a labelled corpus",
};

const [name = "help", ...args] = process.argv.slice(2);
if (Object.hasOwn(TASKS, name)) {
  try {
    /** @type {{ run(args: string[]): Promise<void> | void }} */
    const task = await import(`./tasks/${name}.mjs`);
    await task.run(args);
  } catch (error) {
    if (!(error instanceof Failure)) throw error;
    console.error(`./x ${name}: ${error.message}`);
    process.exitCode = error.status;
  }
} else {
  const asked = ["help", "--help", "-h"].includes(name);
  const usage = Object.entries(TASKS).map(([task, help]) => `./x ${task.padEnd(8)}${help}`);
  (asked ? console.log : console.error)([...(asked ? [] : [`There is no task "${name}".`]), ...usage].join("\n"));
  process.exitCode = asked ? 0 : 2;
}
