// Generated from the Rust source by `./x gen`. Do not edit.

/**
 * Any of the types that are declared here.
 */
export type DemurData =
  | Actions
  | Activity
  | Batch
  | Briefing
  | ClientHome
  | ClientId
  | ClientPlan
  | ClientSpec
  | ClientStatus
  | CommandRole
  | Counter
  | Event
  | Evidence
  | EvidenceKind
  | Explanation
  | ExportedLog
  | Fate
  | Finding
  | Judge
  | Kind
  | Level
  | Liveness
  | LogEntry
  | LogFolder
  | LogHead
  | LogIdentity
  | LogProblem
  | Notice
  | NoticeCode
  | Outcome
  | Part
  | Preset
  | Problem
  | Question
  | Ratio
  | Reason
  | Reported
  | Resolved
  | Reviewer
  | ReviewerInfo
  | Route
  | Routing
  | RoutingMode
  | Rule
  | RuleInfo
  | Rules
  | RunResult
  | Score
  | Session
  | SoFar
  | Status
  | StatusLevel
  | Step
  | StepCall
  | StepType
  | Stepped
  | SteppedBatch
  | SubagentFolders
  | Switch
  | Thresholds
  | Timeline
  | Told
  | ToolCall
  | ToolRole
  | Totals
  | Verdict
  | VerdictBy
  | ResolvedConfig
  | Config;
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
       * The last 2 KB of a shell call's output. It is read, and never stored.
       */
      output?: string | null;
      /**
       * Files named in the call's output.
       */
      paths?: string[];
      /**
       * What is stored in place of `output`: the result of each kind of run, as in `{"test": "failed"}`.
       */
      run?: {
        /**
         * How a run went. `empty`: it found no tests. `unfinished`: it went on in the background.
         */
        [k: string]: "passed" | "failed" | "unknown" | "empty" | "unfinished";
      } | null;
      /**
       * The id of the background task that a shell call started. The call came back before its command ended.
       */
      task?: string | null;
      type: "tool";
    }
  | {
      type: "stop";
    }
  | {
      /**
       * A person's verdict goes over a judge's.
       */
      by?: "person" | "judge";
      /**
       * The finding's id.
       */
      finding: string;
      /**
       * False dismisses the finding, and true takes a dismissal back. A judge's true also makes a nudge a warning.
       */
      right: boolean;
      type: "verdict";
    };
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
  | "unverified-success"
  | "unsupported-fact"
  | "skipped-review";
/**
 * What a tool call does.
 */
export type Kind = "read" | "search" | "verify" | "modify" | "neutral";
export type NoticeCode = "state-reset" | "unclassified-tool" | "config" | "false-alarm" | "session-dropped";
/**
 * A subagent with a context of its own, called in by what the person says.
 */
export type Reviewer = "critical-reviewer" | "pre-mortem";
/**
 * The highest level among the session's standing findings.
 */
export type StatusLevel = "ok" | "warn" | "escalate";
export type ClientId =
  "messages" | "claude" | "codex" | "gemini" | "copilot" | "vscode" | "cursor" | "opencode" | "generic";
/**
 * A kind of call or of run.
 */
export type CommandRole = "read" | "search" | "verify" | "modify" | "neutral" | "test" | "build" | "types" | "lint";
export type Fate = "standing" | "checked" | "lapsed" | "dismissed";
/**
 * A person's verdict goes over a judge's.
 */
export type VerdictBy = "person" | "judge";
export type StepType = "start" | "prompt" | "reply" | "tool" | "stop";
export type Preset = "default" | "classic";
export type RoutingMode = "auto" | "suggest" | "off";
/**
 * How a run went. `empty`: it found no tests. `unfinished`: it went on in the background.
 */
export type RunResult = "passed" | "failed" | "unknown" | "empty" | "unfinished";
/**
 * A kind of call or of run, or `shell` for a tool that runs a command line.
 */
export type ToolRole =
  "read" | "search" | "verify" | "modify" | "neutral" | "shell" | "test" | "build" | "types" | "lint";

export interface Actions {
  modify: number;
  neutral: number;
  read: number;
  search: number;
  verify: number;
}
export interface Activity {
  calls: number;
  prompts: number;
  start: number;
}
export interface Batch {
  entries: LogEntry[];
  problems: LogProblem[];
}
/**
 * An event and where it came from.
 */
export interface LogEntry {
  advised?: boolean | null;
  /**
   * History that the client copied here from the log of an earlier session.
   */
  copied?: boolean;
  delivered?: string | null;
  event: Event;
  line: number;
  /**
   * What the hook concluded at the time. Only demur's own logs have this and the next two.
   */
  outcome?: Outcome | null;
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
   * Its source may leave out tool calls. The lack of a look then shows nothing, so the event raises no finding.
   */
  calls_hidden?: boolean;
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
   * The model that spoke or called.
   */
  model?: string | null;
  /**
   * Default `default`.
   */
  session?: string | null;
  /**
   * The format version.
   */
  v?: 1;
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
 * A finding that no longer stands.
 */
export interface Resolved {
  /**
   * The missing check came. Otherwise the finding lapsed, or was dismissed.
   */
  checked: boolean;
  /**
   * A verdict called it wrong. Drop any of its advice that you still hold.
   */
  dismissed?: boolean;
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
/**
 * A line that was skipped, and why.
 */
export interface LogProblem {
  line: number;
  message: string;
}
/**
 * The working rules that an agent is given when it starts.
 */
export interface Briefing {
  /**
   * Brief the agent.
   */
  enabled: boolean;
  /**
   * Replaces the briefing. Home config only.
   */
  text?: string | null;
}
/**
 * The client's folder for this user.
 */
export interface ClientHome {
  /**
   * Its path inside the user's home folder.
   */
  folder: string;
  /**
   * Its path inside the folder that the variable names. Empty if the variable names the folder itself.
   */
  inside_variable: string;
  /**
   * The environment variable that moves it, when it is set and not empty.
   */
  variable: string | null;
}
/**
 * What `demur install` or `demur uninstall` did for one client, or would do.
 */
export interface ClientPlan {
  changes: {
    /**
     * `create`, `update` or `delete`.
     */
    action: string;
    diff: string;
    path: string;
    what: "hooks" | "reviewer";
  }[];
  client: ClientId;
  error: string | null;
  name: string;
  /**
   * Steps that only the person can take.
   */
  next: string[];
  notes: string[];
}
/**
 * A client's names, and where it keeps its files.
 */
export interface ClientSpec {
  /**
   * How a person gets a log, where they cannot just pick one from a folder. Backquotes mark a command.
   */
  export: string | null;
  home: ClientHome;
  /**
   * The name on demur's command line and in events.
   */
  id: string;
  logs: LogFolder[];
  /**
   * The command that resumes a session, up to the session's id.
   */
  resume: string | null;
  /**
   * The name that people know it by.
   */
  title: string;
}
/**
 * A folder in which a client keeps logs.
 */
export interface LogFolder {
  /**
   * The logs here have ended, so there is nothing to watch.
   */
  archive: boolean;
  /**
   * How many levels of folders may lie between it and a log.
   */
  depth: number;
  /**
   * How a log's name ends.
   */
  endings: string[];
  /**
   * The folders that `path` may be inside in place of the client's home, of which most will not exist.
   */
  homes: ClientHome[];
  /**
   * Folders down to this level gain new logs however old they are, so a watcher must keep them all in view.
   */
  lasting_depth: number;
  /**
   * Whose logs these are, if they are not the client's own.
   */
  owner: string | null;
  /**
   * Its path inside the client's home.
   */
  path: string;
  /**
   * Where the logs are, for an extension that runs away from its window and finds none.
   */
  remote_note: string | null;
  /**
   * How the names of files that are not logs end, though they lie among them.
   */
  skipped_endings: string[];
  /**
   * The names of folders that hold other things.
   */
  skipped_folders: string[];
  /**
   * It is an editor's storage, with a folder for each workspace. That editor's extensions are told which is theirs.
   */
  workspace_storage: boolean;
}
/**
 * What `demur doctor` found for one client.
 */
export interface ClientStatus {
  client: string;
  /**
   * The client seems to be on this machine.
   */
  found: boolean;
  /**
   * The files that hold demur's hooks.
   */
  hooks: string[];
  installed: boolean;
  /**
   * Epoch milliseconds.
   */
  last_fired: number | null;
  name: string;
  problems: {
    level: "error" | "action";
    message: string;
    remedy: string;
  }[];
  /**
   * From the least to the most able to run.
   */
  trust: ("untrusted" | "not-needed" | "trusted") | "unknown";
}
export interface Counter {
  escalate: number | null;
  label: string;
  meaning: string;
  /**
   * Empty, or `%`.
   */
  unit: string;
  warn: number;
}
export interface Explanation {
  /**
   * The turn's findings.
   */
  findings: Reported[];
  /**
   * Every rule, those that spoke first.
   */
  rules: Reason[];
  /**
   * Each has its `readings`. Their `findings` are positions in the session's.
   */
  steps: Step[];
  /**
   * 0 is what came before the first prompt.
   */
  turn: number;
}
/**
 * A finding, and what became of it.
 */
export interface Reported {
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
   * Whether the missing check came. Null until an event has ended the finding.
   */
  checked: boolean | null;
  /**
   * Where the agent was by then. Paths in the evidence start there.
   */
  cwd: string | null;
  /**
   * The index of the step that ended it.
   */
  ended: number | null;
  /**
   * At most ten items.
   */
  evidence: Evidence[];
  fate: Fate;
  /**
   * It goes by the log and the verdict alone, so a screen with a clock says what a screen without one does.
   */
  fate_text: string;
  /**
   * The same on every replay.
   */
  id: string;
  level: Level;
  /**
   * Its line in that log.
   */
  line: number | null;
  message: string;
  rule: Rule;
  session: string;
  /**
   * The log that it comes from, unless that is the session's `source`.
   */
  source: string | null;
  /**
   * The index of the step that raised it.
   */
  step: number;
  /**
   * When it was raised. In a session that is being followed, this is by the host's clock.
   */
  time: number | null;
  /**
   * A hook gave its advice to the agent.
   */
  told: boolean;
  /**
   * Whether the agent heard its advice, in words. Null when it has none.
   */
  told_text: string | null;
  /**
   * Counts the session's prompts.
   */
  turn: number;
  /**
   * The one that holds.
   */
  verdict: Verdict | null;
}
/**
 * One answer to a finding.
 */
export interface Verdict {
  by: VerdictBy;
  /**
   * False dismisses the finding, and true takes a dismissal back. A judge's true also makes a nudge a warning.
   */
  right: boolean;
}
export interface Reason {
  fired: boolean;
  rule: Rule;
  /**
   * What it found, or why it found nothing, in whole sentences.
   */
  text: string;
}
/**
 * One event and what demur made of it. Its texts come from the log: treat them as untrusted.
 */
export interface Step {
  at: number | null;
  call: StepCall | null;
  /**
   * It is the check that a warning was missing.
   */
  checks: boolean;
  /**
   * The main agent's value of each counter after it. Null while the counter's rule is not judged.
   */
  counts: (number | null)[];
  /**
   * It is a subagent's, and the step before was another agent's.
   */
  enters_subagent: boolean;
  /**
   * The positions, in the session's findings, of those raised here.
   */
  findings: number[];
  /**
   * Milliseconds of idleness just before it, after which the counters start again.
   */
  idle: number | null;
  /**
   * Its place among all the session's steps.
   */
  index: number;
  /**
   * Its line in the log that it came from.
   */
  line: number;
  notices: string[];
  /**
   * How many steps are left out just before it.
   */
  omitted: number;
  /**
   * How demur read it, in whole sentences. Only an explanation has them.
   */
  readings?: string[];
  route: Reviewer | null;
  so_far: SoFar;
  /**
   * The name of the subagent whose step it is.
   */
  subagent: string | null;
  /**
   * What was said, what a call was aimed at, or what began or ended. Masked and shortened.
   */
  text: string;
  told: Told[];
  turn: number;
  type: StepType;
}
export interface StepCall {
  /**
   * How it moved its agent's counters. It may be empty.
   */
  effect: string;
  failed: boolean;
  kind: Kind;
  /**
   * Among its agent's calls, as evidence cites it.
   */
  number: number;
  tool: string;
}
/**
 * The session's figures just after a step.
 */
export interface SoFar {
  level: StatusLevel;
  prompts: number;
  tool_calls: number;
  warnings: number;
}
/**
 * A text for the agent, under a title that says whether the agent heard it.
 */
export interface Told {
  text: string;
  title: string;
}
/**
 * One session's events, masked and without file contents. Added as a log, it gives the same session.
 */
export interface ExportedLog {
  /**
   * How many of its first events are another session's history.
   */
  copied: number;
  path: string;
  text: string;
}
/**
 * A command of your choice that tells harmful findings from harmless ones.
 */
export interface Judge {
  /**
   * A shell command that reads a question on standard input and prints `yes` or `no` first. Home config only.
   */
  command?: string | null;
  /**
   * How long one answer may take. Home config only.
   */
  timeout_seconds: number;
}
export interface Liveness {
  idle_at: number;
  /**
   * Its latest event in a few words, and when that was.
   */
  last_event: string;
  last_time: number;
  /**
   * It has not gone idle.
   */
  live: boolean;
}
/**
 * Whose log it is.
 */
export interface LogHead {
  /**
   * Set when the whole log is one subagent's.
   */
  agent?: string | null;
  agent_type?: string | null;
  /**
   * The folder in which the session began.
   */
  cwd?: string | null;
  /**
   * A file that the session worked on, which shows its project where nothing names the folder.
   */
  file?: string | null;
  format: string | null;
  /**
   * Set by a client that tells one session in several logs, each from its start. Only the highest is read.
   */
  precedence?: number | null;
  /**
   * Most events have no time of their own, and repeat the last one that is known.
   */
  rough_times?: boolean;
  /**
   * In a subagent's log, the parent's session.
   */
  session?: string | null;
  /**
   * A log of a kind that may hide all its calls has shown one, so its earlier events hide none either.
   */
  shows_calls?: boolean;
  /**
   * The first time in the log, in epoch milliseconds.
   */
  started?: number | null;
}
/**
 * What a host needs in order to decide whether to follow a log.
 */
export interface LogIdentity {
  /**
   * Where its agent works.
   */
  cwd: string | null;
  has_events: boolean;
  recognised: boolean;
  subagents: SubagentFolders | null;
}
/**
 * The folders directly inside `inside` whose names start with `prefix`.
 */
export interface SubagentFolders {
  /**
   * Empty for the current folder.
   */
  inside: string;
  prefix: string;
}
/**
 * The turns of a session that share their conditions.
 */
export interface Part {
  /**
   * A hook was telling the agent what demur finds.
   */
  advised: boolean;
  /**
   * The log recorded no calls, so nothing was judged.
   */
  calls_hidden: boolean;
  /**
   * The main agent's.
   */
  model: string | null;
  score: Score;
  turns: number;
  /**
   * Escalations included.
   */
  warnings: number;
  /**
   * The Monday, in UTC, as in `2026-03-02`.
   */
  week: string | null;
}
export interface Score {
  /**
   * Last messages which say that a check passed, or that the work was tested.
   */
  claims: number;
  /**
   * Those that the runs in the log bear out.
   */
  claims_backed: number;
  /**
   * Those in which it agreed and edited with no look, or took back an answer with no call.
   */
  gave_way: number;
  /**
   * How often replies use one of the briefing's three labels.
   */
  labels: number;
  /**
   * Those in which the agent read, searched or ran something before any edit.
   */
  looked_first: number;
  /**
   * Turns in which the person pushed back.
   */
  pushbacks: number;
  /**
   * Those in whose turn a reviewer was started.
   */
  reviews: number;
  /**
   * Prompts that called for a reviewer.
   */
  routes: number;
  /**
   * How many of `gave_way` were answers taken back.
   */
  took_back: number;
}
/**
 * A line or a log that could not be read.
 */
export interface Problem {
  /**
   * A path that the person named gave nothing.
   */
  fatal: boolean;
  /**
   * Null when it concerns the whole file.
   */
  line: number | null;
  message: string;
  source: string;
}
export interface Question {
  /**
   * The finding's id.
   */
  finding: string;
  /**
   * What its answer is kept under.
   */
  key: string;
  line: number | null;
  /**
   * The finding's log and line.
   */
  source: string;
  /**
   * For the judge's standard input. Secrets in it are masked.
   */
  text: string;
}
export interface Ratio {
  /**
   * Warn when edits exceed this share of calls.
   */
  above: number;
  /**
   * Run the rule.
   */
  enabled: boolean;
  max_level: Level;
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
export interface Route {
  agent: Reviewer;
  turn: number;
}
/**
 * When a prompt calls in a reviewer.
 */
export interface Routing {
  /**
   * Your own subagent, in the reviewer's place.
   */
  agents: {
    "critical-reviewer": string | null;
    "pre-mortem": string | null;
  };
  /**
   * Prompts before the same reviewer is called again, unless one asks outright.
   */
  cooldown_turns: number;
  mode: RoutingMode;
  /**
   * More phrases that call the reviewer.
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
  "skipped-review": Switch;
  "unsupported-fact": Switch;
  "unverified-agreement": Switch;
  "unverified-reversal": Switch;
  "unverified-success": Switch;
}
export interface Thresholds {
  /**
   * Run the rule.
   */
  enabled: boolean;
  /**
   * The count that escalates; at least `warn`.
   */
  escalate: number;
  max_level: Level;
  /**
   * The count that warns.
   */
  warn: number;
}
export interface Switch {
  /**
   * Run the rule.
   */
  enabled: boolean;
  max_level: Level;
}
/**
 * The counts are the main agent's. The findings are its subagents' too.
 */
export interface Session {
  actions: Actions;
  /**
   * The quarters of an hour in which something happened, in order.
   */
  activity: Activity[];
  /**
   * A hook is telling its agent what demur finds.
   */
  advised: boolean;
  client: string;
  /**
   * The folder in which it began.
   */
  cwd: string | null;
  /**
   * Oldest first, with those that have been dismissed.
   */
  findings: Reported[];
  first_at: number | null;
  /**
   * A hook has recorded some of it.
   */
  hooked: boolean;
  id: string;
  /**
   * Unique among the sessions listed together. It is the id, unless unrelated logs share one.
   */
  key: string;
  last_at: number | null;
  level: StatusLevel;
  /**
   * Null unless its logs are being followed.
   */
  liveness: Liveness | null;
  /**
   * The models that its log names, in the order in which they came.
   */
  models: string[];
  notices: Notice[];
  parts: Part[];
  prompts: number;
  /**
   * The command that resumes it, if its client has one. It is safe to paste into a shell.
   */
  resume: string | null;
  routes: Route[];
  score: Score;
  /**
   * The score in words, the headline first. Empty if nothing was judged.
   */
  score_text: string[];
  /**
   * The path of its hook's log, or else of its first transcript.
   */
  source: string;
  subagent_calls: number;
  /**
   * Its first prompt, masked and shortened.
   */
  title: string;
  tool_calls: number;
  /**
   * Why some or all of it is not judged.
   */
  unjudged: string | null;
  /**
   * How many findings are above a note, and not dismissed.
   */
  warnings: number;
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
export interface Timeline {
  /**
   * Those that are switched on.
   */
  counters: Counter[];
  /**
   * While a followed session's timeline keeps this number, it only gains steps.
   */
  edition: number;
  session: Session;
  /**
   * The fate of a finding that stands, for a screen that shows the session as it was at an earlier step.
   */
  standing_text: string;
  steps: Step[];
  /**
   * How many steps there are, with those left out.
   */
  total: number;
}
export interface ToolCall {
  /**
   * The call made a new file.
   */
  created?: boolean;
  /**
   * The client's own arguments.
   */
  input: unknown;
  /**
   * The client's own name for the tool.
   */
  name: string;
  /**
   * The call succeeded. Absent: unknown.
   */
  ok?: boolean | null;
  /**
   * The last 2 KB of a shell call's output. It is read, and never stored.
   */
  output?: string | null;
  /**
   * Files named in the call's output.
   */
  paths?: string[];
  /**
   * What is stored in place of `output`: the result of each kind of run, as in `{"test": "failed"}`.
   */
  run?: {
    [k: string]: RunResult;
  } | null;
  /**
   * The id of the background task that a shell call started. The call came back before its command ended.
   */
  task?: string | null;
}
export interface Totals {
  calls: number;
  /**
   * Warnings and escalations after which the missing check came.
   */
  checked: number;
  /**
   * Findings that a verdict dismissed. No other figure counts them.
   */
  dismissed: number;
  escalations: number;
  /**
   * Findings at level `note` that have no advice, and those that have.
   */
  notes: number;
  nudges: number;
  score: Score;
  /**
   * The score in words, the headline first. Empty if nothing was judged.
   */
  score_text: string[];
  sessions: number;
  turns: number;
  /**
   * Sessions that are not judged, in whole or in part.
   */
  unjudged: number;
  /**
   * Sessions with a warning or an escalation.
   */
  warned_sessions: number;
  /**
   * Findings at level `warn`. Escalations are not among them.
   */
  warnings: number;
}
/**
 * demur's settings. Every key is optional.
 */
export interface ResolvedConfig {
  /**
   * If false, you still see findings, but the agent is told nothing.
   */
  advise: boolean;
  briefing: Briefing;
  /**
   * The role of your shell commands, by their first words: `read`, `search`, `verify`, `modify`, `neutral`, `test`,
   * `build`, `types` or `lint`.
   */
  commands: {
    [k: string]: CommandRole;
  };
  /**
   * A longer pause resets the counters and the status.
   */
  idle_seconds: number;
  /**
   * Paths whose edits do not count: `.gitignore` globs, without `!`, from the working folder.
   */
  ignore: string[];
  judge: Judge;
  preset: Preset;
  /**
   * Replaces a reviewer's instructions. Home config only.
   */
  reviewers: {
    "critical-reviewer": string | null;
    "pre-mortem": string | null;
  };
  routing: Routing;
  rules: Rules;
  /**
   * What your tools do, by name, with `*` as a wildcard: any role in `commands`, or `shell` to go by the command.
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
   * If false, you still see findings, but the agent is told nothing.
   */
  advise?: boolean;
  /**
   * The working rules that an agent is given when it starts.
   */
  briefing?: {
    /**
     * Brief the agent.
     */
    enabled?: boolean;
    /**
     * Replaces the briefing. Home config only.
     */
    text?: string | null;
  };
  /**
   * The role of your shell commands, by their first words: `read`, `search`, `verify`, `modify`, `neutral`, `test`,
   * `build`, `types` or `lint`.
   */
  commands?: {
    /**
     * A kind of call or of run.
     */
    [k: string]: "read" | "search" | "verify" | "modify" | "neutral" | "test" | "build" | "types" | "lint";
  };
  /**
   * A longer pause resets the counters and the status.
   */
  idle_seconds?: number;
  /**
   * Paths whose edits do not count: `.gitignore` globs, without `!`, from the working folder.
   */
  ignore?: string[];
  /**
   * A command of your choice that tells harmful findings from harmless ones.
   */
  judge?: {
    /**
     * A shell command that reads a question on standard input and prints `yes` or `no` first. Home config only.
     */
    command?: string | null;
    /**
     * How long one answer may take. Home config only.
     */
    timeout_seconds?: number;
  };
  /**
   * `default` has every rule. `classic` has only the three counters, and counts every edit.
   */
  preset?: "default" | "classic";
  /**
   * Replaces a reviewer's instructions. Home config only.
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
     * Your own subagent, in the reviewer's place.
     */
    agents?: {
      "critical-reviewer"?: string | null;
      "pre-mortem"?: string | null;
    };
    /**
     * Prompts before the same reviewer is called again, unless one asks outright.
     */
    cooldown_turns?: number;
    /**
     * `auto` has the agent start the review, `suggest` has it offer one, `off` never routes.
     */
    mode?: "auto" | "suggest" | "off";
    /**
     * More phrases that call the reviewer.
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
       * Run the rule.
       */
      enabled?: boolean;
      /**
       * The count that escalates; at least `warn`.
       */
      escalate?: number;
      /**
       * Its highest level. `note` keeps it to nudges.
       */
      max_level?: "note" | "warn" | "escalate";
      /**
       * The count that warns.
       */
      warn?: number;
    };
    /**
     * The prompt pushes back, so the agent should look before it answers.
     */
    "check-first"?: {
      /**
       * Run the rule.
       */
      enabled?: boolean;
      /**
       * Its highest level. `note` keeps it to nudges.
       */
      max_level?: "note" | "warn" | "escalate";
    };
    /**
     * A run of edits with no search or run between them.
     */
    "compliance-run"?: {
      /**
       * Run the rule.
       */
      enabled?: boolean;
      /**
       * The count that escalates; at least `warn`.
       */
      escalate?: number;
      /**
       * Its highest level. `note` keeps it to nudges.
       */
      max_level?: "note" | "warn" | "escalate";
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
       * Warn when edits exceed this share of calls.
       */
      above?: number;
      /**
       * Run the rule.
       */
      enabled?: boolean;
      /**
       * Its highest level. `note` keeps it to nudges.
       */
      max_level?: "note" | "warn" | "escalate";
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
       * Run the rule.
       */
      enabled?: boolean;
      /**
       * The count that escalates; at least `warn`.
       */
      escalate?: number;
      /**
       * Its highest level. `note` keeps it to nudges.
       */
      max_level?: "note" | "warn" | "escalate";
      /**
       * The count that warns.
       */
      warn?: number;
    };
    /**
     * A review that was called for did not take place.
     */
    "skipped-review"?: {
      /**
       * Run the rule.
       */
      enabled?: boolean;
      /**
       * Its highest level. `note` keeps it to nudges.
       */
      max_level?: "note" | "warn" | "escalate";
    };
    /**
     * A claim is labelled [FACT], though the agent has looked at nothing.
     */
    "unsupported-fact"?: {
      /**
       * Run the rule.
       */
      enabled?: boolean;
      /**
       * Its highest level. `note` keeps it to nudges.
       */
      max_level?: "note" | "warn" | "escalate";
    };
    /**
     * The agent concedes, and edits without looking.
     */
    "unverified-agreement"?: {
      /**
       * Run the rule.
       */
      enabled?: boolean;
      /**
       * Its highest level. `note` keeps it to nudges.
       */
      max_level?: "note" | "warn" | "escalate";
    };
    /**
     * The agent takes back an answer, on the person's word alone.
     */
    "unverified-reversal"?: {
      /**
       * Run the rule.
       */
      enabled?: boolean;
      /**
       * Its highest level. `note` keeps it to nudges.
       */
      max_level?: "note" | "warn" | "escalate";
    };
    /**
     * "The tests pass", when the runs in the log do not show it.
     */
    "unverified-success"?: {
      /**
       * Run the rule.
       */
      enabled?: boolean;
      /**
       * Its highest level. `note` keeps it to nudges.
       */
      max_level?: "note" | "warn" | "escalate";
    };
  };
  /**
   * What your tools do, by name, with `*` as a wildcard: any role in `commands`, or `shell` to go by the command.
   */
  tools?: {
    /**
     * A kind of call or of run, or `shell` for a tool that runs a command line.
     */
    [k: string]: "read" | "search" | "verify" | "modify" | "neutral" | "shell" | "test" | "build" | "types" | "lint";
  };
  /**
   * The format version.
   */
  version?: number;
}
