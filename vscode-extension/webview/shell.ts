// What both pages have: the way to the extension, and the parts of their fixed HTML.
import "./shell.css";

declare function acquireVsCodeApi(): { postMessage(message: unknown): void };

export const editor = acquireVsCodeApi();

export function part(id: string): HTMLElement {
  const element = document.getElementById(id);
  if (!element) throw new Error(`the page has no #${id}`);
  return element;
}
