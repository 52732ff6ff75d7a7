// What the program needs of a file system. Paths have POSIX form, and may be relative. A call that fails
// throws an error whose `code` is as Node's, such as "ENOENT".

/**
 * @typedef {object} Status
 * @property {number} mode The kind and the permissions.
 * @property {number} dev
 * @property {bigint} ino
 * @property {number} nlink
 * @property {number} uid
 * @property {number} gid
 * @property {number} size
 * @property {number} mtimeMs
 */

/**
 * Reading and writing return how many bytes they have moved. The position is null in a pipe or a device.
 * @typedef {object} OpenFile
 * @property {(into: Uint8Array, position: number | null) => number} read
 * @property {(bytes: Uint8Array, position: number | null) => number} write
 * @property {() => Status} status
 * @property {() => void} close
 */

/** @typedef {{writes: boolean, creates: boolean, exclusive: boolean, truncates: boolean, mode: number}} Opening */

/**
 * @typedef {object} Disk
 * @property {() => string} cwd
 * @property {(path: string, how: Opening) => OpenFile} open
 * @property {(path: string, followsLinks: boolean) => Status} status
 * @property {(path: string) => string[]} list
 * @property {(path: string) => string} readLink
 * @property {(path: string, mode: number) => void} access
 * @property {(path: string, mode: number) => void} makeFolder
 * @property {(path: string) => void} removeFolder
 * @property {(path: string) => void} remove
 * @property {(from: string, to: string) => void} rename
 * @property {(existing: string, added: string) => void} link
 * @property {(path: string, mode: number) => void} chmod
 * @property {(path: string, uid: number, gid: number) => void} chown
 */

export const Kind = { folder: 0o040000, file: 0o100000, link: 0o120000 };

/** @param {Status} status */
export const kindOf = (status) => status.mode & 0o170000;

/**
 * The status of something that is on no real disk.
 * @type {(kind: number, ino?: number, size?: number) => Status}
 */
export const virtualStatus = (kind, ino = 0, size = 0) => ({
  mode: kind | (kind === Kind.folder ? 0o755 : 0o644),
  dev: 0,
  ino: BigInt(ino),
  nlink: 1,
  uid: 0,
  gid: 0,
  size,
  mtimeMs: 0,
});

/** @type {(code: string) => never} */
export const fail = (code) => {
  throw Object.assign(new Error(code), { code });
};
