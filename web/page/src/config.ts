import type { Config, ResolvedConfig } from "demur-wasm";
import { resolveConfig } from "demur-wasm/web";

/** The visitor's settings over the defaults. Throws if the module finds fault with them. */
export function resolve(config: Config): ResolvedConfig {
  const resolved = resolveConfig([{ source: "settings", text: JSON.stringify(config), trusted: false }]);
  if (resolved.notices[0]) throw new Error(resolved.notices[0].message);
  return resolved.config;
}
