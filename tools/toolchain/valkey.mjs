import { which } from "../lib/process.mjs";
import { condaProgram } from "./conda.mjs";

/** The path of a Valkey or Redis server: the user's own, or conda-forge's. */
export function valkeyServer() {
  const own = which("valkey-server") ?? which("redis-server");
  return own ?? condaProgram("valkey", "valkey-server", "sudo apt-get install redis-server");
}
