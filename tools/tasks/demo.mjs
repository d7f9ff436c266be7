import { DEMO } from "../build/demo.mjs";
import { buildParts } from "../build/index.mjs";

/** The page keeps its session per origin, so the port stays the same whenever it is free. */
const USUAL_PORT = 4180;

export async function run() {
  await buildParts(["demo"]);
  const { url } = await serve(DEMO, USUAL_PORT).catch(() => serve(DEMO));
  console.log(`The page is at ${url} (Ctrl+C stops it)`);
}

/**
 * Serves a folder on loopback.
 * @param {string} folder
 */
export async function serve(folder, port = 0) {
  const esbuild = await import("esbuild");
  const context = await esbuild.context({});
  try {
    const served = await context.serve({ servedir: folder, host: "127.0.0.1", port });
    return { url: `http://127.0.0.1:${served.port}/`, close: () => context.dispose() };
  } catch (error) {
    await context.dispose();
    throw error;
  }
}
