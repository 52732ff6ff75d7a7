// Answers the program's calls on files from a Disk. apps/cli/wasm_host.cpp asserts the layouts and numbers.
// Emscripten's own file systems would not do: on a real disk they lack hard links, true file numbers, pipes
// and Windows's paths, on which the program relies to never overwrite an input.
import { fail, Kind, kindOf } from "./disk.js";

/** @import {Disk, OpenFile, Status} from "./disk.js" */

/** @type {Record<string, number>} */
// prettier-ignore
const ERRNO = {
  EACCES: 2, EBADF: 8, EBUSY: 10, EDQUOT: 19, EEXIST: 20, EFBIG: 22, EINTR: 27, EINVAL: 28, EIO: 29, EISDIR: 31,
  ELOOP: 32, EMFILE: 33, EMLINK: 34, ENAMETOOLONG: 37, ENFILE: 41, ENOENT: 44, ENOMEM: 48, ENOSPC: 51,
  ENOTDIR: 54, ENOTEMPTY: 55, ENOTTY: 59, ENXIO: 60, EPERM: 63, EPIPE: 64, ERANGE: 68, EROFS: 69, ESPIPE: 70,
  ESTALE: 72, EXDEV: 75, ENOTSUP: 138,
};
const Open = { access: 3, create: 0x40, exclusive: 0x80, truncate: 0x200, folder: 0x10000 };
const At = { cwd: -100, noFollow: 0x100, removeFolder: 0x200 };
const DIRENT_BYTES = 280;

/** @typedef {{file: OpenFile, position: number | null, path?: string, names?: string[]}} Descriptor */

/** The memory of a program. Its views must not be kept, as it may grow. */
export class Memory {
  /** @type {WebAssembly.Memory} */
  memory = new WebAssembly.Memory({ initial: 0 });

  /** @type {(at: number, length?: number) => Uint8Array} */
  bytes(at, length) {
    return new Uint8Array(this.memory.buffer, at >>> 0, length);
  }

  /** @param {number} at */
  fields(at) {
    return new DataView(this.memory.buffer, at >>> 0);
  }

  /** @param {number} at */
  text(at) {
    const bytes = this.bytes(at);
    return new TextDecoder("utf-8", { ignoreBOM: true }).decode(bytes.slice(0, bytes.indexOf(0)));
  }

  /**
   * Writes as much as fits, and returns its length in bytes.
   * @type {(at: number, room: number, text: string) => number}
   */
  putText(at, room, text) {
    return new TextEncoder().encodeInto(text, this.bytes(at, room)).written;
  }
}

/**
 * Makes calls that throw as a Disk does return the error's number, times `sign`.
 * @param {Record<string, (...numbers: any[]) => number | void>} calls
 * @param {1 | -1} sign
 */
function withErrno(calls, sign) {
  const guarded = Object.entries(calls).map(([name, call]) => [
    name,
    (/** @type {number[]} */ ...numbers) => {
      try {
        return call(...numbers) ?? 0;
      } catch (error) {
        const { code } = /** @type {{code?: unknown}} */ (error);
        if (typeof code !== "string") throw error;
        return sign * (ERRNO[code] ?? ERRNO.EIO);
      }
    },
  ]);
  return Object.fromEntries(guarded);
}

/**
 * @param {Disk} disk
 * @param {OpenFile[]} streams Standard input, output and error.
 * @param {Memory} memory
 * @returns {Record<string, WebAssembly.ModuleImports>}
 */
export function systemCalls(disk, streams, memory) {
  /** @type {Map<number, Descriptor>} */
  const descriptors = new Map(streams.map((file, number) => [number, { file, position: null }]));
  let nextNumber = streams.length;
  /** @param {number} number */
  const opened = (number) => descriptors.get(number) ?? fail("EBADF");

  /** @type {(folder: number, at: number) => string} */
  function pathAt(folder, at) {
    const path = memory.text(at) || fail("ENOENT");
    return folder === At.cwd || path.startsWith("/") ? path : `${opened(folder).path}/${path}`;
  }

  /** @type {(at: number, status: Status) => void} */
  function putStatus(at, { dev, mode, nlink, uid, gid, size, mtimeMs, ino }) {
    memory.bytes(at, 96).fill(0);
    const fields = memory.fields(at);
    [dev, mode, nlink, uid, gid].forEach((value, index) => fields.setUint32(4 * index, value, true));
    fields.setBigInt64(24, BigInt(size), true);
    fields.setBigInt64(56, BigInt(Math.floor(mtimeMs / 1000)), true);
    fields.setBigUint64(88, ino, true);
  }

  /** @type {(path: string, flags: number, mode: number) => Descriptor} */
  function open(path, flags, mode) {
    const has = (/** @type {number} */ flag) => (flags & flag) !== 0;
    if (has(Open.folder)) {
      const refuse = () => fail("EISDIR");
      const file = { read: refuse, write: refuse, status: () => disk.status(path, true), close() {} };
      return { file, position: 0, path, names: disk.list(path) };
    }
    const [writes, creates] = [has(Open.access), has(Open.create)];
    const file = disk.open(path, {
      writes,
      creates,
      exclusive: has(Open.exclusive),
      truncates: has(Open.truncate),
      mode,
    });
    return { file, position: kindOf(file.status()) === Kind.file ? 0 : null, path };
  }

  /** @type {(way: "read" | "write") => (number: number, vectors: number, count: number, total: number) => void} */
  const transfer = (way) => (number, vectors, count, total) => {
    const descriptor = opened(number);
    let moved = 0;
    for (let index = 0; index < count; index++) {
      const vector = memory.fields(vectors + 8 * index);
      const bytes = memory.bytes(vector.getUint32(0, true), vector.getUint32(4, true));
      const length = bytes.length > 0 ? descriptor.file[way](bytes, descriptor.position) : 0;
      moved += length;
      if (descriptor.position !== null) descriptor.position += length;
      // A second read could wait at a pipe, though there are bytes to return.
      if (length < bytes.length || (way === "read" && moved > 0)) break;
    }
    memory.fields(total).setUint32(0, moved, true);
  };

  return {
    wasi_snapshot_preview1: withErrno(
      {
        fd_read: transfer("read"),
        fd_write: transfer("write"),
        fd_close(number) {
          const { file } = opened(number);
          descriptors.delete(number);
          file.close();
        },
        fd_seek(number, offset, whence, result) {
          const descriptor = opened(number);
          const origins = [0, descriptor.position ?? fail("ESPIPE"), descriptor.file.status().size];
          const position = origins[whence] + Number(offset);
          descriptor.position = position >= 0 ? position : fail("EINVAL");
          memory.fields(result).setBigInt64(0, BigInt(position), true);
        },
      },
      1,
    ),
    env: withErrno(
      {
        __syscall_openat(folder, path, flags, more) {
          const mode = flags & Open.create ? memory.fields(more).getUint32(0, true) : 0;
          descriptors.set(nextNumber, open(pathAt(folder, path), flags, mode));
          return nextNumber++;
        },
        __syscall_getdents64(number, at, room) {
          const names = opened(number).names?.splice(0, Math.floor(room / DIRENT_BYTES)) ?? fail("ENOTDIR");
          memory.bytes(at, names.length * DIRENT_BYTES).fill(0);
          names.forEach((name, index) => {
            memory.fields(at + index * DIRENT_BYTES).setUint16(16, DIRENT_BYTES, true);
            memory.putText(at + index * DIRENT_BYTES + 19, 255, name);
          });
          return names.length * DIRENT_BYTES;
        },
        __syscall_getcwd(at, room) {
          const length = memory.putText(at, room, `${disk.cwd()}\0`);
          return memory.bytes(at)[length - 1] === 0 ? length : fail("ERANGE");
        },
        __syscall_stat64: (path, at) => putStatus(at, disk.status(pathAt(At.cwd, path), true)),
        __syscall_lstat64: (path, at) => putStatus(at, disk.status(pathAt(At.cwd, path), false)),
        __syscall_fstat64: (number, at) => putStatus(at, opened(number).file.status()),
        __syscall_newfstatat: (folder, path, at, flags) =>
          putStatus(at, disk.status(pathAt(folder, path), !(flags & At.noFollow))),
        __syscall_readlinkat: (folder, path, at, room) =>
          memory.putText(at, room, disk.readLink(pathAt(folder, path))),
        __syscall_faccessat: (folder, path, mode) => disk.access(pathAt(folder, path), mode),
        __syscall_mkdirat: (folder, path, mode) => void disk.makeFolder(pathAt(folder, path), mode),
        __syscall_rmdir: (path) => disk.removeFolder(pathAt(At.cwd, path)),
        __syscall_unlinkat(folder, path, flags) {
          const whole = pathAt(folder, path);
          if (flags & At.removeFolder) return disk.removeFolder(whole);
          // `remove` goes on to `rmdir` only after Linux's error for this, which other systems do not give.
          disk.remove(kindOf(disk.status(whole, false)) === Kind.folder ? fail("EISDIR") : whole);
        },
        __syscall_renameat: (folder, from, toFolder, to) =>
          disk.rename(pathAt(folder, from), pathAt(toFolder, to)),
        host_link: (existing, added) => disk.link(pathAt(At.cwd, existing), pathAt(At.cwd, added)),
        __syscall_chmod: (path, mode) => disk.chmod(pathAt(At.cwd, path), mode),
        __syscall_fchmod: (number, mode) => disk.chmod(opened(number).path ?? fail("EPERM"), mode),
        __syscall_fchownat: (folder, path, uid, gid) =>
          disk.chown(pathAt(folder, path), uid >>> 0, gid >>> 0),
        __syscall_fcntl64() {}, // Only ever to close a file when another program is started.
        __syscall_ioctl: () => fail("ENOTTY"),
      },
      -1,
    ),
  };
}
