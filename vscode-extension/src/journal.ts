// What the monitor writes to the output channel.

const MAX_PROBLEMS = 200;

export type LogLevel = "debug" | "info" | "warn";

export class Journal {
  private readonly reported = new Set<string>();

  constructor(
    readonly write: (level: LogLevel, message: string) => void,
    private readonly onProblem: () => void,
  ) {}

  get problems(): number {
    return this.reported.size;
  }

  /** Each problem is written once, and counted in the tooltip. */
  report(problem: string): void {
    if (this.reported.size >= MAX_PROBLEMS || this.reported.has(problem)) return;
    this.reported.add(problem);
    this.write("warn", problem);
    this.onProblem();
  }
}
