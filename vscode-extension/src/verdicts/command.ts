// One run of the judge's command.
import { spawn } from "node:child_process";
import { once } from "node:events";
import type { Readable } from "node:stream";

import type { Environment } from "../watch/home";

/** What a command prints beyond this is dropped. */
const MAX_OUTPUT = 1 << 20;
const HAS_GROUPS = process.platform !== "win32";

export interface Command {
  /** For the shell. */
  line: string;
  folder: string;
  env: Environment;
  timeoutSeconds: number;
}

/** Resolves to what it prints. An error says what went wrong, as a clause. */
export async function ask(command: Command, question: string, cancel: AbortSignal): Promise<string> {
  // If the judge is itself an agent client, its hooks must not watch it.
  const env = { ...command.env, DEMUR: "off" };
  const child = spawn(command.line, { shell: true, cwd: command.folder, env, detached: HAS_GROUPS, windowsHide: true });
  const [output, errors] = [collect(child.stdout), collect(child.stderr)];
  // A command need not read its question to the end.
  child.stdin.on("error", () => undefined).end(question);

  const ended = new AbortController();
  const end = (reason: string): void => {
    ended.abort(new Error(reason));
    try {
      // The group holds what the shell has started too.
      if (child.pid !== undefined) process.kill(HAS_GROUPS ? -child.pid : child.pid, "SIGKILL");
    } catch {
      // It has ended by itself.
    }
  };
  const onCancel = (): void => end("it was cancelled");
  const late = `it timed out after ${command.timeoutSeconds} s (judge.timeout_seconds)`;
  // A longer delay would overflow, and fire at once.
  const timer = setTimeout(end, Math.min(command.timeoutSeconds * 1000, 2 ** 31 - 1), late);
  cancel.addEventListener("abort", onCancel);
  let status: unknown, signal: unknown;
  try {
    [status, signal] = (await once(child, "close", { signal: ended.signal })) as unknown[];
  } catch (error) {
    throw ended.signal.reason ?? new Error(`it could not be started: ${(error as Error).message}`);
  } finally {
    clearTimeout(timer);
    cancel.removeEventListener("abort", onCancel);
  }
  if (status === 0) return output();
  const said = errors().trim().split("\n").at(-1);
  throw new Error(`it failed (${String(signal ?? `exit status ${String(status)}`)})${said ? `: ${said}` : ""}`);
}

function collect(stream: Readable): () => string {
  let text = "";
  stream.setEncoding("utf8").on("data", (chunk: string) => (text += text.length < MAX_OUTPUT ? chunk : ""));
  return () => text;
}
