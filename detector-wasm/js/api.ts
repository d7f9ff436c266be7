// Everything that the package exports, apart from the way it is loaded.
import type { Storage } from "./bindings/demur.js";
import allSchemas from "../../crates/core/schema/all.min.json";

export * from "./bindings/demur.js";

/** Adapts VS Code's `Memento`, such as `context.workspaceState`. */
export function fromMemento(memento: {
  get(key: string): unknown;
  update(key: string, value: unknown): unknown;
}): Storage {
  return {
    get: (key) => memento.get(key) as string | undefined,
    set: (key, value) => memento.update(key, value),
    delete: (key) => memento.update(key, undefined),
  };
}

/** Adapts `localStorage` or `sessionStorage`. */
export function fromWebStorage(storage: {
  getItem(key: string): string | null;
  setItem(key: string, value: string): void;
  removeItem(key: string): void;
}): Storage {
  return {
    get: (key) => storage.getItem(key),
    set: (key, value) => storage.setItem(key, value),
    delete: (key) => storage.removeItem(key),
  };
}

/** The JSON Schemas of an event, an outcome and the config. */
export function schemas(): Record<"event" | "outcome" | "config", Record<string, unknown>> {
  return structuredClone(allSchemas);
}
