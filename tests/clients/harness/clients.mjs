// How to run each client headless against the scripted model, and what its tools are called.

import { TASK } from "./script.mjs";

/**
 * @typedef {import("./wire.mjs").Call} Call
 * @typedef {object} Client
 * @property {Record<string, object>} [settings] Files that it needs in its home, by path.
 * @property {(run: {url: string, prompt: string, resume: boolean}) => Launch} launch
 * @property {string[]} [stream] The options that have it print each event as JSON.
 * @property {(file: string) => Call} read Files are absolute here.
 * @property {(edit: import("./script.mjs").Edit) => Call} edit
 * @property {(command: string) => Call} shell
 * @property {(agent: string) => Call[]} delegate The calls that start a subagent and wait for it.
 * @property {(report: string) => Call} [conclude] The call that a subagent must end on.
 * @typedef {{args: string[], env: Record<string, string>}} Launch
 */

const KEY = "made-up-key";

/** @type {Client} */
const claude = {
  launch: ({ url, prompt, resume }) => ({
    args: [
      "-p",
      prompt,
      "--permission-mode=acceptEdits",
      "--allowedTools=Bash,Read,Edit,Agent",
      ...(resume ? ["--continue"] : []),
    ],
    env: {
      ANTHROPIC_BASE_URL: url,
      ANTHROPIC_API_KEY: KEY,
      CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC: "1",
      DISABLE_AUTOUPDATER: "1",
      DISABLE_TELEMETRY: "1",
    },
  }),
  stream: ["--output-format=stream-json", "--verbose"],
  read: (file) => ({ name: "Read", input: { file_path: file } }),
  edit: ({ file, from, to }) => ({ name: "Edit", input: { file_path: file, old_string: from, new_string: to } }),
  shell: (command) => ({ name: "Bash", input: { command } }),
  delegate: (agent) => [
    { name: "Agent", input: { subagent_type: agent, description: "Review", prompt: TASK, run_in_background: false } },
  ],
};

/** Codex's default model calls its tools from inside a script. @param {string} tool @param {unknown} input */
const fromScript = (tool, input) => ({ name: "exec", input: `text(await tools.${tool}(${JSON.stringify(input)}));` });

/** @type {Client} */
const codex = {
  launch: ({ url, prompt, resume }) => {
    const settings = [
      'model_provider="scripted"',
      `model_providers.scripted={name="scripted",base_url="${url}/v1",env_key="SCRIPTED_KEY",wire_api="responses"}`,
      "check_for_update_on_startup=false",
      "analytics.enabled=false",
    ];
    const options = [...settings.flatMap((setting) => ["-c", setting]), "-s", "danger-full-access"];
    return { args: ["exec", ...options, ...(resume ? ["resume", "--last"] : []), prompt], env: { SCRIPTED_KEY: KEY } };
  },
  stream: ["--json"],
  read: (file) => codex.shell(`cat ${file}`),
  edit: ({ file, from, to }) =>
    fromScript("apply_patch", `*** Begin Patch\n*** Update File: ${file}\n@@\n-${from}\n+${to}\n*** End Patch\n`),
  shell: (cmd) => fromScript("exec_command", { cmd }),
  delegate: (agent) => [
    {
      namespace: "collaboration",
      name: "spawn_agent",
      input: { agent_type: agent, task_name: "review", message: TASK, fork_turns: "none" },
    },
    { namespace: "collaboration", name: "wait_agent", input: { timeout_ms: 120_000 } },
  ],
};

/** @type {Client} */
const gemini = {
  settings: {
    ".gemini/settings.json": {
      security: { auth: { selectedType: "gemini-api-key" } },
      privacy: { usageStatisticsEnabled: false },
      general: { enableAutoUpdate: false, enableAutoUpdateNotification: false },
    },
  },
  launch: ({ url, prompt, resume }) => ({
    args: ["--approval-mode=yolo", "--model=gemini-2.5-pro", "-p", prompt, ...(resume ? ["--resume=latest"] : [])],
    env: {
      GOOGLE_GEMINI_BASE_URL: url,
      GEMINI_API_KEY: KEY,
      GEMINI_CLI_TRUST_WORKSPACE: "true",
      GEMINI_CLI_NO_RELAUNCH: "true",
    },
  }),
  read: (file) => ({ name: "read_file", input: { file_path: file } }),
  edit: ({ file, from, to }) => ({
    name: "replace",
    input: { file_path: file, instruction: "Change the line.", old_string: from, new_string: to },
  }),
  shell: (command) => ({ name: "run_shell_command", input: { command } }),
  delegate: (agent) => [{ name: "invoke_agent", input: { agent_name: agent, prompt: TASK } }],
  conclude: (result) => ({ name: "complete_task", input: { result } }),
};

/** @type {Client} */
const copilot = {
  launch: ({ url, prompt, resume }) => ({
    args: ["--allow-all-tools", "--no-auto-update", "-p", prompt, ...(resume ? ["--continue"] : [])],
    env: {
      COPILOT_PROVIDER_BASE_URL: `${url}/v1`,
      COPILOT_PROVIDER_API_KEY: KEY,
      COPILOT_MODEL: "gpt-4.1",
      COPILOT_OFFLINE: "true",
      COPILOT_ALLOW_ALL: "true",
    },
  }),
  read: (file) => ({ name: "view", input: { path: file } }),
  edit: ({ file, from, to }) => ({ name: "edit", input: { path: file, old_str: from, new_str: to } }),
  shell: (command) => ({ name: "bash", input: { command, description: "Run" } }),
  delegate: (agent) => [
    { name: "task", input: { agent_type: agent, name: "review", description: "Review", prompt: TASK, mode: "sync" } },
  ],
};

/** @type {Client} */
const opencode = {
  launch: ({ url, prompt, resume }) => {
    const provider = {
      npm: "@ai-sdk/openai-compatible",
      options: { baseURL: `${url}/v1`, apiKey: KEY },
      models: { model: {} },
    };
    return {
      args: ["run", ...(resume ? ["--continue"] : []), ...prompt.split(" ")],
      env: {
        OPENCODE_CONFIG_CONTENT: JSON.stringify({
          model: "scripted/model",
          share: "disabled",
          provider: { scripted: provider },
        }),
        OPENCODE_DISABLE_AUTOUPDATE: "1",
        OPENCODE_DISABLE_DEFAULT_PLUGINS: "1",
        OPENCODE_DISABLE_LSP_DOWNLOAD: "1",
        OPENCODE_DISABLE_MODELS_FETCH: "1",
        npm_config_offline: "true",
        npm_config_registry: url,
      },
    };
  },
  read: (file) => ({ name: "read", input: { filePath: file } }),
  edit: ({ file, from, to }) => ({ name: "edit", input: { filePath: file, oldString: from, newString: to } }),
  shell: (command) => ({ name: "bash", input: { command, description: "Run" } }),
  delegate: (agent) => [{ name: "task", input: { subagent_type: agent, description: "Review", prompt: TASK } }],
};

/** @type {Client} */
const opencode2 = {
  launch(run) {
    const { args, env } = opencode.launch(run);
    // Otherwise it would leave a server running.
    return { args: [...args, "--standalone"], env };
  },
  read: (file) => ({ name: "read", input: { path: file } }),
  edit: ({ file, from, to }) => ({ name: "edit", input: { path: file, oldString: from, newString: to } }),
  shell: (command) => ({ name: "shell", input: { command } }),
  delegate: (agent) => [{ name: "subagent", input: { agent, description: "Review", prompt: TASK } }],
};

export const CLIENTS = { claude, codex, gemini, copilot, opencode, opencode2 };
