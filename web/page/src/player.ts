// Play, pause, step and scrub over a timeline.

import type { Timeline } from "demur-wasm";
import { find, onClick } from "./controls.js";

const CALL_MS = 750;
const SPEECH_MS = 1500;
/** Time to read a warning and its advice before the story moves on. */
const WARNING_MS = 7000;

export class Player {
  timeline: Timeline | undefined;
  /** How many steps have happened. */
  position = 0;
  #timer: number | undefined;
  readonly #scrub = find("scrub", HTMLInputElement);
  readonly #changed: (sought: boolean) => void;

  /** `changed` follows every move, and is told if the visitor sought it. `steered` follows each use of the controls. */
  constructor(changed: (sought: boolean) => void, steered: () => void) {
    this.#changed = changed;
    const seek = (position: number) => {
      this.go(position, false, true);
      steered();
    };
    onClick("back", () => seek(this.position - 1));
    onClick("forward", () => seek(this.position + 1));
    this.#scrub.addEventListener("input", () => seek(this.#scrub.valueAsNumber));
    onClick("play", () => {
      this.go(this.ended ? 1 : this.position, !this.playing, !this.playing);
      steered();
    });
  }

  get playing(): boolean {
    return this.#timer !== undefined;
  }

  get #total(): number {
    return this.timeline?.steps.length ?? 0;
  }

  get ended(): boolean {
    return this.position >= this.#total;
  }

  load(timeline: Timeline, position: number, play: boolean): void {
    this.timeline = timeline;
    this.go(position, play);
  }

  go(position: number, play: boolean, sought = false): void {
    clearTimeout(this.#timer);
    const total = this.#total;
    this.position = Math.min(Math.max(position, 0), total);
    const next = () => this.go(this.position + 1, true);
    this.#timer = play && !this.ended ? window.setTimeout(next, this.#pause()) : undefined;

    find("play").textContent = this.playing ? "Pause" : this.ended ? "Replay" : "Play";
    // A button that is really disabled would drop the keyboard's focus at either end.
    find("back").ariaDisabled = String(this.position === 0);
    find("forward").ariaDisabled = String(this.ended);
    this.#scrub.max = String(total);
    this.#scrub.valueAsNumber = this.position;
    this.#scrub.ariaValueText = `Step ${this.position} of ${total}`;
    find("position").textContent = `${this.position.toLocaleString("en")} / ${total.toLocaleString("en")}`;
    this.#changed(sought);
  }

  /** How long the latest step stays before the next comes. */
  #pause(): number {
    const step = this.timeline?.steps[this.position - 1];
    const warns = step?.findings.some((at) => this.timeline?.session.findings[at]?.level !== "note");
    if (warns || step?.route) return WARNING_MS;
    return step?.type === "prompt" || step?.type === "reply" ? SPEECH_MS : CALL_MS;
  }
}
