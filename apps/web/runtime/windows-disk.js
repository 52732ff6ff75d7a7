// Windows's paths, for a program that knows POSIX's. Each volume is a folder below the root: `/C:`, or
// `/server@share:`. No name on Windows has a colon, so in every other folder that name can stand for a symbolic
// link to the volume. `C:/a.dae` then means what it does on Windows, and messages give it as it was typed.
import { win32 } from "node:path";
import { fail, Kind, kindOf, virtualStatus } from "./disk.js";

/** @import {Disk} from "./disk.js" */

/** @implements {Disk} */
export class WindowsDisk {
  #disk;
  /** Only the shares that the user has named, as merely looking at one sends credentials to its server. */
  #shares = /** @type {Map<string, string>} */ (new Map());

  /** @param {Disk} disk It takes Windows's paths. */
  constructor(disk) {
    this.#disk = disk;
  }

  /**
   * The program's form of a path that the user has given.
   * @param {string} path
   */
  fromWindows(path) {
    const plain = path.replace(/^\\\\\?\\UNC\\/i, "\\\\").replace(/^\\\\\?\\/, "");
    const { root } = win32.parse(plain);
    if (root === "") return plain.replaceAll("\\", "/");
    const whole = win32.resolve(this.#disk.cwd(), plain).replaceAll("\\", "/");
    return whole.replace(/^\/\/([^/]+)\/([^/]+)/, (_, server, share) => {
      const volume = `${server}@${share}:`.toLowerCase();
      this.#shares.set(volume, `\\\\${server}\\${share}`);
      return volume;
    });
  }

  /**
   * The same for a word of a command line, in which a path may follow a `=`. A name such as `/base/arm` stays.
   * @param {string} word
   */
  fromArgument(word) {
    const [, lead, rest] = word.match(/^((?:[\w.-]+=)*)(.*)$/s) ?? [];
    return /\\|^[a-z]:\/|^\/\//i.test(rest) ? lead + this.fromWindows(rest) : word;
  }

  /** @param {string} name */
  #volume(name) {
    return /^[a-z]:$/i.test(name) ? name.toUpperCase() : this.#shares.get(name);
  }

  /** @param {string} path */
  #toWindows(path) {
    const names = (path.startsWith("/") ? path : `${this.cwd()}/${path}`).split("/");
    const start = names.findLastIndex((name) => this.#volume(name));
    const below = names.slice(start + 1);
    // A backslash would split a name, and a colon would name a hidden stream of a file.
    if (start < 0 || below.some((name) => /[\\:]/.test(name))) fail("ENOENT");
    return win32.join(`${this.#volume(names[start])}\\`, ...below);
  }

  /**
   * Where a path leads that ends in the name of a volume. Undefined for the volume's own folder.
   * @param {string} path
   */
  #linkToVolume(path) {
    const name = path.slice(path.lastIndexOf("/") + 1);
    const target = `/${name.length === 2 ? name.toUpperCase() : name}`;
    return this.#volume(name) && path !== target ? target : undefined;
  }

  /** @param {string} path */
  #absolute(path) {
    return `/${this.fromWindows(path).replace(/^[a-z]:/, (drive) => drive.toUpperCase())}`.replace(/\/$/, "");
  }

  cwd() {
    return this.#absolute(this.#disk.cwd());
  }

  /** @type {Disk["status"]} */
  status(path, followsLinks) {
    if (path === "/") return virtualStatus(Kind.folder);
    if (!followsLinks && this.#linkToVolume(path)) return virtualStatus(Kind.link);
    return this.#disk.status(this.#toWindows(path), followsLinks);
  }

  /** @type {Disk["readLink"]} */
  readLink(path) {
    const volume = this.#linkToVolume(path);
    if (volume) return volume;
    // Windows has many errors for what is no link.
    if (kindOf(this.status(path, false)) !== Kind.link) fail("EINVAL");
    const target = this.#disk.readLink(this.#toWindows(path));
    return win32.isAbsolute(target) ? this.#absolute(target) : this.fromWindows(target);
  }

  /** @type {Disk["list"]} */
  list = (path) => (path === "/" ? [] : this.#disk.list(this.#toWindows(path)));
  /** @type {Disk["open"]} */
  open = (path, how) => this.#disk.open(this.#toWindows(path), how);
  /** @type {Disk["access"]} */
  access = (path, mode) => this.#disk.access(this.#toWindows(path), mode);
  /** @type {Disk["makeFolder"]} */
  makeFolder = (path, mode) => this.#disk.makeFolder(this.#toWindows(path), mode);
  /** @type {Disk["removeFolder"]} */
  removeFolder = (path) => this.#disk.removeFolder(this.#toWindows(path));
  /** @type {Disk["remove"]} */
  remove = (path) => this.#disk.remove(this.#toWindows(path));
  /** @type {Disk["rename"]} */
  rename = (from, to) => this.#disk.rename(this.#toWindows(from), this.#toWindows(to));
  /** @type {Disk["link"]} */
  link = (existing, added) => this.#disk.link(this.#toWindows(existing), this.#toWindows(added));
  /** @type {Disk["chmod"]} */
  chmod = (path, mode) => this.#disk.chmod(this.#toWindows(path), mode);
  /** @type {Disk["chown"]} */
  chown = (path, uid, gid) => this.#disk.chown(this.#toWindows(path), uid, gid);
}
