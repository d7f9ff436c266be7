import type { Timeline } from "demur-wasm";

/** The timeline's first `count` steps, with the findings that they raised. */
export function rewind(timeline: Timeline, count: number): Timeline {
  const steps = timeline.steps.slice(0, count);
  const findings = timeline.session.findings.filter(({ step }) => step <= (steps.at(-1)?.index ?? -1));
  return { ...timeline, steps, session: { ...timeline.session, findings } };
}
