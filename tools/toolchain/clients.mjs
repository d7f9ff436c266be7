// The real agent clients that tests/clients runs, and the Node that they need.
import { createHash } from "node:crypto";
import { existsSync, mkdirSync, mkdtempSync, renameSync, rmSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { TOOLS } from "../lib/paths.mjs";
import { say } from "../lib/process.mjs";
import { npm } from "./npm.mjs";

/** docs/clients.md names these versions. */
const PACKAGES = {
  node: "22.23.3",
  "@anthropic-ai/claude-code": "2.1.358",
  "@github/copilot": "1.0.102",
  "@google/gemini-cli": "0.72.0",
  "@openai/codex": "0.177.3",
  "opencode-ai": "1.19.5",
};

/** Its program is called `opencode` too, so it is kept apart, and run by its other name, `opencode2`. */
const OPENCODE_2 = { "@opencode/cli": "2.2.5" };

/** These put their program in place from an install script. */
const SCRIPTED = { node: true, "@anthropic-ai/claude-code": true, "opencode-ai": true, "@opencode/cli": true };

/** The folders of the clients' programs, as a PATH. They are installed on first use. */
export function clientsBin() {
  const folders = [PACKAGES, OPENCODE_2].map((packages) => {
    const versions = createHash("sha256").update(JSON.stringify(packages)).digest("hex").slice(0, 8);
    const prefix = join(TOOLS, `clients-${versions}`);
    if (!existsSync(prefix)) install(prefix, packages);
    return join(prefix, "node_modules", ".bin");
  });
  return folders.join(delimiter);
}

/**
 * Works beside the folder and renames, since an install may be interrupted, or race another test file's.
 * @param {string} prefix
 * @param {Record<string, string>} packages
 */
function install(prefix, packages) {
  say(`Installing ${Object.keys(packages).join(", ")} into ${prefix}`);
  mkdirSync(TOOLS, { recursive: true });
  const draft = mkdtempSync(`${prefix}-`);
  try {
    const manifest = { private: true, dependencies: packages, allowScripts: SCRIPTED };
    writeFileSync(join(draft, "package.json"), JSON.stringify(manifest));
    npm(["install", "--no-audit", "--no-fund", "--loglevel=error"], { cwd: draft });
    renameSync(draft, prefix);
  } catch (error) {
    rmSync(draft, { recursive: true, force: true });
    if (!existsSync(prefix)) throw error;
  }
}
