// The worker of one run in Node.
import { delimiter } from "node:path";
import { isatty } from "node:tty";
import { parentPort, workerData } from "node:worker_threads";
import { Interrupts } from "./interrupts.js";
import { MemoryDisk } from "./memory-disk.js";
import { fileOf, nodeDisk } from "./node-disk.js";
import { answer } from "./program.js";
import { WindowsDisk } from "./windows-disk.js";

/** @import {Notice, Request} from "./messages.js" */

const request = /** @type {Request} */ (workerData);
/** @type {(notice: Notice, moved?: ArrayBuffer[]) => void} */
const tell = (notice, moved) => parentPort?.postMessage(notice, moved);

const interrupts = new Interrupts(request.interrupts);
const { isStopping } = interrupts;

const SIGPIPE_STATUS = 141;

/**
 * Only the main thread's streams can show Unicode and colours on a console of Windows.
 * @param {number} descriptor
 * @returns {import("./disk.js").OpenFile}
 */
function outputStream(descriptor) {
  const file = fileOf(descriptor, isStopping);
  return {
    ...file,
    write(bytes) {
      if (isatty(descriptor)) return (tell({ forTerminal: [descriptor, bytes.slice()] }), bytes.length);
      try {
        return file.write(bytes, null);
      } catch (error) {
        if (/** @type {NodeJS.ErrnoException} */ (error).code !== "EPIPE") throw error;
        const nothing = new Uint8Array();
        tell({ ending: { status: SIGPIPE_STATUS, output: nothing, error: nothing, outputs: [] } });
        return process.exit();
      }
    },
  };
}

/** @returns {import("./program.js").System} */
function system() {
  if (request.files) return { disk: new MemoryDisk(request.files) };
  const disk = nodeDisk(isStopping);
  const windows = process.platform === "win32" ? new WindowsDisk(disk) : undefined;
  if (windows) request.words = request.words.map((word) => windows.fromArgument(word));
  /** @param {string} name */
  function folderList(name) {
    const folders = process.env[name]?.split(delimiter) ?? [];
    return folders.map((folder) => windows?.fromWindows(folder) ?? folder).join(";");
  }
  const { TERM, NO_COLOR } = process.env;
  const lists = Object.fromEntries(
    ["ROS_PACKAGE_PATH", "AMENT_PREFIX_PATH"].map((name) => [name, folderList(name)]),
  );
  return {
    disk: windows ?? disk,
    environment: { TERM, NO_COLOR, ...lists },
    interrupts,
    ...(request.usesStreams && {
      streams: [fileOf(0, isStopping), outputStream(1), outputStream(2)],
      isTerminal: isatty,
    }),
  };
}

await answer(request, system, tell);
