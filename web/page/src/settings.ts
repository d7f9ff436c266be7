// The preset and the thresholds. Their starting values come from the module.

import type { Config, ResolvedConfig } from "demur-wasm";
import { element } from "../../timeline/dom.js";
import { find, radios } from "./controls.js";

const PRESETS = [
  { id: "default", title: "default", blurb: "Every rule, with harmless edits excused." },
  { id: "classic", title: "classic", blurb: "Only the three counters, and every edit counts." },
] as const;

const COUNTS = [
  { rule: "quick-edit-streak", title: "Quick edits" },
  { rule: "compliance-run", title: "Unchecked edits" },
] as const;
const HIGHEST = 20;

type Rules = NonNullable<Config["rules"]>;

/** Returns a function that shows a resolved config. */
export function wireSettings(
  chosen: () => Config,
  change: (config: Config) => void,
): (resolved: ResolvedConfig) => void {
  const setRules = (rules: Rules) => change({ ...chosen(), rules: { ...chosen().rules, ...rules } });
  const checkPreset = radios(find("presets"), PRESETS, (preset) => change({ ...chosen(), preset }));

  const counts = COUNTS.map(({ rule, title }) => {
    // Either threshold pushes the other along, since a warning must come before its escalation.
    const warn = slider(title, "warn at", [1, HIGHEST - 1], (value) =>
      setRules({ [rule]: { warn: value, escalate: Math.max(escalate.value(), value + 1) } }),
    );
    const escalate = slider(title, "escalate at", [2, HIGHEST], (value) =>
      setRules({ [rule]: { warn: Math.min(warn.value(), value - 1), escalate: value } }),
    );
    addGroup(title, warn, escalate);
    return { rule, warn, escalate };
  });

  const setRatio = () => setRules({ "modification-ratio": { above: above.value() / 100, min_calls: from.value() } });
  const above = slider("Share of edits", "warn above", [5, 95], setRatio, "%");
  const from = slider("Share of edits", "from call", [1, 50], setRatio);
  addGroup("Share of edits", above, from);

  return ({ preset, rules }) => {
    checkPreset(preset);
    find("preset-blurb").textContent = PRESETS.find(({ id }) => id === preset)?.blurb ?? "";
    for (const { rule, warn, escalate } of counts) {
      warn.show(rules[rule].warn);
      escalate.show(rules[rule].escalate);
    }
    above.show(Math.round(100 * rules["modification-ratio"].above));
    from.show(rules["modification-ratio"].min_calls);
  };
}

interface Slider {
  node: HTMLElement;
  value: () => number;
  show: (value: number) => void;
}

function slider(
  group: string,
  name: string,
  [min, max]: [number, number],
  move: (value: number) => void,
  unit = "",
): Slider {
  const input = Object.assign(element("input", ""), { type: "range", min: String(min), max: String(max) });
  input.ariaLabel = `${group}: ${name}`;
  input.addEventListener("input", () => move(input.valueAsNumber));
  const readout = element("span", "");
  return {
    node: element("label", "hint", name, readout, input),
    value: () => input.valueAsNumber,
    show(value) {
      input.valueAsNumber = value;
      readout.textContent = `${value}${unit}`;
    },
  };
}

function addGroup(title: string, ...sliders: Slider[]): void {
  find("thresholds").append(element("fieldset", "", element("legend", "", title), ...sliders.map(({ node }) => node)));
}
