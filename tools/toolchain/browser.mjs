import { existsSync } from "node:fs";
import { run, say, which } from "../lib/process.mjs";
import { nodeModules, packageCommand } from "./npm.mjs";
import { missing } from "./system.mjs";

/** The path of a Chromium: the user's own, or the one that Playwright pins. */
export async function browserPath() {
  const installed = ["chromium", "google-chrome", "chromium-browser"].map((name) => which(name)).find(Boolean);
  const own = process.env.DEMUR_BROWSER ?? installed;
  if (own) return own;
  await nodeModules();
  const { chromium } = await import("playwright-core");
  if (!existsSync(chromium.executablePath())) {
    say("Installing Playwright's Chromium");
    try {
      run(...packageCommand("playwright-core", "playwright-core", ["install", "chromium"]));
    } catch {
      throw missing("Chromium", "sudo apt-get install chromium");
    }
  }
  return chromium.executablePath();
}

/** A headless Chromium that can resolve no name but loopback's. */
export async function launchBrowser() {
  const executablePath = await browserPath();
  const { chromium } = await import("playwright-core");
  const loopbackOnly = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE localhost";
  return chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic", loopbackOnly] });
}
