// The extension host's handle on the monitor, which runs in a worker thread.
import { Worker } from "node:worker_threads";

import { type BirpcReturn, createBirpc } from "birpc";

import type { Listener, Monitor, MonitorOptions } from "./monitor";

type Method = keyof Monitor;

export interface BackgroundListener extends Listener {
  onCrash(error: Error): void;
}

export class Background {
  private readonly worker: Worker;
  private readonly monitor: BirpcReturn<Monitor, Listener>;

  constructor(script: string, options: MonitorOptions, listener: BackgroundListener) {
    this.worker = new Worker(script, { workerData: options });
    this.monitor = createBirpc<Monitor, Listener>(listener, {
      post: (message) => this.worker.postMessage(message),
      on: (receive) => this.worker.on("message", receive),
      // A first reading of a long log takes as long as it takes.
      timeout: -1,
    });
    this.worker.on("error", (error) => listener.onCrash(error));
    this.worker.on("exit", () => this.monitor.$close(new Error("demur has stopped")));
  }

  call<M extends Method>(method: M, ...args: Parameters<Monitor[M]>): Promise<Awaited<ReturnType<Monitor[M]>>> {
    return this.monitor.$call(method, ...(args as never)) as Promise<Awaited<ReturnType<Monitor[M]>>>;
  }

  /** Resolves once the monitor has saved its state and the thread has ended. */
  async stop(): Promise<void> {
    try {
      if (!this.monitor.$closed) await this.call("stop");
    } finally {
      await this.worker.terminate();
    }
  }
}
