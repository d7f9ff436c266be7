// The person's verdicts, whether they were given here, in another window or in a terminal.
import { join } from "node:path";

import { verdictFiles } from "demur-wasm/web";

import type { Journal } from "../journal";
import type { Memory } from "../memory";
import { SharedFile } from "./file";

export class Verdicts {
  private readonly file: SharedFile;

  constructor(
    demurHome: string,
    private readonly memory: Memory,
    private readonly journal: Journal,
    private readonly onChange: () => void,
  ) {
    this.file = new SharedFile(join(demurHome, verdictFiles()[0]), journal, () => this.load());
    this.load();
  }

  /** Dismisses a session's finding, or takes the dismissal back. */
  give(key: string, finding: string, dismissed: boolean): void {
    const line = this.memory.sessions.verdictLine(key, finding, dismissed);
    if (line === undefined) throw new Error("This session no longer has that finding.");
    this.file.append(line);
    this.load();
  }

  close(): void {
    this.file.close();
  }

  private load(): void {
    for (const { line, message } of this.memory.sessions.setVerdicts(this.file.read())) {
      this.journal.report(`${this.file.path}:${line}: ${message}`);
    }
    this.onChange();
  }
}
