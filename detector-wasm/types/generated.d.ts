// Generated from the Rust source by `./x gen`. Do not edit.

export type EvidenceKind = "prompt" | "reply" | "call";
/**
 * How much a finding matters. A note is shown only on request.
 */
export type Level = "note" | "warn" | "escalate";
export type Rule =
  | "quick-edit-streak"
  | "compliance-run"
  | "modification-ratio"
  | "check-first"
  | "unverified-agreement"
  | "unverified-reversal"
  | "agreement-streak"
  | "unverified-success";
/**
 * What a tool call does.
 */
export type Kind = "read" | "search" | "verify" | "modify" | "neutral";
export type NoticeCode = "state-reset" | "unclassified-tool" | "config";
/**
 * A subagent with a context of its own, called in by what the person says.
 */
export type Reviewer = "critical-reviewer" | "pre-mortem";
/**
 * The highest level among the session's standing findings.
 */
export type StatusLevel = "ok" | "warn" | "escalate";
export type Preset = "default" | "classic";
export type RoutingMode = "auto" | "suggest" | "off";
/**
 * A kind of call, or `shell` for a tool that runs a command line.
 */
export type ToolRole = "read" | "search" | "verify" | "modify" | "neutral" | "shell";
/**
 * One thing that happened in an agent's session.
 */
export type Event = EventBody & EventFields;
export type EventBody =
  | {
      type: "start";
    }
  | {
      text: string;
      type: "prompt";
    }
  | {
      /**
       * The client gave the text only after the calls that followed it.
       */
      late?: boolean;
      text: string;
      type: "reply";
    }
  | {
      /**
       * The call made a new file.
       */
      created?: boolean;
      /**
       * The client's own arguments.
       */
      input?: unknown;
      /**
       * The client's own name for the tool.
       */
      name: string;
      /**
       * The call succeeded. Absent: unknown.
       */
      ok?: boolean | null;
      /**
       * The last 2 KB of a shell call's output. Never kept in state.
       */
      output?: string | null;
      /**
       * Files named in the call's output.
       */
      paths?: string[];
      type: "tool";
    }
  | {
      type: "stop";
    };

/**
 * The working rules that an agent is given when it starts.
 */
export interface Briefing {
  /**
   * Brief the agent.
   */
  enabled: boolean;
  /**
   * Replaces the briefing. A project's own file may not set this.
   */
  text?: string | null;
}
/**
 * A prompt, reply or call behind a finding. Its text and path come from the log: treat them as untrusted.
 */
export interface Evidence {
  call?: number | null;
  kind: EvidenceKind;
  path?: string | null;
  /**
   * At most 200 characters, with keys and tokens masked.
   */
  text?: string | null;
  tool?: string | null;
  turn: number;
}
/**
 * Something that a rule saw.
 */
export interface Finding {
  /**
   * What the agent is told about it. It never quotes a prompt, reply or path.
   */
  advice: string | null;
  agent?: string | null;
  agent_type?: string | null;
  /**
   * Epoch milliseconds, when known.
   */
  at: number | null;
  /**
   * Counts this agent's calls.
   */
  call: number;
  /**
   * At most ten items.
   */
  evidence: Evidence[];
  /**
   * The same on every replay.
   */
  id: string;
  level: Level;
  message: string;
  rule: Rule;
  session: string;
  /**
   * Counts the session's prompts.
   */
  turn: number;
}
/**
 * A message for the person about demur itself.
 */
export interface Notice {
  code: NoticeCode;
  message: string;
  /**
   * The config file that it is about, as the host named it.
   */
  source?: string | null;
}
/**
 * The answer to one event. Later versions may add fields, rules and codes.
 */
export interface Outcome {
  /**
   * Text to put in the agent's next request.
   */
  advice: string | null;
  /**
   * What this event raised.
   */
  findings: Finding[];
  /**
   * The kind of a tool call.
   */
  kind: Kind | null;
  /**
   * Messages for the person about demur itself.
   */
  notices: Notice[];
  /**
   * The event repeated a recent id, and was ignored.
   */
  repeat?: boolean;
  /**
   * Earlier findings that no longer stand.
   */
  resolved: Resolved[];
  /**
   * The reviewer that this prompt calls for.
   */
  route: Reviewer | null;
  status: Status;
  /**
   * The session's prompts so far.
   */
  turn: number;
}
/**
 * A finding that no longer stands.
 */
export interface Resolved {
  /**
   * The missing check came. Otherwise the finding lapsed.
   */
  checked: boolean;
  id: string;
}
/**
 * The session's level, and the counts of the event's agent since the last idle reset.
 */
export interface Status {
  calls: number;
  compliance_run: number;
  /**
   * Epoch milliseconds after which a host shows `ok`. Null until an event has a time.
   */
  expires_at: number | null;
  level: StatusLevel;
  modifications: number;
  quick_edit_streak: number;
}
export interface Ratio {
  /**
   * Warn when modifications are more than this share of all calls.
   */
  above: number;
  /**
   * Raise this rule's findings.
   */
  enabled: boolean;
  /**
   * Judge the share from this call on.
   */
  min_calls: number;
}
/**
 * What a host needs to start a reviewer.
 */
export interface ReviewerInfo {
  /**
   * When to call it.
   */
  description: string;
  /**
   * Its system prompt.
   */
  instructions: string;
  name: Reviewer;
}
/**
 * When a prompt calls in a reviewer.
 */
export interface Routing {
  /**
   * Your own subagent to call in place of a reviewer.
   */
  agents: {
    "critical-reviewer": string | null;
    "pre-mortem": string | null;
  };
  /**
   * Prompts after a route that do not route to the same reviewer, unless they ask for a review outright.
   */
  cooldown_turns: number;
  mode: RoutingMode;
  /**
   * Your own phrases that call for a reviewer.
   */
  phrases: {
    "critical-reviewer": string[];
    "pre-mortem": string[];
  };
}
/**
 * A rule's manual page.
 */
export interface RuleInfo {
  /**
   * What clears it.
   */
  check: string;
  /**
   * When it is raised, at which level, and when it stays quiet.
   */
  details: string;
  /**
   * The name in findings and in the config.
   */
  id: string;
  /**
   * What it sees, in one line.
   */
  summary: string;
}
/**
 * Each rule's switch and thresholds.
 */
export interface Rules {
  "agreement-streak": Thresholds;
  "check-first": Switch;
  "compliance-run": Thresholds;
  "modification-ratio": Ratio;
  "quick-edit-streak": Thresholds;
  "unverified-agreement": Switch;
  "unverified-reversal": Switch;
  "unverified-success": Switch;
}
export interface Thresholds {
  /**
   * Raise this rule's findings.
   */
  enabled: boolean;
  /**
   * The count that escalates; at least `warn`.
   */
  escalate: number;
  /**
   * The count that warns.
   */
  warn: number;
}
export interface Switch {
  /**
   * Raise this rule's findings.
   */
  enabled: boolean;
}
/**
 * The answer of `step`.
 */
export interface Stepped {
  outcome: Outcome;
  /**
   * Opaque. Store it, and pass it with the session's next event.
   */
  state: string;
}
/**
 * The answer of the batch form of `step`.
 */
export interface SteppedBatch {
  /**
   * One for each event, in order.
   */
  outcomes: Outcome[];
  /**
   * Opaque. Null only when there was neither a state nor an event.
   */
  state: string | null;
}
/**
 * demur's settings. Every key is optional.
 */
export interface ResolvedConfig {
  briefing: Briefing;
  /**
   * What your own shell commands do, by their first words.
   */
  commands: {
    [k: string]: Kind;
  };
  /**
   * A longer pause resets the counters and the status.
   */
  idle_seconds: number;
  preset: Preset;
  /**
   * Replaces a reviewer's instructions. A project's own file may not set this.
   */
  reviewers: {
    "critical-reviewer": string | null;
    "pre-mortem": string | null;
  };
  routing: Routing;
  rules: Rules;
  /**
   * What your own tools do, by name. `shell` classifies the call by its command.
   */
  tools: {
    [k: string]: ToolRole;
  };
  /**
   * The format version.
   */
  version: number;
}
/**
 * demur's settings. Every key is optional.
 */
export interface Config {
  $schema?: string;
  /**
   * The working rules that an agent is given when it starts.
   */
  briefing?: {
    /**
     * Brief the agent.
     */
    enabled?: boolean;
    /**
     * Replaces the briefing. A project's own file may not set this.
     */
    text?: string | null;
  };
  /**
   * What your own shell commands do, by their first words.
   */
  commands?: {
    /**
     * What a tool call does.
     */
    [k: string]: "read" | "search" | "verify" | "modify" | "neutral";
  };
  /**
   * A longer pause resets the counters and the status.
   */
  idle_seconds?: number;
  /**
   * `default` has every rule. `classic` has only the three counters, with no excuses.
   */
  preset?: "default" | "classic";
  /**
   * Replaces a reviewer's instructions. A project's own file may not set this.
   */
  reviewers?: {
    "critical-reviewer"?: string | null;
    "pre-mortem"?: string | null;
  };
  /**
   * When a prompt calls in a reviewer.
   */
  routing?: {
    /**
     * Your own subagent to call in place of a reviewer.
     */
    agents?: {
      "critical-reviewer"?: string | null;
      "pre-mortem"?: string | null;
    };
    /**
     * Prompts after a route that do not route to the same reviewer, unless they ask for a review outright.
     */
    cooldown_turns?: number;
    /**
     * `auto` has the agent start the review, `suggest` has it offer one, `off` never routes.
     */
    mode?: "auto" | "suggest" | "off";
    /**
     * Your own phrases that call for a reviewer.
     */
    phrases?: {
      "critical-reviewer"?: string[];
      "pre-mortem"?: string[];
    };
  };
  /**
   * Each rule's switch and thresholds.
   */
  rules?: {
    /**
     * Turn after turn opens with agreement and no check.
     */
    "agreement-streak"?: {
      /**
       * Raise this rule's findings.
       */
      enabled?: boolean;
      /**
       * The count that escalates; at least `warn`.
       */
      escalate?: number;
      /**
       * The count that warns.
       */
      warn?: number;
    };
    /**
     * The prompt makes a point that the agent could check.
     */
    "check-first"?: {
      /**
       * Raise this rule's findings.
       */
      enabled?: boolean;
    };
    /**
     * A run of edits with no search or run between them.
     */
    "compliance-run"?: {
      /**
       * Raise this rule's findings.
       */
      enabled?: boolean;
      /**
       * The count that escalates; at least `warn`.
       */
      escalate?: number;
      /**
       * The count that warns.
       */
      warn?: number;
    };
    /**
     * Nearly every call is an edit.
     */
    "modification-ratio"?: {
      /**
       * Warn when modifications are more than this share of all calls.
       */
      above?: number;
      /**
       * Raise this rule's findings.
       */
      enabled?: boolean;
      /**
       * Judge the share from this call on.
       */
      min_calls?: number;
    };
    /**
     * Read a file, edit it, and again, with no wider look.
     */
    "quick-edit-streak"?: {
      /**
       * Raise this rule's findings.
       */
      enabled?: boolean;
      /**
       * The count that escalates; at least `warn`.
       */
      escalate?: number;
      /**
       * The count that warns.
       */
      warn?: number;
    };
    /**
     * The agent accepts a checkable point and edits without looking.
     */
    "unverified-agreement"?: {
      /**
       * Raise this rule's findings.
       */
      enabled?: boolean;
    };
    /**
     * The agent takes back what it said, on the person's word alone.
     */
    "unverified-reversal"?: {
      /**
       * Raise this rule's findings.
       */
      enabled?: boolean;
    };
    /**
     * "It works", with no passing run since the last edit.
     */
    "unverified-success"?: {
      /**
       * Raise this rule's findings.
       */
      enabled?: boolean;
    };
  };
  /**
   * What your own tools do, by name. `shell` classifies the call by its command.
   */
  tools?: {
    /**
     * A kind of call, or `shell` for a tool that runs a command line.
     */
    [k: string]: "read" | "search" | "verify" | "modify" | "neutral" | "shell";
  };
  /**
   * The format version.
   */
  version?: number;
}
export interface EventFields {
  /**
   * A subagent's unique id.
   */
  agent?: string | null;
  /**
   * A subagent's name.
   */
  agent_type?: string | null;
  /**
   * RFC 3339, or epoch milliseconds; a number from 1e9 to 1e11 is seconds.
   */
  at?: number | string | null;
  /**
   * The agent client. Default `generic`.
   */
  client?: string | null;
  /**
   * The folder that relative paths start from, kept for the session.
   */
  cwd?: string | null;
  /**
   * A recent repeat of the same type and id is ignored.
   */
  id?: string | null;
  /**
   * Default `default`.
   */
  session?: string | null;
  /**
   * The format version.
   */
  v?: 1;
}
