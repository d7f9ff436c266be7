// Runs the commands and code blocks of the README, in order, as a newcomer would type them.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import * as fs from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { after, test } from "node:test";
import { ROOT } from "../../tools/lib/paths.mjs";
import { codeServer } from "../../tools/toolchain/editor.mjs";

const read = (...path) => fs.readFileSync(join(...path), "utf8");
const blocks = [...read(ROOT, "README.md").matchAll(/^```(\w*)\n(.*?)^```/gms)];

// The commands run among links to the checkout's files, so that what they write stays out of it.
const scratch = fs.mkdtempSync(join(tmpdir(), "demur-readme-"));
after(() => fs.rmSync(scratch, { recursive: true, force: true }));
const [cwd, home, bin] = ["checkout", "home", "bin"].map((name) => join(scratch, name));
for (const folder of [cwd, home, bin]) fs.mkdirSync(folder);
for (const name of fs.readdirSync(ROOT)) fs.symlinkSync(join(ROOT, name), join(cwd, name));

const editor = codeServer();
const quoted = [editor.program, ...editor.args].map((word) => `'${word.replaceAll("'", "'\\''")}'`);
fs.writeFileSync(join(bin, "code"), `#!/bin/sh\nexec ${quoted.join(" ")} "$@"\n`, { mode: 0o755 });

/** Builds need the real toolchain. demur and the editor get a throwaway home and nothing else. */
const environmentFor = (command) =>
  command.startsWith("./x ")
    ? process.env
    : {
        HOME: home,
        PATH: `${bin}:${dirname(process.execPath)}:/usr/bin:/bin`,
        npm_config_prefix: scratch,
      };

const shell = (command) =>
  execFileSync("sh", ["-c", command], { cwd, env: environmentFor(command), encoding: "utf8", stdio: "pipe" });
const prints = (pattern) => (command) => assert.match(shell(command), pattern);

/** What shows that each command did its job. A command that is not listed fails the test. */
const CHECKS = {
  "./x run": prints(/WARN unverified-agreement.*ESCALATE quick-edit-streak.*--install-extension/s),
  "./x build npm": prints(/^dist\/npm$/m),
  "npm install --global --offline ./dist/npm/*.tgz": (command) => {
    shell(command);
    assert.match(shell("demur --version"), /^demur \d/);
  },
  "demur audit samples/session.jsonl": prints(/^You pushed back.*warn unverified-agreement 403cf1ee5dcd7611/s),
  "demur install claude": (command) => {
    shell(command);
    assert.match(read(home, ".claude/settings.json"), /hook claude/);
  },
  "./x build extension": prints(/^dist\/demur\.vsix$/m),
  "code --install-extension dist/demur.vsix": prints(/successfully installed/),
  "./x example minimal": prints(/\[demur\]/),
  "./x demo": async (command) => {
    const [program, ...args] = command.split(" ");
    const server = spawn(program, args, { cwd, stdio: ["ignore", "pipe", "inherit"] });
    try {
      const [said] = await Promise.race([once(server.stdout, "data"), once(server, "exit")]);
      const url = /http:\/\/127\.0\.0\.1:\d+\//.exec(said)?.[0];
      assert.match(await (await fetch(url)).text(), /<title>demur/);
    } finally {
      server.kill();
    }
  },
};

for (const [, language, text] of blocks) {
  if (language === "sh") {
    for (const command of text
      .trim()
      .split("\n")
      .map((line) => line.replace(/\s+#.*/, ""))) {
      // This file is part of `./x test`, and so cannot run it.
      if (command === "./x test") continue;
      test(command, () => {
        assert.ok(Object.hasOwn(CHECKS, command), "this command has no check");
        return CHECKS[command](command);
      });
    }
  } else {
    test(`the ${language} block is the minimal host`, () => {
      const host = "extism-plugin/examples/minimal/host.mjs";
      assert.equal(text, read(ROOT, host));
    });
  }
}

test("every link between the docs leads to a file, and to a heading in it", () => {
  const pages = execFileSync("git", ["ls-files", "*.md"], { cwd: ROOT, encoding: "utf8" }).trim().split("\n");
  const anchors = (file) =>
    [...read(file).matchAll(/^#+ (.*)/gm)].map(([, title]) =>
      title
        .toLowerCase()
        .replace(/[^\w -]/g, "")
        .replaceAll(" ", "-"),
    );
  // The extension's own pages link to files that its build gathers.
  const broken = pages
    .filter((page) => !page.startsWith("vscode-extension/"))
    .flatMap((page) =>
      [...read(ROOT, page).matchAll(/\]\((?!\w+:)([^)#]*)(?:#([^)]*))?\)/g)]
        .filter(([, path, anchor]) => {
          const file = resolve(ROOT, path ? dirname(page) : page, path);
          return !fs.existsSync(file) || (anchor && !anchors(file).includes(anchor));
        })
        .map(([link]) => `${page}: ${link}`),
    );
  assert.deepEqual(broken, []);
});
