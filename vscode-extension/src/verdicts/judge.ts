// Puts new findings to the judge, one at a time: a command that the person has named in demur's home.
import { join } from "node:path";

import { type Question, type ResolvedConfig, type Session, redact, verdictFiles } from "demur-wasm/web";

import type { Journal } from "../journal";
import type { Memory } from "../memory";
import type { Environment } from "../watch/home";
import { ask } from "./command";
import { SharedFile } from "./file";

/** A command that fails this often in a row is not asked again. It may hang for a minute each time. */
const MAX_FAILURES = 5;

export interface JudgeOptions {
  demurHome: string;
  env: Environment;
  /** In an untrusted workspace the answers already given hold, and no command is run. */
  trusted: boolean;
}

export class Judge {
  /** Why the last question got no answer. */
  fault: string | undefined;
  private readonly file: SharedFile;
  private config: ResolvedConfig["judge"] | undefined;
  private cancel = new AbortController();
  private isAsking = false;
  private failures = 0;
  private readonly failed = new Set<string>();
  /** What each session had to ask when its questions were last made, since making them reads its logs again. */
  private readonly tried = new Map<string, string>();

  constructor(
    private readonly options: JudgeOptions,
    private readonly memory: Memory,
    private readonly journal: Journal,
    private readonly onChange: () => void,
  ) {
    this.file = new SharedFile(join(options.demurHome, verdictFiles()[1]), journal, () => this.load());
  }

  /** Any change of config gives a judge that has failed another chance. */
  configure(config: ResolvedConfig["judge"]): void {
    if (config.command !== this.config?.command) {
      this.cancel.abort();
      this.cancel = new AbortController();
    }
    [this.config, this.fault, this.failures] = [config, undefined, 0];
    this.failed.clear();
    this.tried.clear();
    this.load();
  }

  /** Call it when the logs have been read. History is left to `demur audit`, which says first how much it will ask. */
  consult(): void {
    const line = this.config?.command;
    if (!line || !this.options.trusted || this.isAsking || this.failures >= MAX_FAILURES) return;
    const { sessions } = this.memory;
    const unasked = new Map(sessions.unasked());
    const recent = unasked.size > 0 ? sessions.recent() : [];
    // A finding gets a new id, and so needs a new answer, when a hook's log takes a transcript's place.
    const toAsk = ({ key, findings }: Session): string => [unasked.get(key), ...findings.map(({ id }) => id)].join();
    const next = recent.find((session) => unasked.has(session.key) && this.tried.get(session.key) !== toAsk(session));
    if (!next) return;
    this.tried.set(next.key, toAsk(next));
    this.isAsking = true;
    // The latest goes first, since its warning may still stand.
    void this.askAll(line, sessions.questions(next.key).reverse(), this.cancel.signal).then(() => {
      this.isAsking = false;
      this.consult();
    });
  }

  close(): void {
    this.config = undefined;
    this.cancel.abort();
    this.file.close();
  }

  private async askAll(line: string, questions: Question[], cancel: AbortSignal): Promise<void> {
    for (const { key, text, finding } of questions) {
      if (cancel.aborted || !this.config || this.failures >= MAX_FAILURES) return;
      if (this.failed.has(key)) continue;
      // In demur's home, the command picks up no script of a cloned project.
      const { demurHome: folder, env } = this.options;
      try {
        const output = await ask({ line, folder, env, timeoutSeconds: this.config.timeout_seconds }, text, cancel);
        this.file.append(this.memory.sessions.answer(key, output));
        [this.fault, this.failures] = [undefined, 0];
      } catch (error) {
        if (cancel.aborted) return;
        this.fail(key, finding, masked((error as Error).message));
      }
      this.onChange();
    }
  }

  private fail(key: string, finding: string, cause: string): void {
    this.failed.add(key);
    this.journal.write("warn", `The judge left finding ${finding} as it was, because ${cause}`);
    this.fault =
      ++this.failures < MAX_FAILURES
        ? `It left a finding as it was, because ${cause}`
        : `After ${MAX_FAILURES} failures in a row it is not asked until the config changes. The last time, ${cause}`;
  }

  private load(): void {
    const command = this.config?.command;
    this.memory.sessions.setAnswers(command, command ? this.file.read() : undefined);
    this.onChange();
  }
}

/** A command that fails may print its key, and the output channel is kept on disk. */
function masked(text: string): string {
  const event = redact({ type: "reply", text });
  return event.type === "reply" ? event.text : "";
}
