import { createHash } from "node:crypto";
import { existsSync, mkdirSync, mkdtempSync, readFileSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { EXE, ROOT, TOOLS } from "../lib/paths.mjs";
import { capture, run, say, which } from "../lib/process.mjs";
import { missing } from "./system.mjs";

const REQUIREMENTS = join(ROOT, "tools/toolchain/requirements.txt");
const BIN = process.platform === "win32" ? "Scripts" : "bin";

/**
 * The path of a program in the project's Python environment: `python`, `ruff` or `mypy`.
 * @param {string} name
 */
export function pythonBin(name) {
  const digest = createHash("sha256").update(readFileSync(REQUIREMENTS)).digest("hex").slice(0, 12);
  // A virtual environment cannot be moved into place, so a file names it once it is complete.
  const pointer = join(TOOLS, `python-${digest}.path`);
  const ready = existsSync(pointer) && existsSync(join(readFileSync(pointer, "utf8"), BIN, `python${EXE}`));
  if (!ready) install(pointer);
  return join(readFileSync(pointer, "utf8"), BIN, name + EXE);
}

/** @param {string} pointer */
function install(pointer) {
  const python = interpreter();
  mkdirSync(TOOLS, { recursive: true });
  const prefix = mkdtempSync(join(TOOLS, "python-"));
  say(`Installing the Python packages into ${prefix}`);
  try {
    run(python, ["-m", "venv", prefix]);
    const pip = ["-m", "pip", "install", "--quiet", "--disable-pip-version-check", "--requirement", REQUIREMENTS];
    run(join(prefix, BIN, `python${EXE}`), pip);
  } catch (error) {
    rmSync(prefix, { recursive: true, force: true });
    throw error;
  }
  writeFileSync(join(prefix, "pointer"), prefix);
  renameSync(join(prefix, "pointer"), pointer);
}

function interpreter() {
  // Debian ships ensurepip apart from Python, and a virtual environment needs it.
  const suits =
    "import sys, importlib.util as u; print(sys.version_info >= (3, 11) and bool(u.find_spec('ensurepip')))";
  const own = ["python3", "python"]
    .map((name) => which(name))
    .find((path) => path && capture(path, ["-c", suits]) === "True");
  if (!own) throw missing("Python 3.11 or later", "sudo apt-get install python3-venv");
  return own;
}
