// Turns the config's JSON Schema and the registry of clients into the editor's settings, when the extension is packaged.

/** @typedef {{ description?: string, properties?: Record<string, Schema>, [keyword: string]: unknown }} Schema */
/** @typedef {{ title: string, order: number, properties: Record<string, Schema> }} Section */
/** @typedef {{ contributes: { configuration: Section[] } }} Manifest */

/** Not settings: the file's own keys, and the texts that only demur's home may replace. */
const LEFT_OUT = ["$schema", "version", "briefing.text", "reviewers", "judge"];

const SECTIONS = [
  { title: "Detection", keys: /^(?!rules|briefing|routing)/ },
  { title: "Rules", keys: /^rules/ },
  { title: "Briefing and reviewers", keys: /^(briefing|routing)/ },
];

/**
 * @template {Manifest} M
 * @param {M} manifest
 * @param {Schema} schema
 * @param {{ home: { variable: string | null } }[]} clients
 * @returns {M}
 */
export function withConfigSettings(manifest, schema, clients) {
  const settings = leaves(schema, [], "");
  const sections = SECTIONS.map(({ title, keys }, index) => ({
    title,
    order: index + 1,
    properties: Object.fromEntries(
      settings.filter(([key]) => keys.test(key)).map(([key, setting]) => [`demur.${key}`, setting]),
    ),
  }));
  const result = structuredClone(manifest);
  result.contributes.configuration.push(...sections);
  const mutedRules = result.contributes.configuration[0]?.properties["demur.mutedRules"];
  if (mutedRules) mutedRules.items = { type: "string", enum: Object.keys(schema.properties?.rules?.properties ?? {}) };
  const folders = result.contributes.configuration[0]?.properties["demur.folders"];
  const variables = clients.flatMap(({ home }) => home.variable ?? []);
  if (folders) folders.properties = Object.fromEntries(variables.map((name) => [name, { type: "string" }]));
  return result;
}

/**
 * @param {Schema} schema
 * @param {string[]} path
 * @param {string} context What the object that holds this key is for.
 * @returns {[string, Schema][]}
 */
function leaves(schema, path, context) {
  const key = path.join(".");
  if (LEFT_OUT.includes(key)) return [];
  const { properties, description = "", ...keywords } = schema;
  if (properties) {
    const own = path.length > 0 ? description : "";
    return Object.entries(properties).flatMap(([name, inner]) => leaves(inner, [...path, name], own));
  }
  const markdownDescription = [context, description].filter(Boolean).join(" ");
  return [[key, { ...keywords, format: undefined, markdownDescription }]];
}
