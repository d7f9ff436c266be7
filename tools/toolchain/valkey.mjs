import { join } from "node:path";
import { which } from "../lib/process.mjs";
import { condaEnvironment } from "./conda.mjs";
import { systemProgram } from "./system.mjs";

/** The path of a Valkey or Redis server: the user's own, conda-forge's, or the system's package. */
export function valkeyServer() {
  const own = which("valkey-server") ?? which("redis-server");
  if (own) return own;
  const conda = condaEnvironment("valkey", ["valkey-server"]);
  return conda ? join(conda, "valkey-server") : systemProgram("redis-server");
}
