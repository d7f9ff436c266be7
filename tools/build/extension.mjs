// The VS Code extension: dist/demur.vsix for any platform, and dist/demur-TARGET.vsix with the native program.
import { chmodSync, cpSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { withConfigSettings } from "../../vscode-extension/settings.mjs";
import { DIST, EXE, ROOT } from "../lib/paths.mjs";
import { run } from "../lib/process.mjs";
import { unlessFresh } from "../lib/stamp.mjs";
import { packageCommand } from "../toolchain/npm.mjs";
import { HOST_TARGET, LICENCES, REPOSITORY, programName, programs } from "./release.mjs";

const SOURCE = join(ROOT, "vscode-extension");
const OUT = join(SOURCE, "out");
const SCHEMA = "crates/core/schema/config.schema.json";

/** Files that the package takes from elsewhere in the checkout. */
const RUNTIME_FILES = {
  "demur.wasm": "detector-wasm/pkg/demur.wasm",
  "sample.jsonl": "samples/session.jsonl",
  "config.schema.json": SCHEMA,
};
const PICTURES = {
  "status-bar.png": "The status bar item with a warning, and its evidence in the tooltip",
  "history.png": "The score of a workspace's sessions, and the clearest findings",
  "editor.png": "The sessions view beside a session's timeline",
};
/** Where docs/images is published. */
const IMAGES_URL = process.env.DEMUR_IMAGES_URL?.replace(/\/$/, "");

/** @param {string} [target] */
export function vsixPath(target) {
  return join(DIST, target ? `demur-${target}.vsix` : "demur.vsix");
}

/** The programs to package. `DEMUR_VSIX_TARGET` and `DEMUR_VSIX_BINARY` name just one. */
function platforms() {
  const { DEMUR_VSIX_TARGET: target, DEMUR_VSIX_BINARY: path } = process.env;
  if (target || path) return [{ target: target ?? HOST_TARGET, path: path ?? join(DIST, `demur${EXE}`) }];
  if (!process.env.DEMUR_PROGRAMS) return programs();
  // The marketplace takes Alpine for a platform of its own. The Linux programs are static, so they run there.
  const onLinux = programs().filter(({ target }) => target.startsWith("linux-"));
  return [...programs(), ...onLinux.map(({ target, path }) => ({ target: `alpine-${target.split("-")[1]}`, path }))];
}

export async function build() {
  const inputs = [
    ...[SOURCE, "web/timeline", "web/history", "detector-wasm/pkg/web.js", "package-lock.json"],
    "tools/build/extension.mjs",
    ...platforms().map(({ path }) => path),
    ...Object.values(RUNTIME_FILES),
    ...Object.keys(PICTURES).map((name) => join("docs/images", name)),
  ];
  const outputs = [OUT, vsixPath(), ...platforms().map(({ target }) => vsixPath(target))];
  const variant = JSON.stringify([platforms(), IMAGES_URL, REPOSITORY]);
  await unlessFresh({ name: "extension", inputs, outputs, variant }, async () => {
    await bundle();
    const folder = await stage();
    try {
      pack(folder);
      for (const { target, path } of platforms()) {
        const program = join(folder, "bin", programName(target));
        cpSync(path, program);
        chmodSync(program, 0o755);
        pack(folder, target);
        rmSync(program);
      }
    } finally {
      rmSync(folder, { recursive: true, force: true });
    }
  });
}

/** Fills vscode-extension/out. */
export async function bundle() {
  const esbuild = await import("esbuild");
  rmSync(OUT, { recursive: true, force: true });
  const shared = { bundle: true, outdir: OUT, absWorkingDir: SOURCE, target: "es2022" };
  await esbuild.build({
    ...shared,
    entryPoints: ["src/extension.ts", "src/worker.ts"],
    platform: "node",
    external: ["vscode"],
  });
  await esbuild.build({ ...shared, entryPoints: ["webview/timeline.ts", "webview/history.ts"] });
  for (const [name, source] of Object.entries(RUNTIME_FILES)) cpSync(join(ROOT, source), join(OUT, name));
}

/** A folder that holds just what the package will. */
async function stage() {
  const { clients } = await import("demur-wasm");
  const folder = mkdtempSync(join(tmpdir(), "demur-vsix-"));
  mkdirSync(join(folder, "media"));
  for (const name of ["out", "walkthrough", "media/icon.png", "media/activity.svg"]) {
    cpSync(join(SOURCE, name), join(folder, name), { recursive: true });
  }
  for (const name of Object.keys(PICTURES)) cpSync(join(ROOT, "docs/images", name), join(folder, "media", name));
  writeFileSync(join(folder, "LICENSE"), LICENCES.map((name) => readFileSync(join(ROOT, name), "utf8")).join("\n"));
  writeFileSync(join(folder, "README.md"), readme());
  writeFileSync(join(folder, ".vscodeignore"), "");

  const read = (/** @type {string} */ path) => JSON.parse(readFileSync(path, "utf8"));
  const manifest = withConfigSettings(read(join(SOURCE, "package.json")), read(join(ROOT, SCHEMA)), clients());
  const packaged = { ...manifest, repository: REPOSITORY, devDependencies: undefined };
  writeFileSync(join(folder, "package.json"), JSON.stringify(packaged, null, 2));
  return folder;
}

/**
 * @param {string} folder
 * @param {string} [target]
 */
function pack(folder, target) {
  const options = ["--no-dependencies", "--allow-missing-repository", "--out", vsixPath(target)];
  const args = ["package", ...options, ...(target ? ["--target", target] : [])];
  run(...packageCommand("@vscode/vsce", "vsce", args), { cwd: folder, stdio: ["ignore", "ignore", 2] });
}

/** The editor and the marketplace show only pictures on the web, so the README gains them once they have an address. */
function readme() {
  const pictures = Object.entries(PICTURES).map(([name, caption]) => `![${caption}](${IMAGES_URL}/${name})\n`);
  const text = readFileSync(join(SOURCE, "README.md"), "utf8");
  return IMAGES_URL ? [text, "## What it looks like\n", ...pictures].join("\n") : text;
}
