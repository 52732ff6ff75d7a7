// Reading and writing zip files, with the browser's own compression.
import {
  BlobReader,
  BlobWriter,
  configure,
  Uint8ArrayReader,
  ZipReader,
  ZipWriter,
} from "@zip.js/zip.js/lib/zip-core-native.js";
import { Refusal, tooLarge } from "./tasks.js";

/** @import {OutputFile} from "../api/index.js" */

const MOST_UNZIPPED_BYTES = 2e9;

configure({ useWebWorkers: false });

/**
 * @param {string} name
 * @param {Blob} zip
 * @param {(path: string) => boolean} isWanted
 * @param {AbortSignal} signal
 * @returns {Promise<[string, Blob][]>}
 */
export async function unzip(name, zip, isWanted, signal) {
  try {
    // Old programs on Windows wrote backslashes.
    const normalizeFilename = (/** @type {string} */ path) => path.replaceAll("\\", "/");
    const entries = await new ZipReader(new BlobReader(zip)).getEntries({ normalizeFilename });
    const members = entries.flatMap((entry) => (entry.directory || !isWanted(entry.filename) ? [] : [entry]));
    if (members.reduce((sum, { uncompressedSize }) => sum + uncompressedSize, 0) > MOST_UNZIPPED_BYTES)
      throw tooLarge(name);
    /** @type {[string, Blob][]} */
    const files = [];
    for (const member of members)
      files.push([member.filename, await member.getData(new BlobWriter(), { signal, checkCrc32: true })]);
    return files;
  } catch (error) {
    if (error instanceof Refusal) throw error;
    throw new Refusal(`${name} cannot be unzipped: ${/** @type {Error} */ (error).message}.`);
  }
}

/**
 * @param {OutputFile[]} files
 * @param {AbortSignal} signal
 */
export async function zip(files, signal) {
  const writer = new ZipWriter(new BlobWriter("application/zip"));
  for (const { path, bytes } of files) await writer.add(path, new Uint8ArrayReader(bytes), { signal });
  return writer.close();
}
