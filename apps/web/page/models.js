// Which of the given files are models, and how daekit is asked about them.
import { daekit } from "./daekit.js";
import { Refusal, tooLarge } from "./tasks.js";

/** @import {Diagnostic} from "../api/index.js" */
/** @import {Given} from "./intake.js" */
/** @import {Watching} from "./tasks.js" */

/** @typedef {"COLLADA" | "URDF" | "glTF" | "OBJ" | "STL"} Format */

/** @type {[Format, RegExp][]} Those that use others come first. */
const FORMATS = [
  ["URDF", /\.urdf$/i],
  ["COLLADA", /\.(dae|zae|kmz)$/i],
  ["glTF", /\.(gltf|glb)$/i],
  ["OBJ", /\.obj$/i],
  ["STL", /\.stl$/i],
];
const MOST_MODEL_BYTES = 1e9;

/** @param {string} path */
const rankOf = (path) => FORMATS.findIndex(([, pattern]) => pattern.test(path));

/** @type {(path: string) => Format} A file of unknown name is judged as COLLADA. */
export const formatOf = (path) => FORMATS[rankOf(path)]?.[0] ?? "COLLADA";

/** The others are only loaded. */
export const isValidated = (/** @type {string} */ path) => ["COLLADA", "URDF"].includes(formatOf(path));

export const folderOf = (/** @type {string} */ path) => path.slice(0, path.lastIndexOf("/") + 1);
export const nameOf = (/** @type {string} */ path) => path.slice(folderOf(path).length);
export const stemOf = (/** @type {string} */ path) => nameOf(path).replace(/(.)\.[^.]*$/, "$1");

/**
 * OBJ and STL files count only where there is nothing else, as they are mostly a robot's meshes.
 * @param {Given} files
 */
export function modelsIn(files) {
  const all = [...files.keys()].filter((path) => rankOf(path) >= 0);
  all.sort((a, b) => rankOf(a) - rankOf(b) || a.localeCompare(b, "en", { numeric: true }));
  const scenes = all.filter((path) => !["OBJ", "STL"].includes(formatOf(path)));
  return scenes.length > 0 ? scenes : all;
}

/** The given files, and the questions about them. Each rejects with a Refusal if a browser cannot answer it. */
export class Workspace {
  /** All that was given may be used, and what was added later is searched too. */
  #searched = new Set(["."]);

  /** @param {Given} files */
  constructor(files) {
    this.files = files;
  }

  /**
   * @param {Given} more
   * @param {string} model They go beside it.
   */
  add(more, model) {
    for (const [path, content] of more) {
      this.files.set(folderOf(model) + path, content);
      this.#searched.add(folderOf(folderOf(model) + path) || ".");
    }
  }

  /** @param {string} path */
  sizeOf(path) {
    return this.files.get(path)?.size ?? 0;
  }

  /** @param {string} path */
  fits(path) {
    return this.sizeOf(path) <= MOST_MODEL_BYTES;
  }

  /** @type {(paths: string[], watching: Watching) => Promise<Watching & {files: Given, searchPath: string[]}>} */
  async #options(paths, watching) {
    for (const path of paths) {
      if (!this.fits(path)) throw tooLarge(nameOf(path));
      await this.files
        .get(path)
        ?.slice(0, 1)
        .arrayBuffer()
        .catch(() => {
          throw new Refusal(`${nameOf(path)} has changed or moved since it was opened. Open it again.`);
        });
    }
    return { ...watching, files: this.files, searchPath: [...this.#searched] };
  }

  /** @type {(words: string[], paths: string[], watching: Watching) => ReturnType<typeof daekit.run>} */
  async run(words, paths, watching) {
    const { searchPath, ...options } = await this.#options(paths, watching);
    const flags = searchPath.map((folder) => `--search-path=${folder}`);
    return daekit.run(
      [...words, ...flags, "--", ...paths.map((path) => (path === "-" ? "./-" : path))],
      options,
    );
  }

  /** @type {(paths: string[], watching: Watching) => ReturnType<typeof daekit.validate>} */
  async validate(paths, watching) {
    return daekit.validate(paths, await this.#options(paths, watching));
  }

  /**
   * The outputs' paths start at the main file's folder. Findings about the output have it as their file.
   * @param {string} path
   * @param {string} name Of the output.
   * @param {import("../api/index.js").ConvertOptions} flags
   * @param {Watching} watching
   */
  async convert(path, name, flags, watching) {
    const folder = ".converted/"; // Hidden files are never taken in.
    const options = { ...(await this.#options([path], watching)), keepGoing: true, ...flags };
    const { written, diagnostics, outputs } = await daekit.convert(path, folder + name, options);
    if (ranOutOfMemory(diagnostics)) throw tooLarge(nameOf(path));
    const isOfOutput = (/** @type {Diagnostic} */ { file }) => file.startsWith(folder);
    return {
      written,
      ofLoading: diagnostics.filter((found) => !isOfOutput(found)),
      ofWriting: diagnostics.filter(isOfOutput).map((found) => ({ ...found, file: "" })),
      outputs: outputs.map((file) => ({ ...file, path: file.path.slice(folder.length) })),
    };
  }
}

/** @param {Diagnostic[]} diagnostics */
export const ranOutOfMemory = (diagnostics) => diagnostics.some(({ code }) => code === "out-of-memory");
