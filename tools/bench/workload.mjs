// A seeded, endless agent session, from which the rows make events, hook payloads and transcripts.
// As in public Claude Code logs, there are about 17 calls to a prompt and 3 to a reply.

export const CWD = "/home/dev/shop";

const PROMPTS = [
  "Add a retry with backoff to the uploader, and keep the existing error type.",
  "No, that cache is never cleared, so the totals can't be stale because of it.",
  "let's move the tax rules into their own module and update the callers",
  "Does this look right to you? I'm not sure about the lock order in the worker.",
  "commit this and push, then open a PR against main with a short description",
  "CI is red:\n```\nFAIL test/cart.test.ts\n  expected 1800, received 2000\n    at total (src/cart.ts:41:9)\n```\nplease fix",
];
const REMARKS = [
  "Let me look at how the worker takes the lock before changing anything.",
  "You're right, I missed that case. I'll update the handler now.",
  "Now the callers, which still pass the old options object:",
  "The failure comes from `parseAmount`, which rounds before the discount is applied. I'll move the rounding to the end.",
];
const SUMMARY = `The change is in place and all 48 tests pass.

## What changed
- \`src/upload/retry.ts\` retries a failed request up to three times, doubling the delay each time.
- The uploader keeps its error type, so callers that match on it need no change.
- Requests that the server rejects with a 4xx status are not retried, because they would fail again.

One thing to know: the delay is not capped, which only matters if the limit is raised. Shall I add a cap?`;
const COMMANDS = [
  "npm test -- cart 2>&1 | tail -20",
  "git status --short && git diff --stat",
  "cd /home/dev/shop && rg -n 'parseAmount' src | head -40",
  "sed -n '1,120p' src/cart/total.ts",
  "git add -A && git commit -m \"$(cat <<'EOF'\nRound totals once\n\nRounding each line lost cents.\nEOF\n)\"",
];
const CODE_LINES = [
  'import { prices, type Sku } from "../pricing/cache.js";',
  "export function totalOf(lines: Line[], options: Options = {}): number {",
  "  const subtotal = lines.reduce((sum, line) => sum + line.count * priceOf(line.sku), 0);",
  '  if (subtotal < 0) throw new RangeError("a total cannot be negative");',
  "  // Discounts apply before tax — see the pricing notes.",
  "}",
  "",
];

/**
 * @typedef {{ type: "prompt" | "reply", text: string } | { type: "stop", text: string }} Talk
 * @typedef {{ type: "tool", name: string, input: Record<string, string>, text: string, result: object }} Call
 * @typedef {(Talk | Call) & { id: string, at: number }} Moment
 */

/**
 * @param {number} seed
 * @returns {Generator<Moment, never>}
 */
export function* moments(seed) {
  let state = seed * 7919 + 1;
  const below = (/** @type {number} */ limit) => (state = (state * 48271) % 2147483647) % limit;
  const pick = (/** @type {string[]} */ items) => String(items[below(items.length)]);
  const code = (/** @type {number} */ lines) => Array.from({ length: lines }, () => pick(CODE_LINES)).join("\n");
  let [count, at] = [0, Date.UTC(2026, 2, 2) + seed * 3_600_000];
  const stamp = () => ({ id: `${seed}-${count++}`.padEnd(24, "x"), at: (at += 500 + below(6000)) });

  /** @returns {Call} */
  const call = () => {
    const [roll, file_path] = [below(100), `${CWD}/src/module${below(12)}/file${below(9)}.ts`];
    if (roll < 30) {
      const content = code(20 + below(130));
      return {
        type: "tool",
        name: "Read",
        input: { file_path },
        text: content,
        result: { type: "text", file: { filePath: file_path, content } },
      };
    }
    if (roll < 55) {
      const input = { file_path, old_string: code(6), new_string: code(9) };
      return {
        type: "tool",
        name: "Edit",
        input,
        text: `The file ${file_path} has been updated successfully.`,
        result: { ...input, originalFile: code(40 + below(160)) },
      };
    }
    if (roll < 65) {
      const content = Array.from(
        { length: 8 },
        () => `src/module${below(12)}/file${below(9)}.ts:${below(200)}:${code(1)}`,
      ).join("\n");
      return {
        type: "tool",
        name: "Grep",
        input: { pattern: "priceOf", output_mode: "content" },
        text: content,
        result: { mode: "content", filenames: [], content },
      };
    }
    const stdout = code(3 + below(30));
    return {
      type: "tool",
      name: "Bash",
      input: { command: pick(COMMANDS), description: "Run it" },
      text: stdout,
      result: { stdout, stderr: "", interrupted: false },
    };
  };

  for (;;) {
    yield { type: "prompt", text: pick(PROMPTS), ...stamp() };
    for (let calls = 4 + below(27); calls > 0; calls--) {
      if (below(10) < 3) yield { type: "reply", text: pick(REMARKS), ...stamp() };
      yield { ...call(), ...stamp() };
    }
    yield { type: "reply", text: SUMMARY, ...stamp() };
    yield { type: "stop", text: SUMMARY, ...stamp() };
  }
}

/**
 * @param {Moment} moment
 * @param {string} session
 * @returns {import("demur-wasm").Event}
 */
export function asEvent(moment, session) {
  const common = { session, id: moment.id, at: moment.at, cwd: CWD };
  if (moment.type !== "tool") return { ...common, type: moment.type, text: moment.text };
  const output = moment.name === "Bash" || moment.name === "Grep" ? moment.text.slice(-2048) : undefined;
  return { ...common, type: "tool", name: moment.name, input: moment.input, ok: true, output };
}

/**
 * What Claude Code sends to a hook.
 * @param {Moment} moment
 * @param {{ session_id: string, transcript_path: string, cwd: string }} common
 */
export function asPayload(moment, common) {
  const event = (/** @type {string} */ name, /** @type {object} */ fields) => ({
    ...common,
    hook_event_name: name,
    ...fields,
  });
  switch (moment.type) {
    case "prompt":
      return event("UserPromptSubmit", { prompt_id: moment.id, prompt: moment.text });
    case "reply":
      return event("MessageDisplay", { message_id: moment.id, index: 0, final: true, delta: moment.text });
    case "stop":
      return event("Stop", { stop_hook_active: false, last_assistant_message: moment.text });
    case "tool":
      return event("PostToolUse", {
        tool_name: moment.name,
        tool_input: moment.input,
        tool_response: moment.result,
        tool_use_id: moment.id,
      });
  }
}

/**
 * @param {number} count
 * @param {number} seed
 */
export function firstMoments(count, seed) {
  const source = moments(seed);
  return Array.from({ length: count }, () => source.next().value);
}

/** Fifty sessions of 200 events. */
export function eventSessions() {
  return Array.from({ length: 50 }, (_, seed) =>
    firstMoments(200, seed).map((moment) => asEvent(moment, `session-${seed}`)),
  );
}
