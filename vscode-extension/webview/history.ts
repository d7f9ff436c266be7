// The page inside the history tab: the view that the demo and the report also use.
import "../../web/history/view.css";

import { renderHistory } from "../../web/history/view.js";
import type { FromHistory, ToHistory } from "../src/present/page";
import { editor, part } from "./shell";

const send = (message: FromHistory): void => editor.postMessage(message);

window.addEventListener("message", ({ data: { history, note } }: MessageEvent<ToHistory>) => {
  part("note").textContent = note;
  renderHistory(part("history"), { history, open: (session, finding) => send({ type: "open", session, finding }) });
});

send({ type: "ready" });
