import { existsSync, mkdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { TOOLS } from "../lib/paths.mjs";
import { Failure, run, say, which } from "../lib/process.mjs";
import { condaEnvironment } from "./conda.mjs";

const VERSION = "4.114.0";

/**
 * A real VS Code that a browser can drive: `$DEMUR_CODE_SERVER`, the user's own, conda-forge's, or the release build.
 * @returns {{ program: string, args: string[] }} What starts it.
 */
export function codeServer() {
  const own = process.env.DEMUR_CODE_SERVER ?? which("code-server");
  if (own) return { program: own, args: [] };
  const bin = condaEnvironment("code-server", [`code-server=${VERSION}`]);
  // conda-forge's launcher splits arguments at spaces, and runs whichever Node is first on PATH.
  if (bin) return { program: join(bin, "node"), args: [join(bin, "../share/code-server/out/node/entry.js")] };
  return { program: release(), args: [] };
}

function release() {
  const system = { linux: "linux", darwin: "macos" }[String(process.platform)];
  const name = `code-server-${VERSION}-${system}-${process.arch === "x64" ? "amd64" : process.arch}`;
  const program = join(TOOLS, name, "bin", "code-server");
  if (existsSync(program)) return program;
  const advice =
    "the editor's tests need code-server on PATH or in DEMUR_CODE_SERVER: npm install --global code-server";
  if (!system) throw new Failure(`${advice} (on Windows, inside WSL)`);
  say(`Installing code-server ${VERSION} into ${TOOLS}`);
  mkdirSync(TOOLS, { recursive: true });
  const archive = join(TOOLS, `${name}.tar.gz`);
  const address = `https://github.com/coder/code-server/releases/download/v${VERSION}/${name}.tar.gz`;
  try {
    run("curl", ["--fail", "--location", "--silent", "--show-error", "--output", archive, address]);
    run("tar", ["-xzf", archive, "-C", TOOLS]);
  } catch (error) {
    throw new Failure(`${error instanceof Error ? error.message : error}\n${advice}`);
  } finally {
    rmSync(archive, { force: true });
  }
  return program;
}
