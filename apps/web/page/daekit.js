// The package's calls, on the program that the page holds. Starting a worker needs no request.
import { decode } from "../../viewer/src/model.js";
import { callsWith } from "../api/calls.js";
import { browserRunner } from "../runtime/browser-runner.js";

/** @type {Promise<WebAssembly.Module> | undefined} */
let compiled;

async function compile() {
  const unzipped = new Blob([decode(BUILT.program)]).stream().pipeThrough(new DecompressionStream("gzip"));
  return WebAssembly.compile(await new Response(unzipped).arrayBuffer());
}

/** Rejects if the browser cannot run the program. */
export const prepare = () => (compiled ??= compile());

const script = URL.createObjectURL(new Blob([BUILT.worker], { type: "text/javascript" }));

/** Two at a time, so that a long wait for the model holds up no button. */
export const daekit = callsWith(
  browserRunner(prepare, () => new Worker(script)),
  2,
);
