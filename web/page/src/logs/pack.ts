// A log in the form that is kept in the browser: demur's own event log, gzipped, in base64.

import type { Event } from "demur-wasm";

/** Browsers keep about five million characters for a site, and base64 adds a third. */
const MOST_BYTES = 3_000_000;
const EVENTS_PER_CHUNK = 500;

/** Null once the result is sure to be too large, so that a huge log is not compressed in vain. */
export async function pack(events: Event[]): Promise<string | null> {
  const encoder = new TextEncoder();
  let next = 0;
  const lines = new ReadableStream<BufferSource>({
    pull(controller) {
      const chunk = events.slice(next, (next += EVENTS_PER_CHUNK));
      if (chunk.length === 0) controller.close();
      else controller.enqueue(encoder.encode(chunk.map((event) => `${JSON.stringify(event)}\n`).join("")));
    },
  });
  const reader = lines.pipeThrough(new CompressionStream("gzip")).getReader();
  let bytes = "";
  for (let part = await reader.read(); !part.done; part = await reader.read()) {
    bytes += Array.from(part.value, (byte) => String.fromCharCode(byte)).join("");
    if (bytes.length > MOST_BYTES) {
      await reader.cancel();
      return null;
    }
  }
  return btoa(bytes);
}

export async function unpack(packed: string): Promise<Blob> {
  const bytes = Uint8Array.from(atob(packed), (character) => character.charCodeAt(0));
  return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).blob();
}
