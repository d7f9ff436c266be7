import { statSync } from "node:fs";
import { join } from "node:path";
import { stepBatch } from "demur-wasm";
import { DIST, ROOT } from "../../lib/paths.mjs";
import { asEvent, moments } from "../workload.mjs";

/**
 * @param {string} what
 * @param {number} bytes
 * @param {number} limit In KB of 1,000 bytes.
 */
function sizeRow(what, bytes, limit) {
  return {
    what,
    against: "",
    value: `${(bytes / 1000).toFixed(1)} KB`,
    target: `at most ${limit} KB`,
    met: bytes <= limit * 1000,
  };
}

function largestState() {
  const source = moments(1);
  let [state, largest] = [/** @type {string | null} */ (null), 0];
  for (let batch = 0; batch < 10_000; batch++) {
    ({ state } = stepBatch({ state, events: Array.from({ length: 100 }, () => asEvent(source.next().value, "one")) }));
    largest = Math.max(largest, Buffer.byteLength(state ?? ""));
  }
  return largest;
}

export function measure() {
  return [
    sizeRow("One session's state, at its largest in a million events", largestState(), 16),
    sizeRow("`demur-extism.wasm`", statSync(join(DIST, "demur-extism.wasm")).size, 1200),
    sizeRow("The wasm-bindgen module", statSync(join(ROOT, "detector-wasm/pkg/demur.wasm")).size, 1500),
  ];
}
