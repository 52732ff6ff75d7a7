// The system's own files, through Node.
import fs from "node:fs";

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
 * Another program may have made a shared pipe non-blocking. Windows reports the end of a pipe as an error.
 * @param {() => number} move
 */
function blocking(move) {
  for (;;) {
    try {
      return move();
    } catch (error) {
      const { code } = /** @type {NodeJS.ErrnoException} */ (error);
      if (code === "EOF") return 0;
      if (code !== "EAGAIN" && code !== "EINTR") throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 1);
    }
  }
}

/** Node takes a length as a signed 32-bit number. */
const MOST_BYTES = 2 ** 30;

/** @type {(descriptor: number) => OpenFile} */
export const fileOf = (descriptor) => ({
  read: (into, at) => blocking(() => fs.readSync(descriptor, into, 0, Math.min(into.length, MOST_BYTES), at)),
  write: (bytes, at) =>
    blocking(() => fs.writeSync(descriptor, bytes, 0, Math.min(bytes.length, MOST_BYTES), at)),
  status: () => toStatus(fs.fstatSync(descriptor, { bigint: true })),
  close: () => fs.closeSync(descriptor),
});

/**
 * It takes the system's own paths.
 * @type {Disk}
 */
export const nodeDisk = {
  cwd: () => process.cwd(),
  open(path, { writes, creates, exclusive, truncates, mode }) {
    const { O_RDONLY, O_WRONLY, O_CREAT, O_EXCL, O_TRUNC } = fs.constants;
    const extras = (creates ? O_CREAT : 0) | (exclusive ? O_EXCL : 0) | (truncates ? O_TRUNC : 0);
    return fileOf(fs.openSync(path, (writes ? O_WRONLY : O_RDONLY) | extras, mode));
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
};
