// The worker of one run in a browser.
import { MemoryDisk } from "./memory-disk.js";
import { answer } from "./program.js";

/** @param {MessageEvent<import("./messages.js").Request>} event */
onmessage = ({ data }) =>
  answer(
    data,
    () => ({ disk: new MemoryDisk(data.files ?? []) }),
    (notice, transfer) => postMessage(notice, { transfer }),
  );
