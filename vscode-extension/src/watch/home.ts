// demur's own folder. The extension host needs it too, and does not load the WASM module.
import { join } from "node:path";

export type Environment = Record<string, string | undefined>;

export function demurHome(env: Environment, home: string): string {
  return env.DEMUR_HOME || join(home, ".demur");
}
