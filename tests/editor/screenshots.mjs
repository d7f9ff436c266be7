// Takes the extension's pictures in the real editor: `node tests/editor/screenshots.mjs FOLDER [THEME]`.
import { appendFileSync, readFileSync } from "node:fs";
import { join } from "node:path";

import { vsixPath } from "../../tools/build/extension.mjs";
import { ROOT } from "../../tools/lib/paths.mjs";
import { Editor } from "./support/editor.mjs";
import { DAY, World, aged } from "../extension/support/world.mjs";

const [folder = join(ROOT, "docs/images"), theme = "Dark Modern"] = process.argv.slice(2);
const world = new World();

/** Two made-up months, in which a session opens with a task and most go on with a doubt. */
const TASKS = [
  ["Add a coupon field.", "No, that total is never rounded.", "src/cart/total.ts"],
  ["Retry failed payments.", "That's wrong, the webhook is called twice.", "src/payments/webhook.ts"],
  ["Speed up the search page.", "No, that index is never used.", "src/search/query.ts"],
  ["Send the receipt by email.", "That's not true, the queue drops failed jobs.", "src/emails/queue.ts"],
  ["Show stock on the product page.", "No, that count is never updated.", "src/stock/count.ts"],
];
for (let session = 0; session < 28; session++) {
  const [task, doubt, file] = TASKS[session % TASKS.length];
  const agent = world.agent({ skew: -(2 + 2 * session) * DAY, format: session % 3 ? "claude" : "codex" });
  agent.prompt(task).search().read(file).edit(file);
  if (session % 7 !== 3) agent.prompt(doubt);
  if ([1, 8, 12, 18, 20, 25, 27].includes(session)) agent.reply("You're right, I'll fix that.").edit(file);
  else agent.search().reply("I have searched for its callers.");
  aged(agent);
}

const settings = {
  "workbench.colorTheme": theme,
  "workbench.layoutControl.enabled": false,
  "workbench.activityBar.location": "top",
};
const screen = { viewport: { width: 1180, height: 1000 }, deviceScaleFactor: 2 };
const editor = await Editor.start(world, vsixPath(), { settings, screen });
const { page } = editor;

// The bundled sample, written as the transcript of an agent at work in this project.
const { path } = world.agent({ id: "sample" });
const lines = readFileSync(join(ROOT, "samples/session.jsonl"), "utf8").trim().split("\n");
function play(count) {
  for (const line of lines.splice(0, count)) {
    const record = JSON.parse(line.replaceAll("/home/dev/shop", world.project));
    appendFileSync(path, `${JSON.stringify({ ...record, timestamp: new Date().toISOString() })}\n`);
  }
}

/** Long enough for a hover to fade in. */
const ANIMATION_MS = 1000;

try {
  await page.getByRole("button", { name: "Show History" }).click();
  await editor.run("View: Toggle Primary Side Bar Visibility");
  await page.locator(".part.sidebar").waitFor({ state: "hidden" });
  await editor.history.locator("svg").first().waitFor();
  await page.mouse.move(900, 990);
  await page.waitForTimeout(ANIMATION_MS);
  await page.locator(".part.editor").screenshot({ path: join(folder, "history.png"), scale: "css" });
  await editor.run("View: Close All Editors");

  play(4);
  await editor.shows("warn");
  const tooltip = await editor.tooltip("Unverified agreement");
  const box = await tooltip.boundingBox();
  // From inside the tooltip, the pointer no longer darkens the item.
  await page.mouse.move(box.x + 20, box.y + box.height - 4, { steps: 5 });
  await page.waitForTimeout(ANIMATION_MS);
  const clip = { x: 0, y: box.y - 10, width: box.x + box.width + 10, height: screen.viewport.height - box.y + 10 };
  await page.screenshot({ path: join(folder, "status-bar.png"), clip });
  await page.setViewportSize({ width: 1180, height: 720 });

  world
    .agent({ format: "gemini", skew: -40 * 60_000 })
    .prompt("Update the changelog.")
    .search();
  world
    .agent({ format: "hook", client: "codex", cwd: world.worktree("checkout") })
    .prompt("Add a coupon field.")
    .search();
  // Up to the end of the quick edits, before the agent recovers.
  play(lines.findLastIndex((line) => line.includes('"Read"') && line.includes("src/emails/")) + 4);
  await editor.shows("escalate");
  await editor.tooltip("3 sessions");
  await editor.item.click();
  await editor.timeline.locator("details[open] > summary").first().click();
  await editor.row("Unverified agreement").first().click();
  await editor.timeline.locator("details[open]", { hasText: "never cleared" }).waitFor();
  const sidebar = await page.locator(".part.sidebar").boundingBox();
  await page.mouse.move(sidebar.x + sidebar.width, 400);
  await page.mouse.down();
  await page.mouse.move(sidebar.x + 370, 400, { steps: 4 });
  await page.mouse.up();
  await page.mouse.move(900, 710);
  await page.waitForTimeout(ANIMATION_MS);
  await page.screenshot({ path: join(folder, "editor.png") });
} finally {
  await editor.stop();
  world.remove();
}
