// The system's own files, through Node.
import fs from "node:fs";
import { fail } from "./disk.js";

/** @import {Disk, OpenFile, Status} from "./disk.js" */

/**
 * Windows's file numbers do not fit a double.
 * @type {(stats: fs.BigIntStats) => Status}
 */
const toStatus = ({ mode, dev, ino, nlink, uid, gid, size, mtimeMs }) => ({
  mode: Number(mode),
  dev: Number(BigInt.asUintN(32, dev)),
  ino,
  nlink: Number(nlink),
  uid: Number(uid),
  gid: Number(gid),
  size: Number(size),
  mtimeMs: Number(mtimeMs),
});

/**
 * Tries again while a pipe is not ready, until a stop is asked for. Windows reports a pipe's end as an error.
 * @param {() => number} call
 * @param {() => boolean} isStopping
 */
function patiently(call, isStopping) {
  for (;;) {
    try {
      return call();
    } catch (error) {
      const { code, path } = /** @type {NodeJS.ErrnoException} */ (error);
      if (code === "EOF") return 0;
      const lacksReader = code === "ENXIO" && path !== undefined && fs.statSync(path).isFIFO();
      if (code !== "EAGAIN" && code !== "EINTR" && !lacksReader) throw error;
      if (isStopping()) fail("EINTR");
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);
    }
  }
}

/** Node takes a length as a signed 32-bit number. */
const lengthOf = (/** @type {Uint8Array} */ bytes) => Math.min(bytes.length, 2 ** 30);

/** @type {(descriptor: number, isStopping: () => boolean) => OpenFile} */
export const fileOf = (descriptor, isStopping) => ({
  read: (into, at) => patiently(() => fs.readSync(descriptor, into, 0, lengthOf(into), at), isStopping),
  write: (bytes, at) => patiently(() => fs.writeSync(descriptor, bytes, 0, lengthOf(bytes), at), isStopping),
  status: () => toStatus(fs.fstatSync(descriptor, { bigint: true })),
  close: () => fs.closeSync(descriptor),
});

/**
 * It takes the system's own paths.
 * @type {(isStopping: () => boolean) => Disk}
 */
export const nodeDisk = (isStopping) => ({
  cwd: () => process.cwd(),
  open(path, { writes, creates, exclusive, truncates, mode }) {
    const { O_RDONLY, O_WRONLY, O_NONBLOCK = 0, O_CREAT, O_EXCL, O_TRUNC } = fs.constants;
    const extras = (creates ? O_CREAT : 0) | (exclusive ? O_EXCL : 0) | (truncates ? O_TRUNC : 0);
    const flags = (writes ? O_WRONLY | O_NONBLOCK : O_RDONLY) | extras;
    return fileOf(
      patiently(() => fs.openSync(path, flags, mode), isStopping),
      isStopping,
    );
  },
  status: (path, follows) => toStatus((follows ? fs.statSync : fs.lstatSync)(path, { bigint: true })),
  list: fs.readdirSync,
  readLink: fs.readlinkSync,
  access: fs.accessSync,
  makeFolder: fs.mkdirSync,
  removeFolder: fs.rmdirSync,
  remove: fs.unlinkSync,
  rename: fs.renameSync,
  link: fs.linkSync,
  chmod: fs.chmodSync,
  chown: fs.chownSync,
});
