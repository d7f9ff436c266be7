// A log whose every text is made to be taken for something else.

import assert from "node:assert/strict";
import { caveIn, jsonl } from "./support.mjs";

const MARKUP =
  '</script><!--<script><img src=x onerror=alert(1)><b class="injected">[go](https://example.invalid) $(alert)';
const ESCAPES = "\u001b[31m\u001b]0;title\u0007\u009b\u202e";

/** Made up, and built in parts so that no secret scanner takes it for a real one. */
export const KEY = ["ghp", "a1B2c3D4e5".repeat(3) + "f6G7h8"].join("_");

const hostile = MARKUP + ESCAPES;
const fields = { session: hostile, client: hostile };
const [prompt, reply, edit] = caveIn(fields);

export const HOSTILE_LOG =
  jsonl([
    { ...prompt, text: `${prompt.text} ${hostile} ${KEY}` },
    { ...reply, text: `${reply.text} ${hostile}` },
    { ...edit, input: { file_path: 'src/<b class="injected">\u001b[2J.ts' } },
    { ...edit, name: "Bash", input: { command: `echo ${KEY} '${hostile}'` } },
    { ...edit, name: hostile, agent: hostile, agent_type: hostile },
  ]) + `${JSON.stringify({ type: hostile })}\n`;

export async function assertShownAsText(page) {
  await page.locator("details").evaluateAll((panels) => panels.forEach((panel) => (panel.open = true)));
  assert.ok((await page.locator(".dt-you").innerText()).includes(`${MARKUP}␛[31m`));
  assert.ok((await page.locator(".dt-list .dt-evidence").last().innerText()).includes('<b class="injected">'));
  assert.equal(await page.locator(".injected, img, a:not([href^='#session='])").count(), 0);
  const text = await page.locator("body").innerText();
  for (const unwanted of ["\u001b", "\u0007", "\u009b", "\u202e", KEY])
    assert.ok(!text.includes(unwanted), JSON.stringify(unwanted));
}
