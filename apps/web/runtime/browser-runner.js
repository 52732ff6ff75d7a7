// Runs the program in a browser, each time in a worker of its own.
import { follow } from "./messages.js";

/**
 * @param {() => Promise<WebAssembly.Module>} compiled
 * @param {() => Worker} startWorker
 * @returns {import("./messages.js").Runner}
 */
export const browserRunner = (compiled, startWorker) => async (request, watch) => {
  if (!request.files) throw new TypeError("A browser has no disk, so the option `files` is needed.");
  const module = await compiled();
  const worker = startWorker();
  return follow(
    {
      start(onNotice, onError) {
        worker.onmessage = ({ data }) => onNotice(data);
        worker.onerror = ({ message }) =>
          onError(new Error(`daekit's worker failed (${message ?? "not found"})`));
        worker.postMessage({ ...request, module });
      },
      stop: () => worker.terminate(),
    },
    watch,
  );
};
