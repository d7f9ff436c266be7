// The parts of the extension that need no editor, compiled from source, with the real WASM module.
import { readFileSync } from "node:fs";
import { join } from "node:path";

import { build } from "esbuild";

import { ROOT } from "../../../tools/lib/paths.mjs";

const MODULES = [
  "monitor",
  "background",
  "present/appearance",
  "present/finding",
  "present/rows",
  "present/target",
  "present/text",
  "connect/program",
  "connect/plan",
];

const { outputFiles } = await build({
  stdin: {
    contents: [
      'export { initSync } from "demur-wasm/web";',
      ...MODULES.map((name) => `export * from "./${name}";`),
    ].join("\n"),
    resolveDir: join(ROOT, "vscode-extension/src"),
  },
  bundle: true,
  platform: "node",
  format: "esm",
  write: false,
  footer: { js: "//# sourceURL=extension-source.js" },
});

export const source = await import(
  `data:text/javascript,${encodeURIComponent(outputFiles.map(({ text }) => text).join(""))}`
);

source.initSync({ module: readFileSync(join(ROOT, "detector-wasm/pkg/demur.wasm")) });
