// Runs the program once, in a new instance, on the calling thread.
import startProgram from "daekit-program";
import { MemoryDisk, memoryStream } from "./memory-disk.js";
import { STAGES } from "./messages.js";
import { Memory, systemCalls } from "./system-calls.js";

/** @import {Disk, OpenFile} from "./disk.js" */
/** @import {Progress} from "../api/index.js" */
/** @import {Ending, Notice, Request} from "./messages.js" */

/**
 * @typedef {object} System
 * @property {Disk} disk
 * @property {OpenFile[]} [streams] Without them the input is empty, and the output is returned.
 * @property {(descriptor: number) => boolean} [isTerminal]
 * @property {Record<string, string | undefined>} [environment]
 * @property {import("./interrupts.js").Interrupts} [interrupts]
 */

const PROGRESS_MILLISECONDS = 50;

/**
 * @param {Request} request
 * @param {(notice: Notice) => void} tell
 */
function progressImports(request, tell) {
  /** @type {Progress} */
  const progress = { stage: "reading", done: 0, filesDone: 0, files: 1 };
  let told = -Infinity;
  /** @param {Partial<Progress>} change */
  function update(change) {
    const isNewStage = progress.files === 1 && change.stage !== progress.stage;
    Object.assign(progress, change);
    if (!request.tellsProgress || (!isNewStage && performance.now() < told + PROGRESS_MILLISECONDS)) return;
    told = performance.now();
    tell({ progress });
  }
  return {
    /** @type {(stage: number, done: number) => void} */
    host_reach: (stage, done) => update({ stage: STAGES[stage], done }),
    /** @type {(filesDone: number, files: number) => void} */
    host_files_done: (filesDone, files) =>
      update(filesDone < files ? { filesDone, files, stage: "reading", done: 0 } : { filesDone }),
  };
}

/**
 * Rejects if the program crashes.
 * @param {Request} request
 * @param {System} system
 * @param {(notice: Notice) => void} tell
 * @returns {Promise<Ending>}
 */
async function runProgram(request, { disk, streams, isTerminal, environment, interrupts }, tell) {
  const memory = new Memory();
  const kept = [memoryStream(), memoryStream(), memoryStream()];
  const calls = systemCalls(disk, streams ?? kept, memory);
  Object.assign(calls.env, progressImports(request, tell), {
    host_is_terminal: isTerminal ?? (() => false),
    host_hold_interrupts: () => interrupts?.hold() ?? true,
    host_release_interrupts: () => interrupts?.release(),
    host_print_if_interrupted: (/** @type {number} */ text) =>
      tell({ heldText: text === 0 ? null : memory.text(text) }),
  });
  const program = await new Promise((resolve, reject) => {
    startProgram({
      instantiateWasm(imports, done) {
        for (const name in calls) imports[name] = { ...imports[name], ...calls[name] };
        WebAssembly.instantiate(request.module, imports)
          .then((instance) => {
            memory.memory = /** @type {WebAssembly.Memory} */ (instance.exports.memory);
            done(instance);
          })
          .catch(reject);
      },
      preRun: [({ ENV }) => Object.assign(ENV, environment)],
      printErr() {}, // What it would print is thrown as well.
    }).then(resolve, reject);
  });
  const status = program.callMain([...request.words]);
  const [, output, error] = kept.map((stream) => stream.bytes(0, stream.size));
  return { status, output, error, outputs: disk instanceof MemoryDisk ? disk.written() : [] };
}

/**
 * Runs the program, and tells how it ended.
 * @param {Request} request
 * @param {() => System} makeSystem
 * @param {(notice: Notice, moved?: ArrayBuffer[]) => void} tell
 */
export async function answer(request, makeSystem, tell) {
  try {
    const ending = await runProgram(request, makeSystem(), tell);
    const parts = [ending.output, ...ending.outputs.map(({ bytes }) => bytes)];
    tell({ ending }, [...new Set(parts.map(({ buffer }) => /** @type {ArrayBuffer} */ (buffer)))]);
  } catch (failure) {
    const { name = "Error", message = String(failure) } = /** @type {Partial<Error>} */ (failure);
    tell({ failure: { name, message } });
  }
}
