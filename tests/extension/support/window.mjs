// What one editor window would show, without the editor.
import assert from "node:assert/strict";
import { join } from "node:path";

import { ROOT } from "../../../tools/lib/paths.mjs";
import { source } from "./source.mjs";
import { World, eventually } from "./world.mjs";

function monitorOptions(world, options) {
  return {
    roots: [world.project],
    env: {},
    home: world.home,
    storage: join(world.root, "storage/workspace.json"),
    sample: join(ROOT, "samples/session.jsonl"),
    settings: { config: {}, mutedRules: [] },
    ...options,
  };
}

export class Window {
  output = [];
  /** The last view that the monitor sent of its own accord. */
  pushed;

  constructor(world, { clock, ...options } = {}) {
    this.home = world.home;
    this.options = monitorOptions(world, options);
    const listener = { onView: (view) => (this.pushed = view), onLog: (_level, line) => this.output.push(line) };
    this.monitor = new source.Monitor(this.options, listener, clock);
  }

  /** Reads all that is on disk now, so that a test can also say what did not happen. */
  async look() {
    return summary(await this.monitor.scan());
  }

  /** Waits for the file watchers alone to bring the summary to `expected`. */
  async sees(expected) {
    await eventually(() => {
      // The last view that was sent may be from before the logs were read.
      for (const seen of [this.pushed, this.view].map(summary)) assert.deepEqual(seen, { ...seen, ...expected });
    });
  }

  get view() {
    return this.monitor.view();
  }

  get item() {
    return source.appearance({ phase: "watching", view: this.view }, Date.now(), this.home);
  }

  get rows() {
    return source.rowsOf(this.view, false, Date.now(), this.home);
  }

  close() {
    this.monitor.stop();
  }
}

function summary(view) {
  const level = view.sessions[0]?.level ?? "ok";
  return { level, unseen: source.unseenCount(view), calls: view.today.calls, sessions: view.sessions.length };
}

/** A world that ends with the test, and a way to open windows on it. */
export function setUp(test) {
  const world = new World();
  const windows = [];
  test.after(() => {
    for (const window of windows) window.close();
    world.remove();
  });
  const open = async (options) => {
    const window = new Window(world, options);
    windows.push(window);
    await window.look();
    return window;
  };
  return { world, open };
}

/** Markdown as it reads once its escapes are gone. */
export function unescaped(markdown) {
  return markdown.replace(/\\(.)/g, "$1");
}
