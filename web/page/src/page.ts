import { init, version } from "demur-wasm/web";
import { messageOf } from "../../timeline/errors.js";
import { App } from "./app.js";
import { find } from "./controls.js";

async function main(): Promise<void> {
  if (location.protocol === "file:") {
    throw new Error("browsers do not load WebAssembly from a file. Serve this folder, for instance with ./x demo.");
  }
  // Compiled from bytes, not streamed: some static hosts send a .wasm file with the wrong content type.
  const response = await fetch("demur.wasm");
  if (!response.ok) throw new Error(`the server answered ${response.status} for demur.wasm.`);
  const module = await WebAssembly.compile(await response.arrayBuffer());
  await init({ module_or_path: module });
  find("version").textContent = `, version ${version()}`;
  new App(module).start();
}

main().catch((error: unknown) => {
  find("alert").textContent = `demur could not start: ${messageOf(error)}`;
});
