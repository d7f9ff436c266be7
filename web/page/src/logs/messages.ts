// What the page and its worker say to each other. Each request is a job, and a newer job ends the one before it.

import type { Config } from "demur-wasm";
import type { Step } from "../../../timeline/view.js";

export interface LogSummary {
  name: string;
  /** How many lines and files could not be read, and why, for the first of them. */
  skipped: number;
  problems: string[];
}

export interface SessionSummary {
  id: string;
  client: string;
  turns: number;
  calls: number;
}

export interface Opened {
  summary: LogSummary;
  /** The longest first. */
  sessions: SessionSummary[];
  /** The log as `restore` takes it, or null if it is too large for the browser's storage. */
  packed: string | null;
}

export type Request =
  | { type: "read"; files: File[] }
  | { type: "restore"; summary: LogSummary; packed: string }
  /** `log` is the job that opened it. */
  | { type: "replay"; log: number; session: string; config: Config }
  | { type: "cancel" }
  | { type: "forget" };

export type ToWorker = { module: WebAssembly.Module } | (Request & { job: number });

export type Reply =
  | { type: "progress"; label: string; fraction: number }
  | { type: "opened"; log: Opened }
  /** Steps come in parts, so that receiving them never holds the page for long. */
  | { type: "steps"; steps: Step[]; last: boolean }
  /** Follows the steps of a log with several sessions: how many warnings each has under this config. */
  | { type: "tally"; warnings: Map<string, number> }
  | { type: "failed"; message: string };

export type FromWorker = Reply & { job: number };
