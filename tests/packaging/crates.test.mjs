import assert from "node:assert/strict";
import { cpSync, existsSync, mkdirSync, readdirSync, rmSync, symlinkSync } from "node:fs";
import { join } from "node:path";
import { before, test } from "node:test";
import { pathToFileURL } from "node:url";
import { ROOT } from "../../tools/lib/paths.mjs";
import { capture, which } from "../../tools/lib/process.mjs";
import { cargoSettings } from "./installs.mjs";
import { emptyFolder, output, withoutBuild } from "./outside.mjs";
import { smoke } from "./smoke.mjs";

const [cwd, home] = [emptyFolder(), emptyFolder()];
const repository = join(cwd, "repository");
const env = { ...process.env, ...cargoSettings(), PATH: join(cwd, "bin"), CARGO_INSTALL_ROOT: home };

/** @type {{ packages: { name: string, publish: string[] | null }[] }} */
const { packages } = JSON.parse(capture("cargo", ["metadata", "--no-deps", "--format-version=1"]));
const published = packages.filter(({ publish }) => publish === null).map(({ name }) => name);
const selection = published.flatMap((name) => ["--package", name]);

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

/** A PATH with Rust and its linker alone. */
function onlyRust() {
  const toolchain = join(capture("rustc", ["--print", "sysroot"]), "bin");
  const programs = { cargo: which("cargo", toolchain) ?? which("cargo"), rustc: which("rustc", toolchain) };
  mkdirSync(env.PATH);
  for (const [name, path] of Object.entries({ ...programs, cc: which("cc"), ld: which("ld") })) {
    if (path) symlinkSync(path, join(env.PATH, name));
  }
}

/** Removes the last run's copies of our crates, which cargo takes to be unchanged while their version is. */
function forgetLastRun() {
  const sources = join(env.CARGO_HOME, "registry/src");
  // A registry that is a folder has no host name before its dash.
  const unpacked = existsSync(sources) ? readdirSync(sources).filter((name) => name.startsWith("-")) : [];
  const folders = [join(env.CARGO_HOME, "git"), join(env.CARGO_TARGET_DIR, "package")];
  for (const folder of [...folders, ...unpacked.map((name) => join(sources, name))]) {
    rmSync(folder, { recursive: true, force: true });
  }
  output(["cargo", "clean", ...selection], { cwd: ROOT, env });
}

before(() => {
  onlyRust();
  forgetLastRun();
  snapshot();
});

test("cargo install from a git URL needs only Rust, and gives the whole program", () => {
  // A debug build shares its dependencies with the next test's.
  const install = ["cargo", "install", "--debug", "--git", pathToFileURL(repository).href, "demur"];
  output(withoutBuild(install), { cwd, env });
  smoke(join(home, "bin/demur"), home, withoutBuild);
});

test("each crate builds from its package alone", () => {
  output(withoutBuild(["cargo", "package", ...selection]), { cwd: repository, env });
  const files = readdirSync(join(env.CARGO_TARGET_DIR, "package")).filter((name) => name.endsWith(".crate"));
  const crates = files.map((name) => name.replace(/-\d.*/, ""));
  assert.deepEqual(crates.toSorted(), published.toSorted());
  for (const name of ["demur", "demur-core", "demur-extism", "demur-formats", "demur-wasm"]) {
    assert.ok(crates.includes(name), name);
  }
});
