// A file in demur's home that the editor and the command line both append to.
import { appendFileSync, mkdirSync, readFileSync } from "node:fs";
import { dirname } from "node:path";

import { fileText } from "demur-wasm/web";

import type { Journal } from "../journal";
import { statOf, watchPath } from "../watch/files";

export class SharedFile {
  readonly close: () => void;

  constructor(
    readonly path: string,
    private readonly journal: Journal,
    onChange: () => void,
  ) {
    this.close = watchPath(path, onChange, (error) => this.report("is not watched for changes", error));
  }

  /** Empty when there is no such file. */
  read(): string {
    try {
      const stats = statOf(this.path);
      if (stats && !stats.isFile()) throw new Error("it is not a file");
      return stats ? fileText(readFileSync(this.path)) : "";
    } catch (error) {
      this.report("cannot be read", error);
      return "";
    }
  }

  append(text: string): void {
    mkdirSync(dirname(this.path), { recursive: true, mode: 0o700 });
    appendFileSync(this.path, text, { mode: 0o600 });
  }

  private report(fault: string, error: unknown): void {
    this.journal.report(`${this.path} ${fault}: ${(error as Error).message}`);
  }
}
