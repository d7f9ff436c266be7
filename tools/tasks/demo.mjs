import { once } from "node:events";
import { readFile, readdir } from "node:fs/promises";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { DEMO } from "../build/demo.mjs";
import { buildParts } from "../build/index.mjs";

/** The page keeps its session per origin, so the port stays the same whenever it is free. */
const USUAL_PORT = 4180;

/** @type {Record<string, string>} */
const CONTENT_TYPES = {
  ".html": "text/html; charset=utf-8",
  ".css": "text/css; charset=utf-8",
  ".js": "text/javascript; charset=utf-8",
  ".wasm": "application/wasm",
};

export async function run() {
  await buildParts(["demo"]);
  const { url } = await serve(DEMO, { port: USUAL_PORT }).catch((error) => {
    if (error.code !== "EADDRINUSE") throw error;
    return serve(DEMO);
  });
  console.log(`The page is at ${url} (Ctrl+C stops it)`);
}

/**
 * Serves the files that lie directly in `folder`, on loopback, at the path `base`.
 * @param {string} folder
 * @param {{ port?: number, base?: string }} [options]
 */
export async function serve(folder, { port = 0, base = "/" } = {}) {
  const server = createServer(async (request, response) => {
    const path = request.url?.split("?")[0];
    try {
      const name = path === base ? "index.html" : (await readdir(folder)).find((name) => path === base + name);
      if (!name) return void response.writeHead(404).end("Not found");
      const body = await readFile(join(folder, name));
      const type = CONTENT_TYPES[extname(name)] ?? "application/octet-stream";
      response.writeHead(200, { "Content-Type": type, "Cache-Control": "no-store" }).end(body);
    } catch (error) {
      response.writeHead(500).end(String(error));
    }
  });
  await once(server.listen(port, "127.0.0.1"), "listening");
  const address = /** @type {import("node:net").AddressInfo} */ (server.address());
  return {
    url: `http://127.0.0.1:${address.port}${base}`,
    close: () => server.close().closeAllConnections(),
  };
}
