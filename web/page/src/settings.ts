// The preset, and a switch and sliders for each rule. The rules and their keys come from the module.

import type { Config, Preset, ResolvedConfig, Rule } from "demur-wasm";
import { rules, schemas } from "demur-wasm/web";
import { element } from "../../timeline/dom.js";
import { resolve, withRule } from "./config.js";
import { find, onClick, radios } from "./controls.js";

const PRESETS: Record<Preset, string> = {
  default: "Every rule, with harmless edits excused.",
  classic: "Only the three counters, and every edit counts.",
};

/** A count has no highest value, so its slider ends here, or further on if its default is near. */
const USUAL_HIGHEST = 20;

/** The part of JSON Schema that the controls are made from. */
interface Schema {
  type?: string;
  description?: string;
  default?: unknown;
  minimum?: number;
  maximum?: number;
  properties?: Record<string, Schema>;
}

type Values = Record<string, unknown>;

interface Control {
  node: HTMLElement;
  show(values: Values): void;
}

/** Returns a function that shows a resolved config. */
export function wireSettings(
  chosen: () => Config,
  change: (config: Config) => void,
): (resolved: ResolvedConfig) => void {
  const presets = (Object.keys(PRESETS) as Preset[]).map((id) => ({ id, title: id }));
  const checkPreset = radios(find("presets"), presets, (preset) => change({ ...chosen(), preset }));

  const schema: Schema = schemas().config;
  const groups = rules().map(({ id, summary }) => {
    const rule = id as Rule;
    const keys = schema.properties?.rules?.properties?.[rule]?.properties ?? {};
    return { rule, ...ruleControls(rule, summary, keys, (values) => change(withRule(chosen(), rule, values))) };
  });
  find("rules").append(...groups.toSorted((a, b) => b.sliders - a.sliders).map(({ node }) => node));

  const keptToNudges = (rule: Rule) => {
    const undo = element("button", "link", "Let it warn");
    undo.ariaLabel = `Let it warn: ${rule}`;
    undo.addEventListener("click", () => {
      change(withRule(chosen(), rule, { max_level: undefined }));
      find("reset").focus();
    });
    return element("p", "hint", element("strong", "", rule), " is kept to nudges. ", undo);
  };

  onClick("reset", () => change({}));
  const defaults = JSON.stringify(resolve({}));

  return (resolved) => {
    find("reset").ariaDisabled = String(JSON.stringify(resolved) === defaults);
    checkPreset(resolved.preset);
    find("preset-blurb").textContent = PRESETS[resolved.preset];
    for (const { rule, show } of groups) show({ ...resolved.rules[rule] });
    const kept = groups.map(({ rule }) => rule).filter((rule) => chosen().rules?.[rule]?.max_level === "note");
    find("kept-to-nudges").replaceChildren(...kept.map(keptToNudges));
  };
}

function ruleControls(
  rule: Rule,
  summary: string,
  keys: Record<string, Schema>,
  set: (values: Values) => void,
): Control & { sliders: number } {
  let current: Values = {};
  const enabled = Object.assign(element("input", ""), { type: "checkbox" });
  enabled.addEventListener("change", () => set({ enabled: enabled.checked }));
  const legend = element("legend", "", element("label", "", enabled, rule));
  legend.title = summary;

  const sliders = Object.entries(keys)
    .filter(([, { type }]) => type === "integer" || type === "number")
    .sort(([, a], [, b]) => Number(a.default) - Number(b.default))
    .map(([key, schema]) => slider(rule, key, schema, (value) => set(inOrder(current, key, value))));
  return {
    node: element("fieldset", "", legend, ...sliders.map(({ node }) => node)),
    sliders: sliders.length,
    show(values) {
      current = values;
      enabled.checked = values.enabled === true;
      for (const { show } of sliders) show(values);
    },
  };
}

/** A rule may not escalate before it warns, so either threshold pushes the other along. */
function inOrder({ warn, escalate }: Values, key: string, value: number): Values {
  if (key === "warn" && typeof escalate === "number") return { warn: value, escalate: Math.max(escalate, value) };
  if (key === "escalate" && typeof warn === "number") return { warn: Math.min(warn, value), escalate: value };
  return { [key]: value };
}

function slider(rule: Rule, key: string, schema: Schema, move: (value: number) => void): Control {
  const input = Object.assign(element("input", ""), {
    type: "range",
    min: String(schema.minimum ?? 0),
    max: String(schema.maximum ?? Math.max(USUAL_HIGHEST, 2 * Number(schema.default))),
    step: schema.type === "integer" ? "1" : "0.01",
    ariaLabel: `${rule}: ${key}`,
  });
  input.addEventListener("input", () => move(input.valueAsNumber));
  const readout = element("span", "");
  const node = element("label", "hint", key, readout, input);
  node.title = schema.description ?? "";
  return {
    node,
    show(values) {
      input.value = readout.textContent = String(values[key]);
      input.disabled = values.enabled !== true;
    },
  };
}
