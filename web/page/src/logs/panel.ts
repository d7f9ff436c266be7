// "Your own log": the page's side of the worker, and what it says about the log.

import type { Config } from "demur-wasm";
import { clip, counted, element, printable } from "../../../timeline/dom.js";
import type { Step } from "../../../timeline/view.js";
import { find, onClick } from "../controls.js";
import { type KeptLog, forgetLog, saveLog } from "../saved.js";
import type { FromWorker, Opened, Request, SessionSummary, ToWorker } from "./messages.js";

/** The bundled worker, put here by the build. Started from a blob, it is under the page's security policy too. */
declare const WORKER_SOURCE: string;

interface Host {
  config(): Config;
  /** The visitor chose this session, or the log that it leads. */
  chose(session: string): void;
  replayed(): void;
}

export class LogPanel {
  /** The steps of the chosen session; empty while no log is open. */
  steps: Step[] = [];
  /** Changes whenever the steps are those of another session or log. */
  key = "";

  readonly #worker = new Worker(URL.createObjectURL(new Blob([WORKER_SOURCE], { type: "text/javascript" })));
  readonly #picker = find("log-session", HTMLSelectElement);
  readonly #host: Host;
  #job = 0;
  #running: Request["type"] | null = null;
  #arriving: Step[] = [];
  /** The job that opened the log on show. */
  #log = 0;
  #sessions: SessionSummary[] = [];
  #restoredSession = "";

  constructor(module: WebAssembly.Module, host: Host) {
    this.#host = host;
    this.#worker.postMessage({ module } satisfies ToWorker);
    this.#worker.addEventListener("message", ({ data }: MessageEvent<FromWorker>) => this.#receive(data));
    this.#worker.addEventListener("error", () => this.#fail("This browser could not start the log reader."));
    this.#picker.addEventListener("change", () => {
      host.chose(this.#picker.value);
      this.replay();
    });
    onClick("cancel", () => {
      this.#ask({ type: "cancel" });
      this.#finish();
      this.replay();
      find("pick").focus();
    });
  }

  read(files: File[]): void {
    find("log-error").textContent = "";
    this.#ask({ type: "read", files });
  }

  restore(log: KeptLog, session: string): void {
    this.#restoredSession = session;
    this.#ask({ type: "restore", ...log });
  }

  /** Judges the session again. A log that is still being read will be judged when it is in. */
  replay(): void {
    if (this.#running === "read" || this.#running === "restore" || this.#picker.length === 0) return;
    this.#ask({ type: "replay", log: this.#log, session: this.#picker.value, config: this.#host.config() });
  }

  forget(): void {
    this.#ask({ type: "forget" });
    this.#finish();
    this.steps = [];
    for (const id of ["log-error", "log-summary", "log-limit", "log-session", "problem-list"])
      find(id).replaceChildren();
    this.#picker.hidden = find("problems").hidden = true;
    find("pasted", HTMLTextAreaElement).value = "";
  }

  #ask(request: Request): void {
    this.#running = request.type;
    this.#arriving = [];
    this.#worker.postMessage({ ...request, job: ++this.#job } satisfies ToWorker);
  }

  #receive(reply: FromWorker): void {
    if (reply.job !== this.#job) return;
    switch (reply.type) {
      case "progress":
        // A small log is done in one go, and a bar for it would only flash.
        if (reply.fraction === 1 && find("reading").hidden) return;
        find("reading").hidden = false;
        find("cancel").hidden = this.#running === "replay";
        find("progress", HTMLProgressElement).value = reply.fraction;
        find("progress-text").textContent = reply.label;
        return;
      case "opened":
        return this.#open(reply.log);
      case "steps":
        this.#arriving.push(...reply.steps);
        if (!reply.last) return;
        this.steps = this.#arriving;
        this.key = `log:${this.#log}:${this.#picker.value}`;
        find("log-limit").textContent = limitOf(this.steps);
        this.#finish();
        return this.#host.replayed();
      case "tally":
        return this.#sessions.forEach((session, at) => {
          const option = this.#picker.options[at];
          if (option) option.text = labelOf(session, reply.warnings.get(session.id));
        });
      case "failed": {
        const failed = this.#running;
        if (failed === "restore") forgetLog();
        this.#fail(failed === "restore" ? "The saved log was damaged. Choose its file again." : reply.message);
        // The log on show may have missed a change of settings meanwhile.
        if (failed === "read") this.replay();
      }
    }
  }

  #finish(): void {
    this.#running = null;
    find("reading").hidden = true;
  }

  #fail(message: string): void {
    this.#finish();
    find("log-error").textContent = printable(message);
  }

  #open({ summary, sessions, packed }: Opened): void {
    const restored = this.#running === "restore";
    if (!restored) forgetLog();
    const kept = restored || (packed !== null && saveLog({ summary, packed }));
    const clients = [...new Set(sessions.map(({ client }) => clip(client, 20)))].slice(0, 6).join(", ");
    find("log-summary").replaceChildren(
      element("strong", "", summary.name),
      printable(` · ${clients} · ${counted(sessions.length, "session")}`),
      kept ? "" : " · This browser has no room to keep it: choose it again after a reload.",
    );

    const options = document.createDocumentFragment();
    for (const session of sessions) {
      options.append(new Option(labelOf(session), session.id, false, restored && session.id === this.#restoredSession));
    }
    this.#picker.replaceChildren(options);
    this.#picker.hidden = sessions.length < 2;

    const more = summary.skipped > summary.problems.length ? `; the first ${summary.problems.length} are listed` : "";
    find("problems").hidden = summary.skipped === 0;
    find("problem-count").textContent = `${counted(summary.skipped, "problem")}. The rest was read${more}.`;
    find("problem-list").replaceChildren(...summary.problems.map((problem) => element("li", "", problem)));

    this.#log = this.#job;
    this.#sessions = sessions;
    this.#running = null;
    if (!restored) this.#host.chose(this.#picker.value);
    this.replay();
  }
}

function labelOf({ id, turns, calls }: SessionSummary, warnings = 0): string {
  const counts = [counted(turns, "turn"), counted(calls, "call"), ...(warnings ? [counted(warnings, "warning")] : [])];
  return printable(`${clip(id, 24)}: ${counts.join(", ")}`);
}

function limitOf(steps: Step[]): string {
  const omitted = steps[0]?.omitted;
  if (!omitted) return "";
  const [shown, all] = [steps.length.toLocaleString("en"), counted(steps.length + omitted, "step")];
  return `The page shows and counts only the last ${shown} of this session’s ${all}. demur audit reports on them all.`;
}
