// dist/npm: the package `demur`, which only starts the program, and a package with the program for each platform.
import { chmodSync, cpSync, mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { DIST, ROOT } from "../lib/paths.mjs";
import { capture } from "../lib/process.mjs";
import { unlessFresh } from "../lib/stamp.mjs";
import { npm } from "../toolchain/npm.mjs";
import { LICENCES, REPOSITORY, programName, programs } from "./release.mjs";

const OUTPUT = join(DIST, "npm");

export async function build() {
  /** @type {{ packages: { name: string, version: string, description: string, license: string }[] }} */
  const { packages } = JSON.parse(capture("cargo", ["metadata", "--no-deps", "--format-version=1"]));
  const { version, description, license } = packages.find(({ name }) => name === "demur") ?? {};
  const shared = { version, description, license, repository: REPOSITORY };
  const inputs = ["npm", "tools/build/npm.mjs", ...programs().map(({ path }) => path)];
  const outputs = [join(OUTPUT, `demur-${version}.tgz`)];

  await unlessFresh({ name: "npm-packages", inputs, outputs, variant: JSON.stringify(shared) }, () => {
    rmSync(OUTPUT, { recursive: true, force: true });
    mkdirSync(OUTPUT);
    // Only what is built here is named, so that npm never fetches a stranger's package for another platform.
    const platforms = programs().map(({ target, path }) => {
      const [name, [os, cpu]] = [`demur-${target}`, target.split("-")];
      // Yarn keeps packages zipped unless they ask not to be, and a zipped program can't run.
      const manifest = { name, ...shared, os: [os], cpu: [cpu], preferUnplugged: true };
      pack({ ...manifest, description: `The demur program for ${target}` }, programName(target), path);
      return [name, version];
    });
    const launcher = { bin: { demur: "demur.mjs" }, engines: { node: ">=20" } };
    const manifest = { name: "demur", ...shared, ...launcher, optionalDependencies: Object.fromEntries(platforms) };
    pack(manifest, "demur.mjs", join(ROOT, "npm/demur.mjs"));
  });
}

/**
 * Writes the tarball of a package that holds one program.
 * @param {object} manifest
 * @param {string} name The program's name in the package.
 * @param {string} path
 */
function pack(manifest, name, path) {
  const folder = mkdtempSync(join(tmpdir(), "demur-npm-"));
  try {
    writeFileSync(join(folder, "package.json"), `${JSON.stringify(manifest, null, 2)}\n`);
    for (const licence of LICENCES) cpSync(join(ROOT, licence), join(folder, licence));
    cpSync(join(ROOT, "npm/README.md"), join(folder, "README.md"));
    cpSync(path, join(folder, name));
    chmodSync(join(folder, name), 0o755);
    npm(["pack", "--loglevel=error", "--pack-destination", OUTPUT], { cwd: folder, stdio: ["ignore", "ignore", 2] });
  } finally {
    rmSync(folder, { recursive: true, force: true });
  }
}
