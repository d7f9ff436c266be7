// Logs in the form that is kept in the browser: demur's own event logs in a JSON array, gzipped, in base64.

import type { ExportedLog } from "demur-wasm";

/** Browsers keep about five million characters for a site, and base64 adds a third. */
const MOST_PACKED_BYTES = 3_000_000;
/** Longer text would hardly ever pack small enough, so it is not even made. */
export const MOST_TEXT_BYTES = 60_000_000;

export interface Packed {
  version: number;
  packed: string;
}

/** Null if the result is too large to keep. */
export async function pack(logs: ExportedLog[]): Promise<string | null> {
  const gzipped = new Blob([JSON.stringify(logs)]).stream().pipeThrough(new CompressionStream("gzip"));
  const bytes = new Uint8Array(await new Response(gzipped).arrayBuffer());
  if (bytes.length > MOST_PACKED_BYTES) return null;
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}

export async function unpack({ version, packed }: Packed, name: string): Promise<ExportedLog[]> {
  const bytes = Uint8Array.from(atob(packed), (character) => character.charCodeAt(0));
  const text = await new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).text();
  // Version 1 kept every session in one event log.
  return version === 1 ? [{ path: name, text, copied: 0 }] : (JSON.parse(text) as ExportedLog[]);
}
