// Joins the parts: a source of events and the settings make steps, and the player picks how many are shown.

import type { Config } from "demur-wasm";
import { renderTimeline, showFinding } from "../../timeline/view.js";
import { wireAgent } from "./agent.js";
import { find, onClick, radios, tabs } from "./controls.js";
import { messageOf } from "./errors.js";
import { wireIntake } from "./logs/intake.js";
import { LogPanel } from "./logs/panel.js";
import { Player } from "./player.js";
import { replay, resolve, warningsOf } from "./replay.js";
import { MODES, type Page, THEMES, forgetAll, freshPage, loadLog, loadPage, savePage } from "./saved.js";
import { wireSettings } from "./settings.js";
import { STORIES, type Story } from "./stories.js";
import { Verdict } from "./verdict.js";

const UNSAVED = "This browser’s storage is full or switched off. Everything works, but a reload will start afresh.";

export class App {
  #page = orReport(loadPage) ?? freshPage();
  #resolved = resolve(this.#page.config);
  /** Names the session in the player. */
  #loaded = "";
  /** A log opens on its last warning. */
  #focus: string | undefined;

  readonly #timeline = find("timeline");
  readonly #theme = find("theme", HTMLSelectElement);
  readonly #log: LogPanel;
  readonly #verdict = new Verdict(({ id }) => showFinding(this.#timeline, id));
  readonly #player: Player = new Player(
    (sought) => this.#draw(sought),
    () => this.#save({ paused: this.#player.playing ? null : this.#player.position }),
  );
  readonly #selectTab = tabs(MODES, (mode) => this.#enter(mode));
  readonly #checkStory = radios(find("stories"), STORIES, (story) => this.#change({ story, paused: null }));
  readonly #showSettings = wireSettings(
    () => this.#page.config,
    (config) => this.#configure(config),
  );

  constructor(module: WebAssembly.Module) {
    this.#log = new LogPanel(module, {
      config: () => this.#page.config,
      chose: (session) => this.#save(this.#page.mode === "log" ? { session, paused: null } : { session }),
      replayed: () => this.#load(),
    });
    wireIntake((files) => {
      this.#enter("log");
      this.#log.read(files);
    });
    wireAgent(
      () => this.#page.events,
      (events) => this.#change({ events }),
    );
    this.#theme.addEventListener("change", () =>
      this.#change({ theme: THEMES[this.#theme.selectedIndex] ?? "system" }),
    );
    onClick("clear", () => this.#clear());
  }

  start(): void {
    find("stage").hidden = false;
    const kept = orReport(loadLog);
    if (kept) this.#log.restore(kept, this.#page.session);
    this.#load();
  }

  get #story(): Story {
    return STORIES.find(({ id }) => id === this.#page.story) ?? STORIES[0];
  }

  #enter(mode: Page["mode"]): void {
    if (mode !== this.#page.mode) this.#change({ mode, paused: null });
  }

  #configure(config: Config): void {
    this.#resolved = resolve(config);
    this.#change({ config });
    this.#log.replay();
  }

  #clear(): void {
    forgetAll();
    this.#log.forget();
    this.#page = freshPage();
    this.#resolved = resolve(this.#page.config);
    this.#loaded = "";
    find("alert").textContent = "";
    this.#load();
  }

  #change(change: Partial<Page>): void {
    this.#save(change);
    this.#load();
  }

  #save(change: Partial<Page>): void {
    this.#page = { ...this.#page, ...change };
    find("alert").textContent = savePage(this.#page) ? "" : UNSAVED;
  }

  /** Brings the controls and the player in line with the page's state. */
  #load(): void {
    const { mode, theme, paused, config, events } = this.#page;
    const story = this.#story;
    const player = this.#player;
    document.documentElement.dataset.theme = this.#theme.value = theme;
    this.#selectTab(mode);
    this.#checkStory(story.id);
    this.#showSettings(this.#resolved);
    find("story-blurb").textContent = story.blurb;

    const steps = mode === "log" ? this.#log.steps : replay(mode === "agent" ? events : story.events, config).steps;
    const waiting = mode === "log" && steps.length === 0;
    this.#timeline.hidden = waiting;
    find("places").hidden = !waiting;
    find("transport").hidden = waiting || mode === "agent";
    find("editing").hidden = mode !== "agent";
    find("told-title").textContent = mode === "log" ? "What the agent would be told" : "What the agent is told";

    const before = this.#loaded;
    this.#loaded = { story: `story:${story.id}`, agent: "agent", log: waiting ? "" : this.#log.key }[mode];
    if (before !== this.#loaded)
      this.#focus = mode === "log" && paused === null ? warningsOf(steps).at(-1)?.id : undefined;
    if (mode === "agent") player.load(steps, steps.length, false);
    else if (before === this.#loaded) player.load(steps, player.position, player.playing);
    else if (mode === "log") player.load(steps, paused ?? steps.length, false);
    else player.load(steps, paused ?? story.opening, paused === null);
  }

  #draw(sought: boolean): void {
    const { steps, position, playing } = this.#player;
    const shown = steps.slice(0, position);
    this.#timeline.classList.toggle("playing", playing);
    renderTimeline(this.#timeline, {
      steps: shown,
      config: this.#resolved,
      span: steps.length,
      key: this.#loaded,
      toEnd: sought || this.#page.mode === "agent",
      focus: this.#focus,
      // A log is replayed after the fact, under this page's settings.
      watched: this.#page.mode === "log",
    });
    this.#verdict.show(shown);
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
