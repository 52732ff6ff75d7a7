// The files that the user gives, by their paths.
import { Refusal } from "./tasks.js";
import { unzip } from "./zips.js";

/** @typedef {Map<string, Blob>} Given */

const MOST_FILES = 50_000;

/** Hidden files, and the copies that macOS puts in a zip. */
const isWanted = (/** @type {string} */ path) => !/(^|\/)(\.[^/]|__MACOSX\/)/.test(path.replace(/^\.\//, ""));

/** @param {number} count */
function limitCount(count) {
  if (count > MOST_FILES)
    throw new Refusal(
      `There are more than ${MOST_FILES.toLocaleString("en")} files. Choose a smaller folder.`,
    );
}

/**
 * @param {FileSystemEntry} entry
 * @param {[string, Blob][]} found
 * @param {AbortSignal} signal
 */
async function walk(entry, found, signal) {
  signal.throwIfAborted();
  const path = entry.fullPath.slice(1);
  if (!isWanted(path)) return;
  if (entry.isFile) {
    /** @type {File | undefined} A link that leads nowhere has none. */
    const file = await new Promise((resolve) =>
      /** @type {FileSystemFileEntry} */ (entry).file(resolve, () => resolve(undefined)),
    );
    if (file) limitCount(found.push([path, file]));
    return;
  }
  const reader = /** @type {FileSystemDirectoryEntry} */ (entry).createReader();
  for (;;) {
    /** @type {FileSystemEntry[]} */
    const some = await new Promise((resolve, reject) =>
      reader.readEntries(resolve, () =>
        // Chromium refuses a page that no server has sent.
        reject(new Refusal(`The folder ${path} cannot be read from a drop. Open it with "Choose a folder".`)),
      ),
    );
    if (some.length === 0) return;
    for (const child of some) await walk(child, found, signal);
  }
}

/**
 * What a drop holds. It must be asked while the event lasts.
 * @param {DataTransfer} transfer
 */
export const itemsOf = (transfer) =>
  [...transfer.items].flatMap((item) => {
    const entry = item.webkitGetAsEntry();
    return /** @type {FileSystemEntry | File | null} */ (entry?.isDirectory ? entry : item.getAsFile()) ?? [];
  });

/**
 * A zip that is given by itself is unpacked, and one in a folder is not.
 * @param {(File | FileSystemEntry)[]} items
 * @param {AbortSignal} signal
 * @returns {Promise<Given>}
 */
export async function gather(items, signal) {
  /** @type {[string, Blob][]} */
  const found = [];
  for (const item of items) {
    if (!(item instanceof File)) {
      await walk(item, found, signal);
    } else if (item.webkitRelativePath) {
      if (isWanted(item.webkitRelativePath)) found.push([item.webkitRelativePath, item]);
    } else if (/\.zip$/i.test(item.name)) {
      const folder = items.length > 1 ? `${item.name.slice(0, -4)}/` : "";
      for (const [path, content] of await unzip(item.name, item, isWanted, signal))
        found.push([folder + path.replace(/^\.\//, ""), content]);
    } else {
      found.push([item.name, item]);
    }
    limitCount(found.length);
  }
  return new Map(found);
}
