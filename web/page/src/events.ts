// Shorthand for the events of the stories and of "Be the agent".

import type { Event } from "demur-wasm";

export const start = (): Event => ({ type: "start" });
export const stop = (): Event => ({ type: "stop" });
export const prompt = (text: string): Event => ({ type: "prompt", text });
export const reply = (text: string): Event => ({ type: "reply", text });

export const read = (file: string): Event => ({ type: "tool", name: "Read", input: { file_path: file }, ok: true });
export const edit = (file: string): Event => ({ type: "tool", name: "Edit", input: { file_path: file }, ok: true });
export const grep = (pattern: string): Event => ({ type: "tool", name: "Grep", input: { pattern }, ok: true });
export const shell = (command: string, ok = true): Event => ({ type: "tool", name: "Bash", input: { command }, ok });
export const delegate = (to: string): Event => ({
  type: "tool",
  name: "Agent",
  input: { subagent_type: to },
  ok: true,
});

export function bySubagent(name: string, events: Event[]): Event[] {
  return events.map((event) => ({ ...event, agent: `${name}-1`, agent_type: name }));
}
