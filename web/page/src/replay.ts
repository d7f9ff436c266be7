import type { Config, Event, Finding, ResolvedConfig } from "demur-wasm";
import { resolveConfig, stepBatch } from "demur-wasm/web";
import type { Step } from "../../timeline/view.js";

/** Runs the events of one session through the module, from `state` on. */
export function replay(
  events: Event[],
  config: Config,
  state: string | null = null,
): { steps: Step[]; state: string | null } {
  if (events.length === 0) return { steps: [], state };
  const result = stepBatch({ state, events, config });
  const steps = result.outcomes.flatMap((outcome, at) => {
    const event = events[at];
    return event ? [{ event, outcome }] : [];
  });
  return { steps, state: result.state };
}

/** The visitor's settings over the defaults. Throws if the module finds fault with them. */
export function resolve(config: Config): ResolvedConfig {
  const resolved = resolveConfig([{ source: "settings", text: JSON.stringify(config), trusted: false }]);
  if (resolved.notices[0]) throw new Error(resolved.notices[0].message);
  return resolved.config;
}

/** The findings above a note. A plain loop, since a log may have a million steps. */
export function warningsOf(steps: Step[]): Finding[] {
  const warnings = [];
  for (const { outcome } of steps) {
    for (const finding of outcome.findings) if (finding.level !== "note") warnings.push(finding);
  }
  return warnings;
}
