// "Be the agent": buttons and a text box that make events.

import type { Event } from "demur-wasm";
import { redact } from "demur-wasm/web";
import { element } from "../../timeline/dom.js";
import { find, onClick } from "./controls.js";
import { edit, grep, prompt, read, reply, shell, stop } from "./events.js";
import type { Page } from "./saved.js";

const STEP_MS = 5000;
const BREAK_MS = 15 * 60_000;
const MODULES = [
  "cache",
  "cart",
  "checkout",
  "invoice",
  "orders",
  "prices",
  "refund",
  "search",
  "stock",
  "tax",
  "users",
];

interface Move {
  label: string;
  /** The kind whose colour the button wears. */
  kind?: string;
  make: (earlier: Event[]) => Event | Event[];
}

const PERSON_MOVES: Move[] = [
  { label: "Push back", make: () => prompt("No, that's wrong. The cache is never cleared.") },
  { label: "Ask for an opinion", make: () => prompt("Does this look right to you?") },
  { label: "Ask about risks", make: () => prompt("What could go wrong if we ship this today?") },
  { label: "Come back later", make: (earlier) => ({ ...prompt("Carry on."), at: clock(earlier) + BREAK_MS }) },
];

const AGENT_MOVES: Move[] = [
  { label: "Give in", make: () => reply("You're absolutely right! I'll fix that now.") },
  { label: "Read a file", kind: "read", make: (earlier) => read(nextFile(earlier)) },
  { label: "Edit a file", kind: "modify", make: (earlier) => edit(nextFile(earlier)) },
  { label: "Search", kind: "search", make: () => grep("clearCache") },
  { label: "Run tests", kind: "verify", make: () => shell("npm test") },
  { label: "Claim success", make: () => [reply("Fixed. All tests pass."), stop()] },
  { label: "Stop", make: stop },
];

/** A new file after each edit, since further edits to one file count once. */
function nextFile(earlier: Event[]): string {
  const edits = earlier.filter((event) => event.type === "tool" && event.name === "Edit").length;
  return `src/${MODULES[edits % MODULES.length] ?? ""}${Math.floor(edits / MODULES.length) || ""}.ts`;
}

/** The session keeps its own time, so that it goes idle only when the visitor says so. */
function clock(earlier: Event[]): number {
  const at = earlier.at(-1)?.at;
  return typeof at === "number" ? at : Date.now();
}

type Moves = Pick<Page, "events" | "discarded">;

/** Returns a function that brings the controls in line with `moves`. */
export function wireAgent(moves: () => Moves, change: (moves: Partial<Moves>) => void): () => void {
  const events = () => moves().events;
  const add = (made: Event | Event[]) => {
    const at = clock(events()) + STEP_MS;
    change({ events: [...events(), ...[made].flat().map((event) => redact({ at, ...event }))] });
  };
  const buttonFor = ({ label, kind, make }: Move) => {
    const button = element("button", kind ? `dt-key dt-${kind}` : "", label);
    button.addEventListener("click", () => add(make(events())));
    return button;
  };
  find("person-moves").append(...PERSON_MOVES.map(buttonFor));
  find("agent-moves").append(...AGENT_MOVES.map(buttonFor));

  const words = find("words", HTMLInputElement);
  find("compose").addEventListener("submit", (event) => {
    event.preventDefault();
    const as = event.submitter?.getAttribute("value");
    add((as === "shell" ? shell : as === "reply" ? reply : prompt)(words.value));
    words.value = "";
  });
  onClick("undo", () =>
    change(events().length > 0 ? { events: events().slice(0, -1) } : { events: moves().discarded, discarded: [] }),
  );
  onClick("restart", () => events().length > 0 && change({ events: [], discarded: events() }));

  return () => {
    const [empty, restorable] = [events().length === 0, moves().discarded.length > 0];
    find("editing-hint").textContent =
      empty && restorable ? "Undo brings your session back." : "Try it: push back, give in, then edit.";
    find("undo").ariaDisabled = String(empty && !restorable);
    find("restart").ariaDisabled = String(empty);
  };
}
