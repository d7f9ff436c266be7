// A real VS Code (code-server, driven through Chromium) with the packaged extension installed.
import { execFileSync, spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { copyFileSync } from "node:fs";
import { join } from "node:path";
import { createInterface } from "node:readline";

import { launchBrowser } from "../../../tools/toolchain/browser.mjs";
import { codeServer } from "../../../tools/toolchain/editor.mjs";
import { MINUTE, eventually } from "../../extension/support/world.mjs";

/** Only a test that has already failed waits this long. */
export const PATIENCE = 0.7 * MINUTE;
/** How long one try at a gesture may take. */
const STEP = 5000;

const SETTINGS = {
  "workbench.startupEditor": "none",
  "workbench.secondarySideBar.defaultVisibility": "hidden",
  "workbench.welcomePage.walkthroughs.openOnInstall": false,
  "workbench.tips.enabled": false,
  "workbench.reduceMotion": "on",
  "chat.disableAIFeatures": true,
  "extensions.autoCheckUpdates": false,
  "git.enabled": false,
  "security.workspace.trust.startupPrompt": "never",
  "telemetry.telemetryLevel": "off",
};

export class Editor {
  /** @param {{ trusted?: boolean, settings?: object, screen?: object }} [options] */
  static async start(world, vsix, { trusted = true, settings = {}, screen = {} } = {}) {
    const editor = new Editor(world);
    try {
      world.write(join(world.root, "editor/User/settings.json"), { ...SETTINGS, ...settings });
      editor.configure({});
      const address = await editor.serve(vsix, trusted);
      editor.browser = await launchBrowser();
      const permissions = ["clipboard-read", "clipboard-write"];
      const context = await editor.browser.newContext({
        viewport: { width: 1280, height: 800 },
        permissions,
        ...screen,
      });
      context.setDefaultTimeout(PATIENCE);
      editor.page = await context.newPage();
      await editor.page.goto(`${address}?folder=${encodeURIComponent(world.project)}`);
      await editor.ready();
      return editor;
    } catch (error) {
      await editor.stop();
      throw error;
    }
  }

  constructor(world) {
    this.world = world;
  }

  /** Replaces the workspace's settings: code-server does not watch the user's. */
  configure(settings) {
    this.world.write(".vscode/settings.json", settings);
  }

  async serve(vsix, trusted) {
    const { world } = this;
    const { program, args } = codeServer();
    const folders = ["--user-data-dir", world.folder("editor"), "--extensions-dir", world.folder("extensions")];
    // No key, no Rust and nothing of the checkout is within the editor's reach.
    const env = { HOME: world.home, TMPDIR: world.folder("tmp"), PATH: "/usr/bin:/bin", TZ: process.env.TZ };
    const options = { cwd: world.home, env: { ...env, EXTENSIONS_GALLERY: "{}" } };
    const copy = join(world.root, "demur.vsix");
    copyFileSync(vsix, copy);
    execFileSync(program, [...args, ...folders, "--install-extension", copy], { ...options, stdio: "pipe" });

    const flags = ["--auth", "none", "--bind-addr", "127.0.0.1:0", "--disable-telemetry", "--disable-update-check"];
    if (trusted) flags.push("--disable-workspace-trust");
    this.server = spawn(program, [...args, ...folders, ...flags], {
      ...options,
      detached: true,
      stdio: ["ignore", "pipe", "ignore"],
    });
    return new Promise((resolve, reject) => {
      this.server.on("exit", (status) => reject(new Error(`code-server exited with ${status}`)));
      createInterface(this.server.stdout).on("line", (line) => {
        const address = /listening on (http:\/\/127\S+)/.exec(line)?.[1];
        if (address) resolve(address);
      });
    });
  }

  async stop() {
    await this.browser?.close();
    if (!this.server || this.server.exitCode !== null) return;
    // The server leads a process group of its own, which holds its extension hosts.
    process.kill(-this.server.pid, "SIGKILL");
    await once(this.server, "exit");
  }

  async ready() {
    await this.page.locator(`${ITEM}[aria-label^="demur:"]`).waitFor();
  }

  async reload() {
    await this.page.reload();
    await this.ready();
  }

  /** Closes the window, waits for its extension host to end, runs `meanwhile`, and opens the window again. */
  async whileClosed(meanwhile) {
    const address = this.page.url();
    await this.page.goto("about:blank");
    await eventually(() => {
      const { status } = spawnSync("pgrep", ["-g", String(this.server.pid), "-f", "type=extensionHost"]);
      if (status !== 1) throw new Error("the extension host is still running");
    }, PATIENCE);
    meanwhile();
    await this.page.goto(address);
    await this.ready();
  }

  /** Ends these agents' warnings and looks at each, which leaves the item plain for the next test. */
  async calm(...agents) {
    for (const agent of agents) agent.search();
    await this.shows("ok");
    await eventually(async () => {
      await this.item.click();
      await this.item.filter({ hasText: /^\s*demur\s*$/ }).waitFor({ timeout: 1000 });
    }, PATIENCE);
    await this.run("View: Close All Editors");
  }

  get item() {
    return this.page.locator(ITEM);
  }

  /** Waits until the item has this colour and text. */
  async shows(level, text = /demur/) {
    const wanted = {
      selector: ITEM,
      kind: { ok: "", warn: "warning", escalate: "error" }[level],
      pattern: text.source,
    };
    const matches = ({ selector, kind, pattern }) => {
      const item = document.querySelector(selector);
      const shown = /(warning|error)-kind/.exec(item?.className)?.[1] ?? "";
      return shown === kind && new RegExp(pattern).test(item?.textContent.trim());
    };
    try {
      await this.page.waitForFunction(matches, wanted, { polling: 50 });
    } catch (cause) {
      throw new Error(`the item is not ${level} ${text}, but "${await this.item.getAttribute("aria-label")}"`, {
        cause,
      });
    }
  }

  /** Opens the item's tooltip, and waits for this text in it. */
  async tooltip(text) {
    const hover = this.page.locator(".workbench-hover", { hasText: text });
    // A tooltip that is open when the item changes keeps its old text.
    await eventually(async () => {
      await this.page.mouse.move(600, 5);
      await this.page.keyboard.press("Escape");
      await this.item.hover();
      await hover.waitFor({ timeout: STEP });
    }, PATIENCE);
    return hover;
  }

  async run(title) {
    // A view that is still opening can take the focus, which closes the palette.
    await eventually(async () => {
      await this.page.keyboard.press("Escape");
      await this.page.locator(".command-center-center").click({ timeout: STEP });
      await this.page.locator(".quick-input-box input").fill(`>${title}`, { timeout: STEP });
      await this.page.locator(".quick-input-list .focused", { hasText: title }).waitFor({ timeout: STEP });
    }, PATIENCE);
    await this.page.keyboard.press("Enter");
  }

  choice(text) {
    return this.page.locator(".quick-input-list .monaco-list-row", { hasText: text }).first();
  }

  row(text) {
    return this.page.locator(".sidebar .monaco-list-row", { hasText: text });
  }

  notification(text) {
    return this.page.locator(".notification-toast", { hasText: text });
  }

  get timeline() {
    return this.tab("timeline");
  }

  get history() {
    return this.tab("history");
  }

  /** The page in the tab that is in front. One behind it keeps its frame, hidden. */
  tab(name) {
    return this.page.frameLocator("iframe.webview:visible").frameLocator("#active-frame").locator(`body:has(#${name})`);
  }
}

const ITEM = '.statusbar-item[id="demur.demur.status"]';
