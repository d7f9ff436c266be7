// Writes the JSON Schemas, the TypeScript types and the rule reference from the Rust source.
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join, relative } from "node:path";
import { ROOT } from "../lib/paths.mjs";
import { Failure, capture, say } from "../lib/process.mjs";
import { cargoProgram } from "../lib/cargo.mjs";
import { nodeModules } from "../toolchain/npm.mjs";

/**
 * @typedef {import("json-schema-to-typescript").JSONSchema} Schema
 * @typedef {object} Reference
 * @property {Record<"event" | "outcome" | "config", Schema>} schemas
 * @property {Record<string, Schema>} outputs
 * @property {{ id: string, summary: string, details: string, check: string }[]} rules
 */

const NOTICE = "Generated from the Rust source by `./x gen`. Do not edit.";

/** @param {string[]} args With `--check`, stale files are an error and nothing is written. */
export async function run(args) {
  await nodeModules();
  /** @type {Reference} */
  const reference = JSON.parse(capture(cargoProgram("demur-schemas"), []));
  const files = {
    ...schemaFiles(reference),
    "detector-wasm/types/generated.d.ts": await types(reference),
    "docs/rules.md": rulePages(reference),
    "docs/settings.md": settingsPage(reference),
    ...(await reportAssets()),
  };
  const stale = Object.entries(files).filter(([name, text]) => {
    const path = join(ROOT, name);
    return !existsSync(path) || readFileSync(path, "utf8") !== text;
  });
  if (args.includes("--check") && stale.length > 0) {
    throw new Failure(`run ./x gen, because these are stale: ${stale.map(([name]) => name).join(", ")}`);
  }
  for (const [name, text] of stale) {
    say(`Writing ${name}`);
    writeFileSync(join(ROOT, name), text);
  }
}

/** The report's script and style are checked in, so that building the program needs only Rust. */
async function reportAssets() {
  const { build } = await import("esbuild");
  const { outputFiles } = await build({
    absWorkingDir: ROOT,
    entryPoints: ["web/report/report.ts", "web/report/report.css"],
    outdir: "cli/assets",
    bundle: true,
    minify: true,
    format: "esm",
    banner: { js: `// ${NOTICE}`, css: `/* ${NOTICE} */` },
    write: false,
  });
  return Object.fromEntries(outputFiles.map(({ path, text }) => [relative(ROOT, path), text]));
}

/** @param {Reference} reference */
function schemaFiles({ schemas }) {
  const each = Object.entries(schemas).map(([name, schema]) => [
    `crates/core/schema/${name}.schema.json`,
    `${JSON.stringify(schema, null, 2)}\n`,
  ]);
  return { ...Object.fromEntries(each), "crates/core/schema/all.min.json": JSON.stringify(schemas) };
}

/** @param {Reference} reference */
async function types({ schemas, outputs }) {
  const { compile } = await import("json-schema-to-typescript");
  const { Config: resolved = {}, ...others } = outputs;
  const { oneOf, properties, description } = schemas.event;
  const definitions = {
    ...others,
    ResolvedConfig: resolved,
    Config: schemas.config,
    // The compiler drops properties that stand beside a `oneOf`.
    Event: {
      description,
      allOf: [
        { title: "EventBody", oneOf },
        { title: "EventFields", type: "object", properties },
      ],
    },
  };
  // The compiler declares every type that its root refers to.
  const anyOf = Object.keys(definitions).map((name) => ({ $ref: `#/definitions/${name}` }));
  const everything = { description: "Any of the types that are declared here.", anyOf, definitions };
  const root = JSON.parse(JSON.stringify(everything), (key, value) => {
    if (key === "input") return { ...value, tsType: "unknown" };
    return value?.allOf?.length === 1 ? value.allOf[0] : value;
  });
  const options = { bannerComment: `// ${NOTICE}`, additionalProperties: false, style: { printWidth: 120 } };
  return compile(root, "DemurData", options);
}

/** @param {Reference} reference */
function rulePages({ rules }) {
  const pages = rules.map(
    ({ id, summary, details, check }) => `## ${id}\n\n${summary}. ${details}\n\n**Cleared by:** ${check}`,
  );
  const intro = "`demur explain RULE` prints the same pages. The [guide](guide.md#terms) defines the terms.";
  return `${[`<!-- ${NOTICE} -->`, "# Rules", intro, ...pages].join("\n\n")}\n`;
}

/** @param {Reference} reference */
function settingsPage({ schemas }) {
  const intro =
    "[Config](config.md) says where these go and how they combine. `RULE` is the name of any [rule](rules.md).";
  const rows = settingRows([], schemas.config, "");
  const table = ["| Key | Default | Meaning |", "|---|---|---|", ...new Set(rows.toSorted())].join("\n");
  return `${[`<!-- ${NOTICE} -->`, "# Settings", intro, table].join("\n\n")}\n`;
}

/**
 * One row for each key that holds a value. A key with no description of its own takes that of its table.
 * @param {string[]} path
 * @param {Schema} schema
 * @param {string} inherited
 * @returns {string[]}
 */
function settingRows(path, { properties, description, default: value }, inherited) {
  const meaning = description?.replaceAll("\n", " ") ?? inherited;
  // Every rule has these two keys, so their rows come out the same and are listed once.
  const isCommon = path[0] === "rules" && ["enabled", "max_level"].includes(String(path[2]));
  if (!properties)
    return [
      `| \`${(isCommon ? path.with(1, "RULE") : path).join(".")}\` | \`${JSON.stringify(value)}\` | ${meaning} |`,
    ];
  const keys = Object.entries(properties).filter(([key]) => key !== "$schema");
  return keys.flatMap(([key, schema]) => settingRows([...path, key], /** @type {Schema} */ (schema), meaning));
}
