import type { Reported, Step, Timeline } from "demur-wasm";

const BEFORE_ANY_STEP: Step["so_far"] = { prompts: 0, tool_calls: 0, warnings: 0, level: "ok" };

/** The timeline as it stood after its first `count` steps. Each step carries the totals of that moment, but no score. */
export function rewind(timeline: Timeline, count: number): Timeline {
  if (count >= timeline.steps.length) return timeline;
  const steps = timeline.steps.slice(0, count);
  const { index = -1, so_far = BEFORE_ANY_STEP } = steps.at(-1) ?? {};
  const standing: Partial<Reported> = { fate: "standing", fate_text: timeline.standing_text, checked: null };
  const endsLater = ({ ended, fate }: Reported) => ended !== null && ended > index && fate !== "dismissed";
  const findings = timeline.session.findings
    .filter(({ step }) => step <= index)
    .map((finding) => (endsLater(finding) ? { ...finding, ...standing } : finding));
  return { ...timeline, steps, session: { ...timeline.session, ...so_far, findings, score_text: [] } };
}
