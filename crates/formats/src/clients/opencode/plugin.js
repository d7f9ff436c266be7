// Passes what happens in OpenCode to `demur hook opencode`, and its advice to the agent. It does nothing, silently, if
// the program is gone. `demur install opencode` writes this file, with the line that sets PROGRAM.
/* global PROGRAM */
import { execFile } from "node:child_process";

/** The hook ends itself within two seconds; the rest is for a busy machine. */
const TIMEOUT_MS = 10_000;
/** Marks an OpenCode that has loaded this plugin, since a person and their project may each have a copy. */
const LOADED = Symbol.for("demur.plugin");

/**
 * @typedef {{ additionalContext?: string, systemMessage?: string }} Reply
 * @typedef {(...args: unknown[]) => Promise<void>} Callback
 * @typedef {object} Session
 * @property {string} id
 * @property {{ id: string, type?: string }} [parent] Set for a subagent, which OpenCode gives a session of its own.
 * @property {string} [briefing] Set once the session has started in this process.
 * @property {boolean} [working] A turn is under way.
 * @property {{ id: string, modelID: string, summary?: boolean }} [message] The agent's latest.
 * @property {{ id: string, text: string, told: number }} [draft] Its latest text, and how much of that demur has.
 */

/**
 * @param {object} payload
 * @returns {Promise<Reply>}
 */
async function runHook(payload) {
  const options = /** @type {const} */ ({ timeout: TIMEOUT_MS, killSignal: "SIGKILL", windowsHide: true });
  const input = JSON.stringify(payload);
  const stdout = await new Promise((resolve) => {
    const { stdin } = execFile(PROGRAM, ["hook", "opencode"], options, (_, stdout) => resolve(stdout));
    stdin?.on("error", () => {}).end(input);
  });
  return JSON.parse(stdout || "{}");
}

/**
 * An error in a callback would fail the agent's call or the person's prompt.
 * @param {import("@opencode-ai/plugin").Hooks} callbacks
 */
function neverThrowing(callbacks) {
  /** @type {(callback: Callback) => Callback} */
  const guard =
    (callback) =>
    (...args) =>
      callback(...args).catch(() => {});
  return Object.fromEntries(Object.entries(callbacks).map(([name, callback]) => [name, guard(callback)]));
}

/** @type {import("@opencode-ai/plugin").Plugin} */
export const Demur = async (opencode) => {
  if (LOADED in opencode) return {};
  Reflect.set(opencode, LOADED, true);
  /** @type {Map<string, Session>} */
  const sessions = new Map();
  /** Hooks run one at a time, so that demur hears of things in the order in which they happened. */
  let queue = Promise.resolve("");

  /** @param {string} id */
  function sessionOf(id) {
    const session = sessions.get(id) ?? { id };
    sessions.set(id, session);
    return session;
  }

  /** @param {Session} session @returns {string} */
  function rootOf({ id, parent }) {
    return parent ? rootOf(sessionOf(parent.id)) : id;
  }

  /**
   * Gives the advice for the agent, which may be empty.
   * @param {Session} session
   * @param {string} event
   */
  function tell(session, event, fields = {}) {
    const payload = {
      hook_event_name: event,
      session_id: rootOf(session),
      ...(session.parent && { agent_id: session.id, agent_type: session.parent.type }),
      cwd: opencode.directory,
      timestamp: Date.now(),
      model: session.message?.modelID,
      message_id: session.message?.id,
      ...fields,
    };
    const run = async () => {
      const { additionalContext = "", systemMessage: message } = await runHook(payload);
      if (message) showToast(message).catch(() => {});
      return additionalContext;
    };
    return (queue = queue.then(run).catch(() => ""));
  }

  /** @param {string} message */
  async function showToast(message) {
    await opencode.client.tui.showToast({ body: { message, variant: "warning" } });
  }

  /** A quick call can end before the text that announced it is complete, so this also runs before each call. */
  function tellText(/** @type {Session} */ session) {
    const { draft, message } = session;
    if (!draft || message?.summary) return;
    const text = draft.text.slice(draft.told);
    if (text.trim()) tell(session, "text.complete", { part_id: draft.id, text });
    draft.told = draft.text.length;
  }

  return neverThrowing({
    async "chat.message"({ sessionID }, { message, parts }) {
      const session = sessionOf(sessionID);
      session.briefing ??= await tell(session, "session.start");
      session.working = true;
      const text = await tell(session, "chat.message", { parts: parts.filter((part) => part.type === "text") });
      // Parts are ordered by id.
      const id = `${parts.at(-1)?.id}-demur`;
      if (text) parts.push({ id, sessionID, messageID: message.id, type: "text", synthetic: true, text });
    },

    // This runs for every request, so the briefing outlasts a compaction.
    async "experimental.chat.system.transform"({ sessionID = "" }, { system }) {
      const briefing = sessions.get(sessionID)?.briefing;
      if (briefing) system.push(briefing);
    },

    async "experimental.text.complete"({ sessionID, partID }, { text }) {
      const session = sessionOf(sessionID);
      session.draft = { id: partID, text, told: session.draft?.id === partID ? session.draft.told : 0 };
      tellText(session);
    },

    async "tool.execute.after"({ sessionID, callID, tool, args }, result) {
      const session = sessionOf(sessionID);
      // An MCP tool's result has a list of content in place of an output.
      const { content, isError } = /** @type {{ content?: { type: string, text?: string }[], isError?: boolean }} */ (
        result
      );
      const output = result.output ?? content?.filter(({ type }) => type === "text");
      const state = { status: isError ? "error" : "completed", input: args, output, metadata: result.metadata };
      tellText(session);
      const text = await tell(session, "tool.completed", { call_id: callID, tool, state });
      if (text && content) content.push({ type: "text", text });
      else if (text) result.output += `\n\n${text}`;
    },

    async event({ event: given }) {
      // The package's older types lack some of the events that it is sent.
      const event = /** @type {import("@opencode-ai/sdk/v2").Event} */ (given);
      if (event.type === "session.created") {
        const { id, parentID, agent } = event.properties.info;
        if (parentID) sessionOf(id).parent = { id: parentID, type: agent };
      } else if (event.type === "session.deleted") {
        sessions.delete(event.properties.info.id);
      } else if (event.type === "message.updated" && event.properties.info.role === "assistant") {
        const { sessionID, id, modelID, summary } = event.properties.info;
        sessionOf(sessionID).message = { id, modelID, summary };
      } else if (event.type === "message.part.delta") {
        const { draft } = sessionOf(event.properties.sessionID);
        if (draft?.id === event.properties.partID) draft.text += event.properties.delta;
      } else if (event.type === "message.part.updated") {
        onPart(event.properties.part);
      } else if (event.type === "session.error" && event.properties.error?.name === "MessageAbortedError") {
        // The person cut the turn short, so the agent's last words were not its conclusion.
        sessionOf(event.properties.sessionID ?? "").working = false;
      } else if (event.type === "session.idle") {
        const session = sessionOf(event.properties.sessionID);
        if (session.working) tell(session, "session.idle");
        session.working = false;
      }
    },

    // `opencode run` exits as soon as the turn ends.
    async dispose() {
      await queue;
    },
  });

  /** @param {import("@opencode-ai/sdk/v2").Part} part */
  function onPart(part) {
    const session = sessionOf(part.sessionID);
    if (part.type === "text" && part.messageID === session.message?.id && !part.text) {
      session.draft = { id: part.id, text: "", told: 0 };
    } else if (part.type === "tool" && part.state.status === "error") {
      // A call that fails never reaches `tool.execute.after`.
      tellText(session);
      const { messageID, callID, tool, state } = part;
      tell(session, "tool.error", { message_id: messageID, call_id: callID, tool, state });
    } else if (part.type === "tool" && part.tool === "task" && part.state.status === "running") {
      // A subagent that is resumed is not created again.
      const { metadata, input } = part.state;
      const parent = { id: session.id, type: String(input.subagent_type) };
      if (typeof metadata?.sessionId === "string") sessionOf(metadata.sessionId).parent ??= parent;
    }
  }
};
