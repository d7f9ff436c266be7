// The time of day, for sessions that must stay as old as they were when the clock is set back.

/** The wall clock falling this far behind the steady one means that it was set back. */
const JUMP_MS = 5000;

export interface Clock {
  wall(): number;
  steady(): number;
}

export const SYSTEM_CLOCK: Clock = { wall: () => Date.now(), steady: () => performance.now() };

/** A leap forwards needs no care: it looks like sleep, after which the sessions are indeed idle. */
export function timeOf(clock: Clock, onSetBack: (shift: number) => void): () => number {
  let lastGap = clock.wall() - clock.steady();
  return () => {
    const wall = clock.wall();
    const gap = wall - clock.steady();
    if (gap < lastGap - JUMP_MS) onSetBack(Math.round(gap - lastGap));
    lastGap = gap;
    return wall;
  };
}

export function dayStart(time: number): number {
  return new Date(time).setHours(0, 0, 0, 0);
}
