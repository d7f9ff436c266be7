import { dirname, join } from "node:path";
import { which } from "../lib/process.mjs";
import { condaProgram } from "./conda.mjs";

/**
 * A real VS Code that a browser can drive: the user's own code-server, or conda-forge's.
 * @returns {{ program: string, args: string[] }} What starts it.
 */
export function codeServer() {
  const own = process.env.DEMUR_CODE_SERVER ?? which("code-server");
  if (own) return { program: own, args: [] };
  const bin = dirname(condaProgram("code-server", "code-server", "npm install --global code-server"));
  // conda-forge's launcher splits arguments at spaces, and runs whichever Node is first on PATH.
  return { program: join(bin, "node"), args: [join(bin, "../share/code-server/out/node/entry.js")] };
}
