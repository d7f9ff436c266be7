// What Connect or Disconnect will change, as a document to read before saying yes.
import type { ClientPlan } from "demur-wasm/web";

import { counted, tilde } from "../present/text";

/** `copyTo` is where the program will be copied first, if it will be. */
export function describePlan(plans: ClientPlan[], copyTo: string | undefined, home: string): string {
  const summary = plans.flatMap(({ name, changes, notes, next, error }) => [
    `${name}: ${error === null ? `${counted(changes.length, "file")} to change` : `left alone. ${error}`}`,
    ...changes.map(({ action, path }) => `  ${action} ${tilde(path, home)}`),
    ...notes.map((note) => `  ${note}`),
    ...next.map((step) => `  Afterwards: ${step}`),
    "",
  ]);
  const copy = copyTo === undefined ? [] : [`The demur program is copied to ${tilde(copyTo, home)}.`, ""];
  const heading = ["Nothing has been changed yet.", "", ...copy, ...summary].map((line) => `# ${line}`.trimEnd());
  const diffs = plans.flatMap(({ changes }) =>
    changes.map(({ path, diff }) => `--- ${tilde(path, home)}\n+++ ${tilde(path, home)}\n${diff}`),
  );
  return [...heading, "", ...diffs].join("\n");
}
