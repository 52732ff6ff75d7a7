// Runs the program in Node, each time in a worker of its own.
import { readFile } from "node:fs/promises";
import { Worker } from "node:worker_threads";
import { Interrupts } from "./interrupts.js";
import { follow } from "./messages.js";

/** @type {Promise<WebAssembly.Module> | undefined} */
let compiled;

/**
 * A worker can read a Blob only by waiting.
 * @param {[string, Blob | Uint8Array]} file
 * @returns {Promise<[string, Uint8Array]>}
 */
const inMemory = async ([path, content]) => [
  path,
  content instanceof Blob ? new Uint8Array(await content.arrayBuffer()) : content,
];

/** @type {import("./messages.js").Runner} */
export async function runInNode(request, watch) {
  compiled ??= readFile(new URL("daekit.wasm", import.meta.url)).then((bytes) =>
    WebAssembly.compile(/** @type {BufferSource} */ (bytes)),
  );
  const files = request.files && (await Promise.all(request.files.map(inMemory)));
  const interrupts = new Interrupts();
  const workerData = { ...request, files, module: await compiled, interrupts: interrupts.shared };
  /** @type {Worker | undefined} */
  let worker;
  let isRunning = false;
  return follow(
    {
      start(onNotice, onError) {
        // With streams of its own, it leaves those of the process as they are. The host's flags are not for it.
        const options = {
          workerData,
          stdout: true,
          stderr: true,
          execArgv: [],
          resourceLimits: { stackSizeMb: 64 },
        };
        worker = new Worker(new URL("node-worker.js", import.meta.url), options);
        isRunning = true;
        worker
          .on("message", onNotice)
          .on("error", onError)
          .on("exit", () => (isRunning = false));
      },
      async stop() {
        await interrupts.askToStop(() => isRunning);
        // A worker that waits for input ends only later.
        worker?.terminate();
        worker?.unref();
      },
    },
    watch,
  );
}
