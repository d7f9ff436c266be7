// "Your own log". Each set of logs has a worker of its own, so ending the worker cancels the reading and frees its memory.

import { type Remote, wrap } from "comlink";
import type { Config, Explanation, Rule, Timeline } from "demur-wasm";
import { renderHistory } from "../../../history/view.js";
import { printable } from "../../../timeline/dom.js";
import { messageOf } from "../../../timeline/errors.js";
import { find, onClick } from "../controls.js";
import { type KeptLog, forgetLog, saveLog } from "../saved.js";
import { clearSummary, showLimit, showPlaces, showSessions, showSummary, showTotals, summaryOf } from "./summary.js";
import type { Logs, Progress } from "./worker.js";

/** The bundled worker, put here by the build. Started from a blob, it is under the page's security policy too. */
declare const WORKER_SOURCE: string;

/** A smaller log is done at once, and a bar for it would only flash. */
const LEAST_BYTES_FOR_A_BAR = 1e6;
const REASONS_SHOWN = 5;

interface Host {
  config(): Config;
  verdicts(): string;
  /** The key of the session to show. */
  session(): string;
  /** The visitor chose this session, or the logs that it leads. */
  chose(session: string): void;
  /** With `wanted`, the visitor has come by a link in the history. */
  judged(wanted?: Wanted): void;
}

interface Wanted {
  finding: string | undefined;
}

export class LogPanel {
  /** The chosen session, while a log is open. */
  timeline: Timeline | undefined;
  /** Changes whenever the timeline is that of another session or log. */
  key = "";
  /** The id of that session's clearest warning. */
  clearest: string | undefined;
  /** The logs have several sessions, and so a history. */
  hasMany = false;
  /** The rule of each warning that was dismissed, in any of the sessions. */
  dismissed: Rule[] = [];

  readonly #script = URL.createObjectURL(new Blob([WORKER_SOURCE], { type: "text/javascript" }));
  readonly #picker = find("log-session", HTMLSelectElement);
  readonly #module: WebAssembly.Module;
  readonly #host: Host;
  /** Reads the logs that will replace those on show. */
  #opening: Worker | undefined;
  #shown: { worker: Worker; logs: Remote<Logs>; job: number } | undefined;
  /** Counts each opening and judging. One that is no longer the latest stops. */
  #job = 0;

  constructor(module: WebAssembly.Module, host: Host) {
    this.#module = module;
    this.#host = host;
    showPlaces();
    this.#picker.addEventListener("change", () => {
      host.chose(this.#picker.value);
      void this.judge();
    });
    onClick("to-history", () => {
      find("history").scrollIntoView();
      find("history").focus({ preventScroll: true });
    });
    onClick("cancel", () => {
      this.#abandon("");
      find("pick").focus();
    });
  }

  read(files: File[], beside: File[] = []): Promise<void> {
    const name = files.length === 1 && files[0] ? files[0].name : `${files.length} files`;
    return this.#open(
      (logs) => logs.add(files, beside),
      async (logs) => {
        const summary = summaryOf(name, await logs.problems());
        const sessions = await logs.list();
        if (!sessions[0]) {
          const reasons = summary.problems.slice(0, REASONS_SHOWN).join("\n");
          throw new Error(reasons || `${name}: the log holds no prompt, reply or tool call.`);
        }
        const packed = await logs.pack();
        forgetLog();
        showSummary(summary, sessions, packed !== null && saveLog(summary, packed));
        this.#host.chose(sessions[0].key);
      },
      messageOf,
    );
  }

  restore(kept: KeptLog): Promise<void> {
    return this.#open(
      (logs) => logs.restore(kept, kept.summary.name),
      async (logs) => {
        const sessions = await logs.list();
        if (sessions.length === 0) throw new Error("it holds no session");
        showSummary(kept.summary, sessions, true);
      },
      () => {
        forgetLog();
        return "The saved log was damaged. Choose its file again.";
      },
    );
  }

  /** Shows the chosen session under the present settings. While logs are being opened, that waits until they are in. */
  async judge(wanted?: Wanted): Promise<void> {
    if (this.#opening) return;
    if (!this.#shown) return this.#finish();
    const { logs, job: opened } = this.#shown;
    const job = this.#begin();
    try {
      await logs.configure(this.#host.config(), this.#host.verdicts());
      await this.#work(logs, job);
      const [sessions, { totals, history }] = await Promise.all([logs.list(), logs.overview()]);
      if (job !== this.#job) return;
      showSessions(this.#picker, sessions, this.#host.session());
      const timeline = await logs.timeline(this.#picker.value);
      while (job === this.#job) {
        const steps = await logs.nextSteps();
        if (steps.length === 0) break;
        timeline.steps.push(...steps);
      }
      if (job !== this.#job) return;
      this.timeline = timeline;
      this.key = `log:${opened}:${timeline.session.key}`;
      this.clearest = sessions.find(({ key }) => key === timeline.session.key)?.clearest;
      this.hasMany = sessions.length > 1;
      this.dismissed = sessions.flatMap(({ dismissed }) => dismissed);
      showLimit(timeline);
      showTotals(totals);
      renderHistory(find("history"), {
        history,
        open: (session, finding) => {
          this.#host.chose(session);
          void this.judge({ finding });
        },
      });
      this.#host.judged(wanted);
    } catch (error) {
      if (job === this.#job) find("log-error").textContent = printable(messageOf(error));
    }
    if (job === this.#job) this.#finish();
  }

  explain(turn: number): Promise<Explanation> | undefined {
    return this.timeline && this.#shown?.logs.explain(this.timeline.session.key, turn);
  }

  /** What to add to the verdicts, to dismiss a finding of the session on show or to take that back. */
  async verdictLine(finding: string, dismiss: boolean): Promise<string> {
    return (this.timeline && (await this.#shown?.logs.verdictLine(this.timeline.session.key, finding, dismiss))) ?? "";
  }

  forget(): void {
    this.#shown?.worker.terminate();
    this.#shown = this.timeline = undefined;
    this.hasMany = false;
    this.dismissed = [];
    this.#abandon("");
    clearSummary();
    find("pasted", HTMLTextAreaElement).value = "";
  }

  /** The logs on show stay until `accept` has passed the new ones. An ended worker answers no call, so this stops with it. */
  async #open(
    fill: (logs: Remote<Logs>) => Promise<void>,
    accept: (logs: Remote<Logs>) => Promise<void>,
    explain: (error: unknown) => string,
  ): Promise<void> {
    this.#opening?.terminate();
    const worker = (this.#opening = new Worker(this.#script));
    worker.addEventListener("error", () => this.#abandon("This browser could not start the log reader."));
    find("log-error").textContent = "";
    const job = this.#begin();
    try {
      const logs = wrap<Logs>(worker);
      await logs.start(this.#module, this.#host.config(), this.#host.verdicts());
      await fill(logs);
      await this.#work(logs, job);
      await accept(logs);
      this.#shown?.worker.terminate();
      this.#shown = { worker, logs, job };
    } catch (error) {
      return this.#abandon(explain(error));
    }
    this.#opening = undefined;
    await this.judge();
  }

  /** Stops opening logs, and returns to those on show, which may have missed a change of settings meanwhile. */
  #abandon(reason: string): void {
    this.#opening?.terminate();
    this.#opening = undefined;
    find("log-error").textContent = printable(reason);
    void this.judge();
  }

  async #work(logs: Remote<Logs>, job: number): Promise<void> {
    for (let done = false; !done;) {
      const progress = await logs.work();
      if (job !== this.#job) return;
      this.#showProgress(progress);
      done = progress.done;
    }
  }

  #showProgress({ read, total }: Progress): void {
    find("reading").hidden = total < LEAST_BYTES_FOR_A_BAR;
    find("cancel").hidden = !this.#opening;
    find("progress", HTMLProgressElement).value = read / Math.max(total, 1);
    find("progress-text").textContent = `Read ${Math.round(read / 1e6)} of ${Math.round(total / 1e6)} MB`;
  }

  #begin(): number {
    find("timeline").ariaBusy = "true";
    return ++this.#job;
  }

  #finish(): void {
    this.#job++;
    find("timeline").ariaBusy = "false";
    find("reading").hidden = true;
  }
}
