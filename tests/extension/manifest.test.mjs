// The manifest agrees with the code and with the config's schema.
import assert from "node:assert/strict";
import { readFileSync, readdirSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";

import { clients, resolveConfig, schemas } from "demur-wasm";

import { ROOT } from "../../tools/lib/paths.mjs";
import { withConfigSettings } from "../../vscode-extension/settings.mjs";
import { source } from "./support/source.mjs";

const read = (...path) => readFileSync(join(ROOT, ...path), "utf8");
const manifest = withConfigSettings(JSON.parse(read("vscode-extension/package.json")), schemas().config, clients());

test("every key of the config is a setting with the same default, but for those that only demur's home may set", () => {
  const settings = Object.assign(
    {},
    ...manifest.contributes.configuration.slice(1).map(({ properties }) => properties),
  );
  const flat = (value, name) =>
    name in settings || value?.constructor !== Object
      ? [[name, value]]
      : Object.entries(value).flatMap(([key, inner]) => flat(inner, `${name}.${key}`));
  const defaults = flat(resolveConfig([]).config, "demur").filter(
    ([name]) => !/^demur\.(version|reviewers|judge)/.test(name),
  );
  assert.deepEqual(
    Object.fromEntries(Object.entries(settings).map(([name, setting]) => [name, setting.default])),
    Object.fromEntries(defaults),
  );
});

test("the setting for folders takes each variable that moves a client's logs", () => {
  const { properties } = manifest.contributes.configuration[0].properties["demur.folders"];
  for (const name of ["DEMUR_HOME", "CLAUDE_CONFIG_DIR", "CODEX_HOME", "GEMINI_CLI_HOME", "COPILOT_HOME"]) {
    assert.deepEqual(properties[name], { type: "string" });
  }
});

test("every command that a menu, link or step names is declared", () => {
  const declared = manifest.contributes.commands.map(({ command }) => command);
  const named = [...JSON.stringify(manifest.contributes).matchAll(/ommand"?:"?(demur\.\w+)/g)].map(([, name]) => name);
  assert.deepEqual([...new Set([...named, ...source.LINKED_COMMANDS])].sort(), declared.sort());
});

test("the extension has the program's version, by which it knows an outdated copy", () => {
  assert.equal(manifest.version, /^version = "(.*)"/m.exec(read("Cargo.toml"))[1]);
});

test("only the editor's own folder imports its API", () => {
  const files = readdirSync(join(ROOT, "vscode-extension/src"), { recursive: true });
  const importers = files.filter(
    (file) => file.endsWith(".ts") && read("vscode-extension/src", file).includes('from "vscode"'),
  );
  assert.deepEqual(
    importers.filter((file) => !file.startsWith("editor")),
    ["extension.ts"],
  );
});
