// The offer to keep a rule to nudges, once the visitor has dismissed it often in what is open.

import type { Rule } from "demur-wasm";
import { dismissalsForOffer } from "demur-wasm/web";
import { find, onClick } from "./controls.js";

/** Returns a function that shows the offer, if it is due for a rule that has not had its answer. */
export function wireOffer(
  answer: (rule: Rule, accepted: boolean) => void,
): (dismissed: Rule[], answered: string[]) => void {
  let due: Rule | undefined;
  for (const id of ["accept", "decline"]) {
    onClick(id, () => {
      if (due) answer(due, id === "accept");
      // The pressed button has gone with the offer.
      find("timeline").querySelector<HTMLElement>(".dt-scroller")?.focus();
    });
  }

  return (dismissed, answered) => {
    const count = (rule: Rule) => dismissed.filter((other) => other === rule).length;
    due = [...new Set(dismissed)].find((rule) => count(rule) >= dismissalsForOffer() && !answered.includes(rule));
    const appears = due && find("offer").hidden;
    find("offer").hidden = !due;
    find("offer-text").textContent = due
      ? `You have dismissed ${due} ${count(due)} times. A nudge still reaches the agent, but raises no warning.`
      : "";
    // The offer takes its room from the steps, where the visitor has just pressed a button.
    if (appears) find("timeline").querySelector("button:focus")?.scrollIntoView({ block: "nearest" });
  };
}
