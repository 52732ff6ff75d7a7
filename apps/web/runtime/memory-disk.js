// A file system in memory. A file that is given as a Blob is read only where the program asks for it.
import { fail, Kind, virtualStatus } from "./disk.js";

/** @import {Disk, OpenFile, Opening} from "./disk.js" */
/** @import {OutputFile} from "../api/index.js" */

let inodes = 0;

class Folder {
  ino = ++inodes;
  /** @type {Map<string, Folder | File>} */
  entries = new Map();

  status() {
    return virtualStatus(Kind.folder, this.ino);
  }
}

/** @implements {OpenFile} */
class File {
  ino = ++inodes;
  isWritten = false;

  /** @param {Blob | Uint8Array} content It may have room beyond `size`. */
  constructor(content) {
    this.content = content;
    this.size = content instanceof Blob ? content.size : content.length;
  }

  /** @type {(start: number, end: number) => Uint8Array} */
  bytes(start, end) {
    if (!(this.content instanceof Blob)) return this.content.subarray(start, Math.min(end, this.size));
    try {
      return new Uint8Array(new FileReaderSync().readAsArrayBuffer(this.content.slice(start, end)));
    } catch {
      return fail("ESTALE"); // It has changed since it was picked.
    }
  }

  /** @type {OpenFile["read"]} */
  read(into, position) {
    const bytes = this.bytes(position ?? 0, (position ?? 0) + into.length);
    into.set(bytes);
    return bytes.length;
  }

  /** @type {OpenFile["write"]} */
  write(bytes, position) {
    const end = (position ?? this.size) + bytes.length;
    if (this.content instanceof Blob || end > this.content.length) {
      const kept = this.bytes(0, this.size);
      this.content = new Uint8Array(Math.max(end, 2 * this.size));
      this.content.set(kept);
    }
    this.content.set(bytes, end - bytes.length);
    this.size = Math.max(this.size, end);
    return bytes.length;
  }

  empty() {
    this.content = new Uint8Array();
    this.size = 0;
    this.isWritten = true;
  }

  status() {
    return virtualStatus(Kind.file, this.ino, this.size);
  }

  close() {}
}

/** A file that only grows, such as the standard output of a call. */
export const memoryStream = () => new File(new Uint8Array());

/**
 * Its root is the working folder. It has no links, and one owner.
 * @implements {Disk}
 */
export class MemoryDisk {
  #root = new Folder();

  /** @param {Iterable<[string, Blob | Uint8Array]>} files A path that ends in a slash makes a folder. */
  constructor(files) {
    for (const [path, content] of files) {
      const names = path.split("/");
      const last = names.pop();
      let folder = this.#root;
      for (const name of names.filter((name) => name !== "" && name !== ".")) {
        const next = folder.entries.get(name) ?? new Folder();
        if (name === ".." || next instanceof File) throw new TypeError(`There can be no file at "${path}".`);
        folder.entries.set(name, next);
        folder = next;
      }
      if (last && folder.entries.get(last) instanceof Folder)
        throw new TypeError(`"${path}" is a folder too.`);
      if (last) folder.entries.set(last, new File(content));
    }
  }

  /**
   * The files that have been made or changed.
   * @type {(folder?: Folder, prefix?: string) => OutputFile[]}
   */
  written(folder = this.#root, prefix = "") {
    return [...folder.entries].flatMap(([name, node]) => {
      if (node instanceof Folder) return this.written(node, `${prefix}${name}/`);
      return node.isWritten ? [{ path: prefix + name, bytes: node.bytes(0, node.size) }] : [];
    });
  }

  /** @type {(path: string) => Folder | File} */
  #find(path) {
    /** @type {(Folder | File)[]} */
    const trail = [this.#root];
    for (const name of path.split("/")) {
      const folder = trail[trail.length - 1];
      if (folder instanceof File) return fail("ENOTDIR");
      if (name === "..") trail.length = Math.max(1, trail.length - 1);
      else if (name !== "" && name !== ".") trail.push(folder.entries.get(name) ?? fail("ENOENT"));
    }
    return trail[trail.length - 1];
  }

  /** @param {string} path */
  #entriesOf(path) {
    return /** @type {Folder} */ (this.#find(`${path}/`)).entries;
  }

  /** @type {(path: string) => [Folder["entries"], string]} */
  #place(path) {
    const names = path.replace(/\/+$/, "").split("/");
    const name = names.pop() ?? "";
    return ["", ".", ".."].includes(name) ? fail("EISDIR") : [this.#entriesOf(names.join("/")), name];
  }

  /** @param {string} path */
  #file(path) {
    const node = this.#find(path);
    return node instanceof File ? node : fail("EISDIR");
  }

  cwd() {
    return "/";
  }

  /** @type {(path: string, how: Opening) => OpenFile} */
  open(path, how) {
    const [entries, name] = this.#place(path);
    if (how.exclusive && entries.has(name)) fail("EEXIST");
    const isNew = how.creates && !entries.has(name);
    if (isNew) entries.set(name, memoryStream());
    const file = this.#file(path);
    if (isNew || how.truncates) file.empty();
    return file;
  }

  /** @param {string} path */
  status(path) {
    return this.#find(path).status();
  }

  /** @param {string} path */
  list(path) {
    return [...this.#entriesOf(path).keys()];
  }

  /** @param {string} path */
  readLink(path) {
    this.#find(path);
    return fail("EINVAL");
  }

  /** @param {string} path */
  access(path) {
    this.#find(path);
  }
  chmod = this.access;
  chown = this.access;

  /** @param {string} path */
  makeFolder(path) {
    const [entries, name] = this.#place(path);
    entries.set(name, entries.has(name) ? fail("EEXIST") : new Folder());
  }

  /** @param {string} path */
  removeFolder(path) {
    const [entries, name] = this.#place(path);
    entries.delete(this.list(path).length > 0 ? fail("ENOTEMPTY") : name);
  }

  /** @param {string} path */
  remove(path) {
    this.#file(path);
    const [entries, name] = this.#place(path);
    entries.delete(name);
  }

  /** @type {Disk["rename"]} */
  rename(from, to) {
    const file = this.#file(from);
    const [entries, name] = this.#place(to);
    if (entries.get(name) instanceof Folder) fail("EISDIR");
    this.remove(from);
    entries.set(name, file);
  }

  /** @type {Disk["link"]} */
  link(existing, added) {
    const [entries, name] = this.#place(added);
    entries.set(name, entries.has(name) ? fail("EEXIST") : this.#file(existing));
  }
}
