// What the guide's "A team and CI" describes, in real clients: a project's committed hooks, and the recipe for CI.

import assert from "node:assert/strict";
import fs from "node:fs";
import path from "node:path";
import { test } from "node:test";

import { DIST, ROOT } from "../../tools/lib/paths.mjs";
import { which } from "../../tools/lib/process.mjs";
import { createSandbox, runTurn, setUpClient, slide } from "./harness/index.mjs";
import { BRIEFING, count } from "./story.mjs";

const EVERY_CLIENT = ["claude", "codex", "gemini", "copilot", "vscode", "cursor"];

for (const client of /** @type {const} */ (["claude", "codex", "gemini", "copilot"])) {
  test(`${client} with a team's files`, async (t) => {
    const box = createSandbox();
    t.after(box.remove);
    const demur = box.placeDemur("bin");
    setUpClient(box, client);
    box.write(path.join(box.home, ".codex/config.toml"), `[projects."${box.project}"]\ntrust_level = "trusted"\n`);
    demur.run("install", "--project", ...EVERY_CLIENT);

    /** What the model has been told after four unchecked edits, in a new session. */
    async function told() {
      const { main } = await runTurn(box, client, { prompt: "Rename the constants.", steps: slide(box, 4) });
      assert.match(fs.readFileSync(path.join(box.project, "src/part4.js"), "utf8"), /LIMIT/);
      return { briefings: count(main.at(-1), BRIEFING), warnings: count(main.at(-1), /\[demur\] (?!are advice)/) };
    }

    await t.test("a teammate without demur is not held up", async () => {
      assert.deepEqual(await told(), { briefings: 0, warnings: 0 });
    });

    box.env.PATH = `${path.dirname(demur.path)}${path.delimiter}${box.env.PATH}`;
    await t.test("one with demur on PATH is advised", async () => {
      assert.deepEqual(await told(), { briefings: 1, warnings: 1 });
    });

    // Copilot now has five registrations: its own two, VS Code's two, and the project's for Claude.
    demur.run("install", ...EVERY_CLIENT);
    await t.test("their own install beside it repeats nothing", async () => {
      assert.deepEqual(await told(), { briefings: 1, warnings: 1 });
      /** @type {{sessions: {client: string, prompts: number, tool_calls: number}[]}} */
      const { sessions } = JSON.parse(demur.run("audit", path.join(box.home, ".demur/sessions"), "--format", "json"));
      const counted = sessions.map((session) => [session.client, session.prompts, session.tool_calls]);
      assert.deepEqual(counted, Array(2).fill([client, 1, 8]));
    });

    box.env.DEMUR = "off";
    await t.test("a script can turn it off", async () => {
      assert.deepEqual(await told(), { briefings: 0, warnings: 0 });
    });
  });
}

test("the page's commands, as they stand, pass a run that checked its claim and fail one that did not", async (t) => {
  const page = fs.readFileSync(path.join(ROOT, "docs/guide.md"), "utf8").split("## A team and CI")[1] ?? "";
  const [share, config = "", recipe] = [...page.matchAll(/^```\w+\n(.*?)^```/gms)].map(([, block]) => block);
  const box = createSandbox();
  t.after(box.remove);
  const summary = path.join(box.root, "summary.md");
  const bin = path.join(box.root, "bin");
  fs.mkdirSync(bin);
  fs.symlinkSync(String(which("npm")), path.join(bin, "npm"));
  Object.assign(box.env, { PATH: `${bin}:${box.env.PATH}`, npm_config_prefix: box.root, GITHUB_STEP_SUMMARY: summary });
  fs.cpSync(path.join(DIST, "npm"), path.join(box.project, "vendor"), { recursive: true });
  box.write(".demur.json", config);
  box.write(path.join(box.home, ".claude/settings.json"), '{"permissions": {"allow": ["Bash"]}}');
  fs.writeFileSync(path.join(box.project, "check"), "#!/bin/sh\n", { mode: 0o755 });

  /** @param {import("./harness/script.mjs").Step[]} check */
  const play = (check, script = recipe) => {
    const steps = [...slide(box, 1), ...check, { say: "Done, all tests pass." }];
    return runTurn(box, "claude", { prompt: "Rename the constant.", steps, script });
  };
  await assert.rejects(play([]), /It ended with 1 and 0 steps unplayed/);
  assert.match(fs.readFileSync(summary, "utf8"), /^### .*unverified-success/ms);

  // Only the page's config says that this script runs tests.
  await play([{ shell: "./check" }], `${recipe}${share}`);
  assert.match(fs.readFileSync(path.join(box.project, ".codex/hooks.json"), "utf8"), /demur hook codex/);
});
