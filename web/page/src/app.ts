// Joins the parts: a source of events and the settings make a timeline, and the player picks how much is shown.

import type { Config, Event, Reported } from "demur-wasm";
import { explain, replay } from "demur-wasm/web";
import { messageOf } from "../../timeline/errors.js";
import { dismissedRules, isWarning } from "../../timeline/kinds.js";
import { renderTimeline, showFinding } from "../../timeline/view.js";
import { wireAgent } from "./agent.js";
import { Card } from "./card.js";
import { resolve, withRule } from "./config.js";
import { find, onClick, radios, tabs } from "./controls.js";
import { wireIntake } from "./logs/intake.js";
import { LogPanel } from "./logs/panel.js";
import { wireOffer } from "./offer.js";
import { Player } from "./player.js";
import { rewind } from "./rewind.js";
import {
  MODES,
  type Page,
  THEMES,
  followOtherTabs,
  forgetAll,
  freshPage,
  latestPage,
  loadLog,
  loadPage,
  savePage,
  sharedPart,
} from "./saved.js";
import { wireSettings } from "./settings.js";
import { STORIES, type Story } from "./stories.js";

const UNSAVED = "This browser’s storage is full or switched off. Everything works, but a reload will start afresh.";

export class App {
  #page = orReport(loadPage) ?? freshPage();
  /** Names the session in the player. */
  #loaded = "";
  /** A lone session opens on its last warning, and one of many on its clearest. */
  #focus: string | undefined;

  /** The player's position at the last drawing. */
  #drawnTo = 0;

  readonly #timeline = find("timeline");
  readonly #theme = find("theme", HTMLSelectElement);
  readonly #log: LogPanel;
  readonly #card = new Card(({ id }) => showFinding(this.#timeline, id));
  readonly #player: Player = new Player(
    (sought) => this.#draw(sought),
    () => this.#savePlace(),
  );
  readonly #selectTab = tabs(MODES, (mode) => this.#enter(mode));
  readonly #checkStory = radios(find("stories"), STORIES, (story) => this.#change({ story, paused: null }));
  readonly #showSettings = wireSettings(
    () => this.#page.config,
    (config) => this.#configure(config),
  );
  readonly #showOffer = wireOffer((rule, accepted) => {
    this.#change({ offered: [...this.#page.offered, rule] });
    if (accepted) this.#configure(withRule(this.#page.config, rule, { max_level: "note" }));
  });
  readonly #showMoves = wireAgent(
    () => this.#page,
    (moves) => this.#change(moves),
  );

  constructor(module: WebAssembly.Module) {
    this.#log = new LogPanel(module, {
      config: () => this.#page.config,
      verdicts: () => this.#page.verdicts,
      session: () => this.#page.session,
      chose: (session) => this.#save(this.#page.mode === "log" ? { session, paused: null } : { session }),
      judged: (wanted) => {
        this.#load();
        if (wanted) this.#goTo(wanted.finding);
      },
    });
    wireIntake((logs, beside) => {
      this.#enter("log");
      void this.#log.read(logs, beside);
    });
    this.#theme.addEventListener("change", () =>
      this.#change({ theme: THEMES[this.#theme.selectedIndex] ?? "system" }),
    );
    onClick("clear", () => {
      forgetAll();
      this.#reset();
    });
    followOtherTabs({
      showsLog: () => this.#log.timeline !== undefined,
      changed: () => this.#catchUp(),
      cleared: () => this.#reset(),
    });
  }

  start(): void {
    find("stage").hidden = false;
    const kept = orReport(loadLog);
    if (kept) void this.#log.restore(kept);
    this.#load();
  }

  get #story(): Story {
    return STORIES.find(({ id }) => id === this.#page.story) ?? STORIES[0];
  }

  #enter(mode: Page["mode"]): void {
    if (mode !== this.#page.mode) this.#change({ mode, paused: null });
  }

  #configure(config: Config): void {
    this.#change({ config });
    void this.#log.judge();
  }

  /** The story or the visitor's own session, with the visitor's verdicts. */
  get #script(): Event[] {
    const { mode, events, dismissed } = this.#page;
    const prefix = `${this.#scriptName} `;
    const verdicts = dismissed
      .filter((entry) => entry.startsWith(prefix))
      .map((entry): Event => ({ type: "verdict", finding: entry.slice(prefix.length), right: false }));
    return mode === "log" ? [] : [...(mode === "story" ? this.#story.events : events), ...verdicts];
  }

  get #scriptName(): string {
    return this.#page.mode === "story" ? `story:${this.#story.id}` : "agent";
  }

  async #answer({ id }: Reported, dismiss: boolean): Promise<void> {
    if (this.#page.mode === "log") {
      const line = await this.#log.verdictLine(id, dismiss);
      this.#save({ verdicts: this.#page.verdicts + line });
      return this.#log.judge();
    }
    const entry = `${this.#scriptName} ${id}`;
    const others = this.#page.dismissed.filter((other) => other !== entry);
    this.#change({ dismissed: dismiss ? [...others, entry] : others });
  }

  /** Brings the timeline into view, for a visitor who comes from the history below it. */
  #goTo(finding: string | undefined): void {
    this.#player.go(Infinity, false);
    find("stage").scrollIntoView();
    if (!finding) return find("log-session").focus();
    this.#card.choose(finding);
    showFinding(this.#timeline, finding);
  }

  /** Takes over what another tab changed, so that the next save here does not undo it. */
  #catchUp(): void {
    const [mine, theirs] = [this.#page, latestPage() ?? this.#page];
    if (JSON.stringify(sharedPart(mine)) === JSON.stringify(sharedPart(theirs))) return;
    this.#page = { ...mine, ...sharedPart(theirs) };
    this.#load();
    const judgedBy = ({ config, verdicts }: Page) => JSON.stringify([config, verdicts]);
    if (judgedBy(mine) !== judgedBy(theirs)) void this.#log.judge();
  }

  #reset(): void {
    this.#log.forget();
    this.#page = freshPage();
    this.#loaded = "";
    find("alert").textContent = "";
    this.#load();
  }

  #change(change: Partial<Page>): void {
    this.#save(change);
    this.#load();
  }

  /** A story that ends in a forgotten tab must not change what another tab reopens on. */
  #savePlace(): void {
    const paused = this.#player.playing ? null : this.#player.position;
    const { mode, story } = latestPage() ?? this.#page;
    if (mode === this.#page.mode && story === this.#page.story) this.#save({ paused });
    else this.#page = { ...this.#page, paused };
  }

  #save(change: Partial<Page>): void {
    this.#page = { ...this.#page, ...change };
    find("alert").textContent = savePage(this.#page) ? "" : UNSAVED;
  }

  /** Brings the controls and the player in line with the page's state. */
  #load(): void {
    const { mode, theme, paused, config, offered } = this.#page;
    const story = this.#story;
    const player = this.#player;
    document.documentElement.dataset.theme = this.#theme.value = theme;
    this.#selectTab(mode);
    this.#checkStory(story.id);
    this.#showSettings(resolve(config));
    this.#showMoves();
    find("story-blurb").textContent = story.blurb;

    const timeline = (mode === "log" && this.#log.timeline) || replay(this.#script, { config, advised: true });
    const total = timeline.steps.length;
    const waiting = mode === "log" && !this.#log.timeline;
    this.#timeline.hidden = waiting;
    find("places").hidden = !waiting;
    find("transport").hidden = waiting || mode === "agent";
    find("history").hidden = mode !== "log" || !this.#log.hasMany;
    find("editing").hidden = mode !== "agent";
    find("told-title").textContent = mode === "log" ? "What the agent would be told" : "What the agent is told";

    const before = this.#loaded;
    this.#loaded = mode !== "log" ? this.#scriptName : waiting ? "" : this.#log.key;
    if (before !== this.#loaded) {
      const first = this.#log.hasMany ? this.#log.clearest : timeline.session.findings.findLast(isWarning)?.id;
      this.#focus = mode === "log" && paused === null ? first : undefined;
    }
    if (mode === "agent") player.load(timeline, total, false);
    else if (before === this.#loaded) player.load(timeline, player.position, player.playing);
    else if (mode === "log") player.load(timeline, paused ?? total, false);
    else player.load(timeline, paused ?? story.opening, paused === null);
    if (before !== this.#loaded && this.#focus && this.#log.hasMany) this.#card.choose(this.#focus);

    const dismissed = mode === "log" ? this.#log.dismissed : dismissedRules(timeline.session.findings);
    this.#showOffer(dismissed, offered);
  }

  #draw(sought: boolean): void {
    const { timeline, position, playing } = this.#player;
    if (!timeline) return;
    const shown = rewind(timeline, position);
    this.#timeline.classList.toggle("playing", playing);
    renderTimeline(this.#timeline, {
      timeline: shown,
      span: timeline.steps.length,
      key: this.#loaded,
      toEnd: sought || (this.#page.mode === "agent" && position !== this.#drawnTo),
      focus: this.#focus,
      onWarning: (id) => this.#card.choose(id),
      onVerdict: (finding, dismiss) => void this.#answer(finding, dismiss),
      explain: (turn) =>
        this.#page.mode === "log"
          ? this.#log.explain(turn)
          : explain(this.#script, turn, { config: this.#page.config }),
    });
    this.#drawnTo = position;
    this.#card.show(shown);
  }
}

function orReport<T>(load: () => T | null): T | null {
  try {
    return load();
  } catch (error) {
    find("alert").append(`${messageOf(error)}\n`);
    return null;
  }
}
