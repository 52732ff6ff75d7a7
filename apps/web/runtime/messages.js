// What passes between a caller and the worker that runs the program for it.

/** @import {OutputFile, Progress} from "../api/index.js" */

/** @type {Progress["stage"][]} In the order of `daekit::Stage`. */
export const STAGES = ["reading", "parsing", "checking", "binding", "mapping", "writing"];

/**
 * @typedef {object} Request
 * @property {WebAssembly.Module} module
 * @property {string[]} words The command line, without the program's name.
 * @property {[string, Blob | Uint8Array][]} [files] They stand in for the disk.
 * @property {boolean} [tellsProgress]
 * @property {boolean} [usesStreams] In Node: the process's own standard streams.
 * @property {SharedArrayBuffer} [interrupts] In Node.
 */

/** @typedef {{status: number, output: Uint8Array, error: Uint8Array, outputs: OutputFile[]}} Ending */

/**
 * Each has one member. The last is an ending or a failure.
 * @typedef {object} Notice
 * @property {Progress} [progress]
 * @property {string | null} [heldText] To print if the program is interrupted. Null takes all such texts back.
 * @property {[number, Uint8Array]} [forTerminal] With the descriptor.
 * @property {Ending} [ending]
 * @property {{name: string, message: string}} [failure]
 */

/**
 * @typedef {object} Watch
 * @property {AbortSignal} [signal] It makes the run reject with its reason.
 * @property {(notice: Notice) => void} [onNotice]
 */

/** @typedef {(request: Omit<Request, "module">, watch: Watch) => Promise<Ending>} Runner */

/**
 * @typedef {object} Thread
 * @property {(onNotice: (notice: Notice) => void, onError: (error: Error) => void) => void} start
 * @property {() => unknown} stop
 */

/**
 * Waits for the last notice of a thread, and stops the thread however that ends.
 * @param {Thread} thread
 * @param {Watch} watch
 * @returns {Promise<Ending>}
 */
export async function follow(thread, { signal, onNotice }) {
  let abort = () => {};
  try {
    signal?.throwIfAborted();
    return await new Promise((resolve, reject) => {
      abort = () => reject(signal?.reason);
      signal?.addEventListener("abort", abort);
      thread.start((notice) => {
        if (notice.ending) resolve(notice.ending);
        else if (notice.failure) reject(errorFor(notice.failure));
        else onNotice?.(notice);
      }, reject);
    });
  } finally {
    signal?.removeEventListener("abort", abort);
    await thread.stop();
  }
}

/** @param {{name: string, message: string}} failure */
function errorFor({ name, message }) {
  if (name === "TypeError") return new TypeError(message);
  // Firefox's name for a full stack is InternalError.
  if (name === "RangeError" || name === "InternalError")
    return new RangeError(`the file is too large or too deep for this JavaScript engine (${message})`);
  return new Error(`daekit stopped unexpectedly (${message})`);
}
