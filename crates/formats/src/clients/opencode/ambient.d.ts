/** The program that plugin.js runs. Install writes its value above the plugin's text. */
declare const PROGRAM: string;

/** What plugin.js uses of OpenCode 2. The package that has its types would bring much of OpenCode with it. */
interface OpenCode2 {
  location: { directory: string };
  session: {
    get(session: { sessionID: string }): Promise<{ parentID?: string; agent?: string }>;
    synthetic(message: { sessionID: string; text: string; resume: false }): Promise<unknown>;
    hook(name: "prompt", callback: (prompt: { sessionID: string; prompt: { text: string } }) => unknown): unknown;
    hook(name: "context", callback: (request: { sessionID: string; system: object[] }) => unknown): unknown;
  };
  tool: { hook(name: "execute.before" | "execute.after", callback: (call: OpenCode2Call) => unknown): unknown };
  event: { subscribe(options: { signal: AbortSignal }): AsyncIterable<OpenCode2Event> };
}

interface OpenCode2Call {
  sessionID: string;
  messageID: string;
  id: string;
  tool: string;
  input: unknown;
  status: "completed" | "error";
  result?: { content?: string | { type: string }[]; metadata?: object };
  error?: { message: string };
}

type OpenCode2Event = { data: { sessionID: string; assistantMessageID: string } } & (
  | { type: "session.step.started"; data: { model: { id: string } } }
  | { type: "session.text.delta"; data: { ordinal: number; delta: string } }
  | { type: "session.text.ended"; data: { ordinal: number; text: string } }
  | { type: "session.execution.succeeded" | "session.deleted" }
);
