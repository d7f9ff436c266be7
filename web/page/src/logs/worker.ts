// Holds one set of a visitor's logs, away from the page's thread. The module reads and judges them.

import { expose } from "comlink";
import type { Config, Explanation, Problem, Rule, Session, Step, Timeline, Totals } from "demur-wasm";
import { Sessions, initSync } from "demur-wasm/web";
import { dismissedRules } from "../../../timeline/kinds.js";
import { MOST_TEXT_BYTES, type Packed, pack, unpack } from "./pack.js";

/** Only workers have it, and the types of workers cannot be loaded beside those of pages. */
declare const FileReaderSync: new () => { readAsArrayBuffer(blob: Blob): ArrayBuffer };

/** A longer session is judged whole, but only its end goes to the page, where each redraw walks every step. */
const MOST_STEPS = 100_000;
/** Steps go to the page in parts, so that receiving them never holds it for long. */
const STEPS_PER_PART = 2000;
/** An agent may still be writing to a log that changed this lately. */
const RECENT_MS = 24 * 3_600_000;

export type ListedSession = Pick<
  Session,
  "key" | "id" | "source" | "client" | "prompts" | "title" | "tool_calls" | "warnings" | "unjudged"
> & {
  /** The id of the warning that matters most. */
  clearest: string | undefined;
  dismissed: Rule[];
};

export interface Progress {
  done: boolean;
  read: number;
  total: number;
}

class Logs {
  readonly #files = new Map<string, Blob>();
  #sessions!: Sessions;
  #config = "";
  #read = 0;
  #total = 0;
  #unsent: Step[] = [];

  /** The page calls this first. */
  start(module: WebAssembly.Module, config: Config, verdicts: string): void {
    initSync({ module });
    this.#config = JSON.stringify(config);
    this.#sessions = new Sessions({ config, read: (path, offset, length) => this.#bytes(path, offset, length) });
    this.#sessions.setVerdicts(verdicts);
  }

  async add(logs: File[], beside: File[]): Promise<void> {
    for (const file of beside) this.#files.set(file.name, file);
    for (const file of logs.toSorted((a, b) => Number(a.name > b.name) - Number(a.name < b.name))) {
      // Files picked from different folders may share a name.
      let path = file.name;
      for (let copy = 2; this.#files.has(path); copy++) path = `${file.name} (${copy})`;
      this.#add(path, await snapshot(file), 0);
    }
  }

  async restore(kept: Packed, name: string): Promise<void> {
    for (const { path, text, copied } of await unpack(kept, name)) this.#add(path, new Blob([text]), copied);
  }

  configure(config: Config, verdicts: string): void {
    this.#sessions.setVerdicts(verdicts);
    if (JSON.stringify(config) === this.#config) return;
    this.#config = JSON.stringify(config);
    this.#read = 0;
    this.#sessions.configure(config);
  }

  /** Reads one slice. The page asks for each, so it can show progress and stop at any point. */
  work(): Progress {
    const done = !this.#sessions.work();
    // Some logs are read more than once.
    return { done, read: Math.min(this.#read, this.#total), total: this.#total };
  }

  /** The worst first, and then those with no warning, the longest first. */
  list(): ListedSession[] {
    const worst = new Map(this.#sessions.worst().map(([key, clearest], rank) => [key, { rank, clearest }]));
    const rank = ({ key }: ListedSession) => worst.get(key)?.rank ?? worst.size;
    return this.#sessions
      .list()
      .map(({ key, id, source, client, title, prompts, tool_calls, warnings, unjudged, findings }) => {
        const [clearest, dismissed] = [worst.get(key)?.clearest, dismissedRules(findings)];
        return { key, id, source, client, title, prompts, tool_calls, warnings, unjudged, clearest, dismissed };
      })
      .sort((a, b) => rank(a) - rank(b) || b.prompts + b.tool_calls - (a.prompts + a.tool_calls));
  }

  overview(): { totals: Totals; history: string } {
    return { totals: this.#sessions.totals(), history: this.#sessions.history() };
  }

  explain(key: string, turn: number): Explanation {
    return this.#sessions.explain(key, turn);
  }

  verdictLine(key: string, finding: string, dismiss: boolean): string | undefined {
    return this.#sessions.verdictLine(key, finding, dismiss);
  }

  problems(): Problem[] {
    return this.#sessions.problems();
  }

  /** The timeline comes without its steps, which `nextSteps` then gives. */
  timeline(key: string): Timeline {
    const timeline = this.#sessions.timeline(key, { limit: MOST_STEPS });
    if (!timeline) throw new Error("The log has changed since it was chosen. Choose it again.");
    this.#unsent = timeline.steps;
    return { ...timeline, steps: [] };
  }

  /** Empty once all are given. */
  nextSteps(): Step[] {
    return this.#unsent.splice(0, STEPS_PER_PART);
  }

  /** The logs as `restore` takes them, or null if they are too large for the browser's storage. */
  async pack(): Promise<string | null> {
    const exported = this.#sessions.export(MOST_TEXT_BYTES);
    return exported ? pack(exported) : null;
  }

  #add(path: string, file: Blob, copied: number): void {
    this.#files.set(path, file);
    this.#total += file.size;
    this.#sessions.add(path, { copied });
  }

  #bytes(path: string, offset: number, length: number): Uint8Array {
    const file = this.#files.get(path);
    if (!file) throw new Error("it was not among the files given");
    try {
      const bytes = new Uint8Array(new FileReaderSync().readAsArrayBuffer(file.slice(offset, offset + length)));
      this.#read += bytes.length;
      return bytes;
    } catch (cause) {
      // A folder looks like a file until it is opened.
      throw new Error("it cannot be opened, has changed since it was chosen, or is a folder with no log in it", {
        cause,
      });
    }
  }
}

/** A browser will not read a file that has changed since it was chosen, so a recent log is copied at once. */
async function snapshot(file: File): Promise<Blob> {
  if (Date.now() - file.lastModified > RECENT_MS) return file;
  // A file that cannot be copied is passed on, so that reading it reports why.
  return new Response(file.stream()).blob().catch(() => file);
}

export type { Logs };

expose(new Logs());
