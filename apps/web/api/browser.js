// The package's entry in a bundle. Bundlers know both forms of `new URL`, and copy the two files.
import { browserRunner } from "../runtime/browser-runner.js";
import { callsWith } from "./calls.js";

/** @type {Promise<WebAssembly.Module> | undefined} */
let compiled;

async function compile() {
  const response = await fetch(new URL("./daekit.wasm", import.meta.url));
  if (!response.ok) throw new Error(`${response.url} cannot be had: status ${response.status}`);
  return WebAssembly.compile(await response.arrayBuffer());
}

const runner = browserRunner(
  () =>
    (compiled ??= compile().catch((error) => {
      compiled = undefined;
      throw error;
    })),
  () => new Worker(new URL("./browser-worker.js", import.meta.url), { type: "module" }),
);

export const { validate, fix, convert, run } = callsWith(
  runner,
  globalThis.navigator?.hardwareConcurrency || 1,
);
