/** Synchronous storage over strings, with one `demur:` key a session. A `Map` fits. */
export interface Storage {
  get(key: string): string | null | undefined;
  set(key: string, value: string): unknown;
  delete?(key: string): unknown;
}

export interface DetectorOptions {
  config?: Config | undefined;
  /** Without it, state lasts as long as the detector. */
  storage?: Storage | undefined;
}

export interface StepInput {
  /** What the session's previous step returned, or null for a new session. */
  state?: string | null | undefined;
  event: Event;
  config?: Config | undefined;
}

export interface StepBatchInput extends Omit<StepInput, "event"> {
  events: readonly Event[];
}

export interface ConfigLayer {
  /** Where it came from, for messages. */
  source: string;
  /** JSON, which may have comments and trailing commas. */
  text: string;
  /** It is the person's own, so it may replace the briefing's and the reviewers' text. */
  trusted?: boolean;
  /** The subagents that exist. A layer that is not trusted may name only these under `routing.agents`. */
  subagents?: readonly string[];
}

export interface LogReaderOptions {
  /** The log's path. Some logs name their session only there. */
  name?: string;
  /** What an earlier reader's `cursor()` returned. Push the log's bytes from `offset`. */
  cursor?: string | null;
}

export interface SessionsOptions {
  /**
   * Up to `length` bytes of a file from `offset`, and none at its end. What it throws becomes that log's problem. It is
   * also asked for small files that some clients keep beside their logs, which need not exist.
   */
  read(path: string, offset: number, length: number): Uint8Array;
  /** One config, or the config for a session that began in `cwd`. */
  config?: Config | ((cwd: string | undefined) => Config) | undefined;
  /** What an earlier `save()` returned. */
  saved?: string | undefined;
}

/** The host's files. Only `bytes` may throw. */
export interface Disk {
  /** An absolute `path` replaces the folder. */
  join(folder: string, path: string): string;
  parent(path: string): string | undefined;
  /** The path with its links followed, or as it is if it leads nowhere. */
  real(path: string): string;
  /** A link exists even if it leads nowhere. */
  exists(path: string): boolean;
  /** The names in a folder. Anything else has none. */
  names(folder: string): string[];
  /** Up to `limit` bytes of a regular file. */
  bytes(path: string, limit: number): Uint8Array;
  /** A client's folder for this user. */
  userFolder(client: string): string | undefined;
}

export interface ConfigSearch {
  /** demur's home. */
  home: string;
  /** The editor's settings, after their name for messages. */
  editor: [string, { config: Config; muted_rules: string[] }];
  /** Without it, no project's file is read. */
  cwd?: string | undefined;
  /** More folders around which a subagent may be defined. */
  roots: string[];
}
