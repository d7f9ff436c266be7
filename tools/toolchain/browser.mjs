import { existsSync } from "node:fs";
import { say, which } from "../lib/process.mjs";
import { nodeModules, runPackage } from "./npm.mjs";
import { trySystemProgram } from "./system.mjs";

/** The path of a Chromium: `$DEMUR_BROWSER`, the user's own, the system's package, or Playwright's download. */
export async function browserPath() {
  const own = ["chromium", "google-chrome", "chromium-browser"].map((name) => which(name)).find(Boolean);
  const found = process.env.DEMUR_BROWSER ?? own ?? trySystemProgram("chromium", "chromium");
  if (found) return found;
  await nodeModules();
  const { chromium } = await import("playwright-core");
  if (!existsSync(chromium.executablePath())) {
    say("Installing Playwright's Chromium");
    runPackage("playwright-core", "playwright-core", ["install", "chromium"]);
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
