// Cuts a timeline into the parts that its reader lacks.
import type { Sessions, Timeline } from "demur-wasm/web";

const MAX_STEPS = 4000;
const PART_STEPS = 200;

/** How much of a timeline its reader has. */
export interface Progress {
  key: string;
  edition: number;
  /** The index of the last step. */
  step: number;
}

/** A timeline is handed over in parts, so that no message is large and none repeats a step. */
export interface Part {
  steps: Timeline["steps"];
  /** The steps replace those before. */
  fresh: boolean;
  progress: Progress;
  /** Only the last part has this. */
  rest?: Omit<Timeline, "steps">;
}

/** A part as text, which the extension host passes on for the cost of a copy. */
export interface PackedPart {
  json: string;
  progress: Progress;
  /** How much the whole timeline has. Only the last part says. */
  whole?: { steps: number; calls: number };
}

export class Parts {
  /** The timeline whose parts are still being fetched. */
  private unsent: Timeline | undefined;

  next(sessions: Sessions, key: string, had: Progress | undefined): Part | undefined {
    const kept = had && this.unsent?.session.key === key ? this.unsent : undefined;
    const timeline = kept ?? sessions.timeline(key, { limit: MAX_STEPS });
    if (!timeline) return undefined;
    const { steps: all, ...rest } = timeline;
    const continues = had?.key === key && had.edition === rest.edition;
    const from = continues ? all.findIndex(({ index }) => index === had.step) + 1 : 0;
    const to = Math.min(from + PART_STEPS, all.length);
    this.unsent = to < all.length ? timeline : undefined;
    return {
      steps: all.slice(from, to),
      fresh: from === 0,
      progress: { key, edition: rest.edition, step: all[to - 1]?.index ?? -1 },
      rest: this.unsent ? undefined : rest,
    };
  }
}
