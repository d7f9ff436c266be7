import { element } from "../../timeline/dom.js";

/** The element with this id, which the page's markup promises. */
export function find<T extends HTMLElement>(id: string, type: new () => T): T;
export function find(id: string): HTMLElement;
export function find(id: string, type = HTMLElement): HTMLElement {
  const node = document.getElementById(id);
  if (!(node instanceof type)) throw new Error(`The page has no ${type.name} with the id "${id}".`);
  return node;
}

export function onClick(id: string, run: () => void): void {
  find(id).addEventListener("click", run);
}

/** Fills `group` with radio buttons, and returns a function that checks one of them. */
export function radios<Id extends string>(
  group: HTMLElement,
  choices: readonly { id: Id; title: string }[],
  choose: (id: Id) => void,
): (id: Id) => void {
  const inputs = choices.map(({ id, title }) => {
    const input = Object.assign(element("input", ""), { type: "radio", name: group.id, value: id });
    input.addEventListener("change", () => choose(id));
    group.append(element("label", "", input, title));
    return input;
  });
  return (id) => inputs.forEach((input) => (input.checked = input.value === id));
}

/** Wires `#tab-ID` to `#panel-ID` with the usual keys, and returns a function that selects one of them. */
export function tabs<Id extends string>(ids: readonly Id[], choose: (id: Id) => void): (id: Id) => void {
  ids.forEach((id, at) => {
    const tab = find(`tab-${id}`);
    tab.addEventListener("click", () => choose(id));
    tab.addEventListener("keydown", (event) => {
      const targets: Record<string, number> = {
        ArrowLeft: at - 1,
        ArrowRight: (at + 1) % ids.length,
        Home: 0,
        End: -1,
      };
      const target = ids.at(targets[event.key] ?? ids.length);
      if (!target) return;
      event.preventDefault();
      choose(target);
      find(`tab-${target}`).focus();
    });
  });
  return (selected) => {
    for (const id of ids) {
      const tab = find(`tab-${id}`);
      tab.ariaSelected = String(id === selected);
      tab.tabIndex = id === selected ? 0 : -1;
      find(`panel-${id}`).hidden = id !== selected;
    }
  };
}
