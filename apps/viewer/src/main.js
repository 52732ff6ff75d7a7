// Starts the page. When it is ready, the body's `data-state` is "ready", or else "failed".
import { byId, say } from "./dom.js";
import { Live } from "./live.js";
import { readModel } from "./model.js";
import { showDiagnostics } from "./readouts.js";
import { Stage } from "./stage.js";
import { Viewer } from "./viewer.js";

async function start() {
  // These come first, as they need neither WebGL nor WebAssembly.
  byId("title").textContent = document.title;
  showDiagnostics(readModel(document).diagnostics);
  const stage = new Stage(/** @type {HTMLCanvasElement} */ (byId("view")));
  if (document.getElementById("live")) await new Live(stage).start();
  else new Viewer(await Viewer.prepare(document), stage);
}

// A page around this one cannot see files that are dragged over its frame.
if (parent !== window) addEventListener("dragover", () => parent.postMessage("dragover", "*"));

start().then(
  () => (document.body.dataset.state = "ready"),
  (error) => {
    document.body.dataset.state = "failed";
    say(`The viewer could not start: ${error}`);
    console.error(error);
  },
);
