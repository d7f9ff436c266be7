// The monitor's own thread: however long a line takes to read, the extension host is not held.
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { parentPort, workerData } from "node:worker_threads";

import { createBirpc } from "birpc";
import { initSync } from "demur-wasm/web";

import { type Listener, Monitor, type MonitorOptions } from "./monitor";

initSync({ module: readFileSync(join(__dirname, "demur.wasm")) });

// The monitor may have something to say while it is still being made, before the channel exists.
const monitor: Monitor = new Monitor(workerData as MonitorOptions, {
  onView: (view) => void editor.onView.asEvent(view),
  onLog: (level, message) => queueMicrotask(() => void editor.onLog.asEvent(level, message)),
});

const editor = createBirpc<Listener, Monitor>(monitor, {
  post: (message) => parentPort?.postMessage(message),
  on: (receive) => parentPort?.on("message", receive),
  bind: "functions",
});
