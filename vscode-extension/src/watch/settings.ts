// Hands the editor's settings to the hooks and the audit: one file in demur's home for each workspace folder.
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { join } from "node:path";

import type { Config } from "demur-wasm/web";

import { replaceFile, statOf } from "./files";

const VERSION = 1;

export interface Settings {
  config: Config;
  mutedRules: string[];
}

/** An editor in which nothing was ever set leaves demur's home alone. */
export function share(demurHome: string, folders: string[], { config, mutedRules }: Settings): void {
  const shared = join(demurHome, "editor");
  if (Object.keys(config).length + mutedRules.length === 0 && !statOf(shared)) return;
  for (const folder of folders) {
    const path = join(shared, `${createHash("sha256").update(folder).digest("hex").slice(0, 16)}.json`);
    const text = `${JSON.stringify({ version: VERSION, folder, config, muted_rules: mutedRules })}\n`;
    if (!statOf(path)?.isFile() || readFileSync(path, "utf8") !== text) replaceFile(path, text);
  }
}
