import assert from "node:assert/strict";
import { cpSync, existsSync, mkdirSync, readdirSync, symlinkSync } from "node:fs";
import { homedir } from "node:os";
import { join } from "node:path";
import { before, test } from "node:test";
import { pathToFileURL } from "node:url";
import { ROOT } from "../../tools/lib/paths.mjs";
import { capture, which } from "../../tools/lib/process.mjs";
import { emptyFolder, output, withoutBuild } from "./outside.mjs";
import { smoke } from "./smoke.mjs";

const [cwd, home] = [emptyFolder(), emptyFolder()];
const repository = join(cwd, "repository");
const env = {
  ...process.env,
  PATH: join(cwd, "bin"),
  CARGO_HOME: join(cwd, "cargo"),
  // Both tests build the dependencies in one place and one way, and so only once.
  CARGO_TARGET_DIR: join(cwd, "target"),
  CARGO_PROFILE_DEV_DEBUG: "false",
};

/** The checkout's files as they stand, committed or not, as a repository of its own. */
function snapshot() {
  const files = capture("git", ["ls-files", "-z", "--cached", "--others", "--exclude-standard"]).split("\0");
  for (const file of files.filter((file) => file && existsSync(join(ROOT, file)))) {
    cpSync(join(ROOT, file), join(repository, file));
  }
  const git = [String(which("git")), "-c", "user.name=test", "-c", "user.email=test@example.invalid"];
  for (const args of [["init"], ["add", "--all"], ["commit", "--message", "Snapshot"]]) {
    output([...git, ...args], { cwd: repository, env: { HOME: home } });
  }
}

/** A PATH with Rust and its linker alone, and a Cargo home that shares only the user's downloads and settings. */
function onlyRust() {
  const toolchain = join(capture("rustc", ["--print", "sysroot"]), "bin");
  const programs = { cargo: which("cargo", toolchain) ?? which("cargo"), rustc: which("rustc", toolchain) };
  mkdirSync(env.PATH);
  for (const [name, path] of Object.entries({ ...programs, cc: which("cc"), ld: which("ld") })) {
    if (path) symlinkSync(path, join(env.PATH, name));
  }
  mkdirSync(join(env.CARGO_HOME, "registry"), { recursive: true });
  // Not registry/src, where `cargo package` leaves each run's crates.
  for (const name of ["registry/index", "registry/cache", "config.toml"]) {
    const own = join(process.env.CARGO_HOME ?? join(homedir(), ".cargo"), name);
    if (existsSync(own)) symlinkSync(own, join(env.CARGO_HOME, name));
  }
}

before(() => {
  snapshot();
  onlyRust();
});

test("cargo install from a git URL needs only Rust, and gives the whole program", () => {
  const install = ["cargo", "install", "--debug", "--git", pathToFileURL(repository).href, "demur"];
  output(withoutBuild(install), { cwd, env });
  smoke(join(env.CARGO_HOME, "bin/demur"), home, withoutBuild);
});

test("each crate builds from its package alone", () => {
  output(
    withoutBuild([
      "cargo",
      "package",
      "--workspace",
      "--exclude",
      "demur-accuracy",
      "--exclude",
      "demur-scenarios",
      "--allow-dirty",
    ]),
    {
      cwd: repository,
      env,
    },
  );
  const crates = readdirSync(join(env.CARGO_TARGET_DIR, "package")).filter((name) => name.endsWith(".crate"));
  assert.deepEqual(crates.map((name) => name.replace(/-\d.*/, "")).sort(), [
    "demur",
    "demur-calls",
    "demur-core",
    "demur-extism",
    "demur-formats",
    "demur-language",
    "demur-sanitize",
    "demur-wasm",
  ]);
});
