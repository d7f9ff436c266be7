import type { Config, ResolvedConfig, Rule } from "demur-wasm";
import { resolveConfig } from "demur-wasm/web";

/** The visitor's settings over the defaults. Throws if the module finds fault with them. */
export function resolve(config: Config): ResolvedConfig {
  const resolved = resolveConfig([{ source: "settings", text: JSON.stringify(config), trusted: false }]);
  if (resolved.notices[0]) throw new Error(resolved.notices[0].message);
  return resolved.config;
}

/** `config` with some of one rule's keys changed. An undefined value returns a key to its default. */
export function withRule(config: Config, rule: Rule, values: Record<string, unknown>): Config {
  return { ...config, rules: { ...config.rules, [rule]: { ...config.rules?.[rule], ...values } } };
}
