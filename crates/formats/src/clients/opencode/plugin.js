// Passes what happens in OpenCode to `demur hook opencode`, and its advice to the agent. It does nothing, silently, if
// the program is gone. `demur install opencode` writes this file, with the line that sets PROGRAM.
/* global PROGRAM */
import { execFile } from "node:child_process";

/** The hook ends itself within two seconds; the rest is for a busy machine. */
const TIMEOUT_MS = 10_000;
/** Marks an OpenCode that has loaded this plugin, since a person and their project may each have a copy. */
const LOADED = Symbol.for("demur.plugin");

/**
 * @typedef {object} Session
 * @property {string} id
 * @property {{ id: string, type?: string }} [parent] Set for a subagent, which OpenCode gives a session of its own.
 * @property {string} [briefing] Set once the session has started in this process.
 * @property {boolean} [working] A turn is under way.
 * @property {{ id: string, model: string, summary?: boolean }} [message] The agent's latest.
 * @property {{ id: string, text: string, told: number }} [draft] Its latest text, and how much of that demur has.
 */

/**
 * @param {object} payload
 * @returns {Promise<{ additionalContext?: string, systemMessage?: string }>}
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
 * @template {unknown[]} Args
 * @param {(...args: Args) => Promise<unknown>} callback
 * @returns {(...args: Args) => Promise<unknown>}
 */
function neverThrowing(callback) {
  return (...args) => callback(...args).catch(() => {});
}

/** Tells demur of the sessions in one folder. A method that returns text gives the advice for the agent, if any. */
class Reporter {
  /** @type {Map<string, Session>} */
  sessions = new Map();
  /** Hooks run one at a time, so that demur hears of things in the order in which they happened. */
  queue = Promise.resolve("");

  /** @param {string} cwd @param {(message: string) => unknown} [showPerson] */
  constructor(cwd, showPerson) {
    this.cwd = cwd;
    this.showPerson = showPerson;
  }

  /** @param {string} id */
  session(id) {
    const session = this.sessions.get(id) ?? { id };
    this.sessions.set(id, session);
    return session;
  }

  /** @param {Session} session @returns {string} */
  rootOf({ id, parent }) {
    return parent ? this.rootOf(this.session(parent.id)) : id;
  }

  /** @param {Session} session @param {string} event */
  tell(session, event, fields = {}) {
    const payload = {
      hook_event_name: event,
      session_id: this.rootOf(session),
      ...(session.parent && { agent_id: session.id, agent_type: session.parent.type }),
      cwd: this.cwd,
      timestamp: Date.now(),
      model: session.message?.model,
      message_id: session.message?.id,
      ...fields,
    };
    const run = async () => {
      const { additionalContext = "", systemMessage } = await runHook(payload);
      if (systemMessage) this.showPerson?.(systemMessage);
      return additionalContext;
    };
    return (this.queue = this.queue.then(run).catch(() => ""));
  }

  /** @param {Session} session @param {{ type: string, text?: string }[]} parts */
  async prompt(session, parts) {
    session.briefing ??= await this.tell(session, "session.start");
    session.working = true;
    return this.tell(session, "chat.message", { parts: parts.filter(({ type }) => type === "text") });
  }

  /** The text that the agent is writing under this id. @param {Session} session @param {string} id */
  draft(session, id) {
    return session.draft?.id === id ? session.draft : (session.draft = { id, text: "", told: 0 });
  }

  /** Passes on what demur has not had of the draft. @param {Session} session */
  reply(session) {
    const { draft, message } = session;
    if (!draft || message?.summary) return;
    const text = draft.text.slice(draft.told);
    if (text.trim()) this.tell(session, "text.complete", { part_id: draft.id, text });
    draft.told = draft.text.length;
  }

  /** @param {Session} session @param {"tool.completed" | "tool.error"} event @param {object} call */
  call(session, event, call) {
    // A quick call can end before the text that announced it is complete.
    this.reply(session);
    return this.tell(session, event, call);
  }

  /** @param {Session} session */
  stop(session) {
    if (session.working) this.tell(session, "session.idle");
    session.working = false;
  }
}

/** The entry for OpenCode 1. @type {import("@opencode-ai/plugin").Plugin} */
async function server(opencode) {
  if (LOADED in opencode) return {};
  Reflect.set(opencode, LOADED, true);
  const toast = async (/** @type {string} */ message) =>
    opencode.client.tui.showToast({ body: { message, variant: "warning" } });
  const demur = new Reporter(opencode.directory, neverThrowing(toast));

  /** @type {import("@opencode-ai/plugin").Hooks} */
  const hooks = {
    async "chat.message"({ sessionID }, { message, parts }) {
      const text = await demur.prompt(demur.session(sessionID), parts);
      // Parts are ordered by id.
      const id = `${parts.at(-1)?.id}-demur`;
      if (text) parts.push({ id, sessionID, messageID: message.id, type: "text", synthetic: true, text });
    },

    // This runs for every request, so the briefing outlasts a compaction.
    async "experimental.chat.system.transform"({ sessionID = "" }, { system }) {
      const briefing = demur.sessions.get(sessionID)?.briefing;
      if (briefing) system.push(briefing);
    },

    async "experimental.text.complete"({ sessionID, partID }, { text }) {
      const session = demur.session(sessionID);
      demur.draft(session, partID).text = text;
      demur.reply(session);
    },

    async "tool.execute.after"({ sessionID, callID, tool, args }, result) {
      // An MCP tool's result has a list of content in place of an output.
      const { content, isError } = /** @type {{ content?: { type: string, text?: string }[], isError?: boolean }} */ (
        result
      );
      const output = result.output ?? content?.filter(({ type }) => type === "text");
      const state = { status: isError ? "error" : "completed", input: args, output, metadata: result.metadata };
      const text = await demur.call(demur.session(sessionID), "tool.completed", { call_id: callID, tool, state });
      if (text && content) content.push({ type: "text", text });
      else if (text) result.output += `\n\n${text}`;
    },

    // The package's older types lack some of the events that it is sent.
    event: async ({ event }) => onEvent(demur, /** @type {import("@opencode-ai/sdk/v2").Event} */ (event)),

    // `opencode run` exits as soon as the turn ends.
    dispose: async () => void (await demur.queue),
  };
  return Object.fromEntries(Object.entries(hooks).map(([name, hook]) => [name, neverThrowing(hook)]));
}

/** @param {Reporter} demur @param {import("@opencode-ai/sdk/v2").Event} event */
function onEvent(demur, { type, properties }) {
  if (type === "session.created") {
    const { id, parentID, agent } = properties.info;
    if (parentID) demur.session(id).parent = { id: parentID, type: agent };
  } else if (type === "session.deleted") {
    demur.sessions.delete(properties.info.id);
  } else if (type === "message.updated" && properties.info.role === "assistant") {
    const { sessionID, id, modelID, summary } = properties.info;
    demur.session(sessionID).message = { id, model: modelID, summary };
  } else if (type === "message.part.delta") {
    const { draft } = demur.session(properties.sessionID);
    if (draft?.id === properties.partID) draft.text += properties.delta;
  } else if (type === "message.part.updated") {
    onPart(demur, properties.part);
  } else if (type === "session.error" && properties.error?.name === "MessageAbortedError") {
    // The person cut the turn short, so the agent's last words were not its conclusion.
    demur.session(properties.sessionID ?? "").working = false;
  } else if (type === "session.idle") {
    demur.stop(demur.session(properties.sessionID));
  }
}

/** @param {Reporter} demur @param {import("@opencode-ai/sdk/v2").Part} part */
function onPart(demur, part) {
  const session = demur.session(part.sessionID);
  if (part.type === "text" && part.messageID === session.message?.id && !part.text) {
    demur.draft(session, part.id);
  } else if (part.type === "tool" && part.state.status === "error") {
    // A call that fails never reaches `tool.execute.after`.
    const { messageID, callID, tool, state } = part;
    demur.call(session, "tool.error", { message_id: messageID, call_id: callID, tool, state });
  } else if (part.type === "tool" && part.tool === "task" && part.state.status === "running") {
    // A subagent that is resumed is not created again.
    const { metadata, input } = part.state;
    const parent = { id: session.id, type: String(input.subagent_type) };
    if (typeof metadata?.sessionId === "string") demur.session(metadata.sessionId).parent ??= parent;
  }
}

/** The entry for OpenCode 2. @param {OpenCode2} opencode */
async function setup(opencode) {
  const { directory } = opencode.location;
  /** @type {Set<string>} */
  const loaded = Reflect.get(globalThis, LOADED) ?? new Set();
  if (loaded.has(directory)) return;
  Reflect.set(globalThis, LOADED, loaded.add(directory));
  const demur = new Reporter(directory);

  /** @param {string} sessionID */
  async function lookUp(sessionID) {
    if (demur.sessions.has(sessionID)) return demur.session(sessionID);
    const { parentID, agent } = await opencode.session.get({ sessionID });
    return Object.assign(demur.session(sessionID), parentID && { parent: { id: parentID, type: agent } });
  }

  /** The message joins the next request, and never starts one. @param {string} sessionID @param {string} text */
  const advise = (sessionID, text) => text && opencode.session.synthetic({ sessionID, text, resume: false });

  await opencode.session.hook(
    "prompt",
    neverThrowing(async ({ sessionID, prompt: { text } }) =>
      advise(sessionID, await demur.prompt(await lookUp(sessionID), [{ type: "text", text }])),
    ),
  );
  await opencode.session.hook(
    "context",
    neverThrowing(async ({ sessionID, system }) => {
      const text = demur.sessions.get(sessionID)?.briefing;
      if (text) system.push({ type: "text", text });
    }),
  );
  /** `execute` runs a script, whose calls all come with its id. This counts them. @type {Map<string, number>} */
  const scripts = new Map();
  await opencode.tool.hook("execute.before", ({ tool, id }) => void (tool === "execute" && scripts.set(id, 0)));
  await opencode.tool.hook(
    "execute.after",
    neverThrowing(async ({ sessionID, messageID, id, tool, input, status, result, error }) => {
      if (tool === "execute") return scripts.delete(id);
      const place = scripts.get(id);
      if (place !== undefined) scripts.set(id, place + 1);
      const { content, metadata } = result ?? {};
      const output = Array.isArray(content) ? content.filter(({ type }) => type === "text") : content;
      const state = { status, input, output, metadata, error: error?.message };
      const call = { message_id: messageID, call_id: place === undefined ? id : `${id}/${place}`, tool, state };
      return advise(sessionID, await demur.call(await lookUp(sessionID), "tool.completed", call));
    }),
  );

  const listening = new AbortController();
  neverThrowing(async () => {
    for await (const event of opencode.event.subscribe({ signal: listening.signal })) onEvent2(demur, event);
  })();
  return async () => {
    listening.abort();
    loaded.delete(directory);
    await demur.queue;
  };
}

/** @param {Reporter} demur @param {OpenCode2Event} event */
function onEvent2(demur, { type, data }) {
  // One server has the sessions of many folders.
  const session = demur.sessions.get(data.sessionID);
  if (!session) return;
  if (type === "session.step.started") {
    session.message = { id: data.assistantMessageID, model: data.model.id };
    // The end of a background command starts a turn with no prompt.
    session.working = true;
  } else if (type === "session.text.delta") {
    demur.draft(session, `${data.assistantMessageID}/${data.ordinal}`).text += data.delta;
  } else if (type === "session.text.ended") {
    demur.draft(session, `${data.assistantMessageID}/${data.ordinal}`).text = data.text;
    demur.reply(session);
  } else if (type === "session.execution.succeeded") {
    demur.stop(session);
  } else if (type === "session.deleted") {
    demur.sessions.delete(session.id);
  }
}

// OpenCode 2 reports a second plugin with the same id as failed.
export default { id: PROGRAM === "demur" ? "demur.project" : "demur", server, setup };
