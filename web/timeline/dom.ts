// Every string that reaches the page goes through here, as a text node.

export type Child = Node | string | false | null | undefined;

const SVG_NAMESPACE = "http://www.w3.org/2000/svg";

/** Control characters other than tab and newline, and invisible ones other than those that Persian and emoji need. */
const UNPRINTABLE = /[^\P{Cc}\t\n]|(?!\u200c|\u200d|\ufe0e|\ufe0f)\p{Default_Ignorable_Code_Point}/gu;

/** Gives each unprintable character a visible stand-in, so that an escape sequence reads as what it is. */
export function printable(text: string): string {
  return text.replaceAll("\r\n", "\n").replace(UNPRINTABLE, (character) => {
    const code = character.charCodeAt(0);
    return code < 0x20 ? String.fromCharCode(0x2400 + code) : "\ufffd";
  });
}

export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  className: string,
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const node = document.createElement(tag);
  if (className) node.className = className;
  for (const child of children) {
    if (child) node.append(typeof child === "string" ? printable(child) : child);
  }
  return node;
}

export function shape(tag: string, attributes: Record<string, string | number>): SVGElement {
  const node = document.createElementNS(SVG_NAMESPACE, tag);
  for (const [name, value] of Object.entries(attributes)) node.setAttribute(name, String(value));
  return node;
}

export function button(label: string, run: () => void): HTMLButtonElement {
  const node = element("button", "dt-button", label);
  node.type = "button";
  node.addEventListener("click", run);
  return node;
}

/** Each mark has an outline of its own, so that none depends on its colour. */
const MARKS = {
  note: "M8 1.8a6.2 6.2 0 1 0 0 12.4A6.2 6.2 0 0 0 8 1.8ZM8 7.4v3.6M8 5v.1",
  warn: "M8 1.9 14.8 13.8H1.2ZM8 6.4v3.2M8 11.7v.1",
  escalate: "M5.4 1.6h5.2l3.8 3.8v5.2l-3.8 3.8H5.4l-3.8-3.8V5.4ZM5.8 5.8l4.4 4.4M10.2 5.8l-4.4 4.4",
  ok: "M2.8 8.6l3.4 3.4 7-7.6",
  watching:
    "M1.2 8S3.6 3.4 8 3.4 14.8 8 14.8 8 12.4 12.6 8 12.6 1.2 8 1.2 8ZM8 6.2a1.8 1.8 0 1 0 0 3.6 1.8 1.8 0 0 0 0-3.6Z",
  advice: "M3 3v4.2A2.8 2.8 0 0 0 5.8 10H13M10 7l3 3-3 3",
};

export function mark(name: keyof typeof MARKS): SVGElement {
  const node = shape("svg", { class: `dt-mark dt-${name}`, viewBox: "0 0 16 16", "aria-hidden": "true" });
  node.append(shape("path", { d: MARKS[name] }));
  return node;
}

export function clip(text: string, limit: number): string {
  return text.length <= limit ? text : `${text.slice(0, limit).replace(/[\ud800-\udbff]$/, "")}…`;
}

/** A long text, run together and cut to `limit` characters until its button is pressed. */
export function excerpt(className: string, text: string, limit: number): HTMLElement {
  const short = text.length <= limit && text.split("\n").length <= 3;
  const brief = short ? text : clip(text.replace(/\s+/g, " "), limit);
  const body = element("span", className, brief);
  if (brief === text) return body;
  const toggle = button("more", () => {
    const open = toggle.ariaExpanded !== "true";
    toggle.ariaExpanded = String(open);
    toggle.textContent = open ? "less" : "more";
    body.textContent = printable(open ? text : brief);
  });
  toggle.classList.add("dt-more");
  toggle.ariaExpanded = "false";
  return element("span", "", body, " ", toggle);
}

/** "1 call", "1,200 calls". */
export function counted(count: number, noun: string): string {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

const CLOCK = new Intl.DateTimeFormat(undefined, {
  month: "short",
  day: "numeric",
  hour: "numeric",
  minute: "2-digit",
});

/** In the reader's own time zone. */
export function clockTime(at: number): string {
  return Number.isNaN(new Date(at).getTime()) ? "unknown time" : CLOCK.format(at);
}
