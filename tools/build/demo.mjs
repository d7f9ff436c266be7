// The browser page: four static files in dist/demo/.
import { copyFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { DIST, ROOT } from "../lib/paths.mjs";
import { unlessFresh } from "../lib/stamp.mjs";
import { QUICK } from "./mode.mjs";

const SOURCE = join(ROOT, "web/page");
export const DEMO = join(DIST, "demo");

export async function build() {
  const inputs = ["web", "detector-wasm/pkg", "package-lock.json", "tools/build/demo.mjs"];
  await unlessFresh({ name: "demo", inputs, outputs: [DEMO] }, bundle);
}

async function bundle() {
  const esbuild = await import("esbuild");
  const shared = {
    absWorkingDir: SOURCE,
    bundle: true,
    minify: !QUICK,
    target: ["chrome123", "firefox121", "safari17.5"],
    // The page hands the module to the loader, so the loader never uses its own address.
    define: { "import.meta.url": "location.href" },
  };
  const worker = await esbuild.build({ ...shared, entryPoints: ["src/logs/worker.ts"], write: false });
  rmSync(DEMO, { recursive: true, force: true });
  await esbuild.build({
    ...shared,
    entryPoints: ["src/page.ts", "src/page.css"],
    outdir: DEMO,
    define: { ...shared.define, WORKER_SOURCE: JSON.stringify(worker.outputFiles[0]?.text) },
  });
  copyFileSync(join(SOURCE, "index.html"), join(DEMO, "index.html"));
  copyFileSync(join(ROOT, "detector-wasm/pkg/demur.wasm"), join(DEMO, "demur.wasm"));
}
