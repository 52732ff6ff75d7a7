// The calls that index.d.ts declares, as command lines of the program.
import limitTo from "p-limit";

/** @import * as Api from "./index.js" */
/** @import {Runner} from "../runtime/messages.js" */

/**
 * @param {Api.Files} files
 * @returns {[string, Blob | Uint8Array][]}
 */
function entriesOf(files) {
  return (files instanceof Map ? [...files] : Object.entries(files)).map(([path, content]) => {
    if (typeof content === "string") return [path, new TextEncoder().encode(content)];
    if (content instanceof ArrayBuffer) return [path, new Uint8Array(content)];
    if (content instanceof Blob || content instanceof Uint8Array) return [path, content];
    throw new TypeError(`The content of "${path}" is no string, Uint8Array, ArrayBuffer or Blob.`);
  });
}

/** @param {object} options */
function flagsFor(options) {
  return Object.entries(options).flatMap(([name, values]) => {
    const flag = `--${name.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`)}`;
    const given = [values].flat().filter((value) => value !== undefined && value !== false && value !== "");
    return given.map((value) => (value === true ? flag : `${flag}=${value}`));
  });
}

/**
 * A path that the program cannot take for a flag, or for its standard input.
 * @param {string} path
 */
function pathWord(path) {
  if (typeof path !== "string")
    throw new TypeError("A path must be a string. Content goes in the option `files`.");
  return path.startsWith("-") ? `./${path}` : path;
}

/**
 * @param {Runner} runner
 * @param {number} cores How many calls may run at once.
 * @returns {typeof Api}
 */
export function callsWith(runner, cores) {
  const limited = limitTo(cores);

  /** @type {Runner} A call that still waits is aborted at once. */
  const inTurn = (request, watch) =>
    new Promise((resolve, reject) => {
      const abort = () => reject(watch.signal?.reason);
      watch.signal?.throwIfAborted();
      watch.signal?.addEventListener("abort", abort);
      limited(() => {
        watch.signal?.removeEventListener("abort", abort);
        return runner(request, watch);
      }).then(resolve, reject);
    });

  /** @type {typeof Api.run} */
  async function run(words, { files, signal, onProgress } = {}) {
    if (!words.every((word) => typeof word === "string" && !word.includes("\0")))
      throw new TypeError("Each word must be a string without a NUL.");
    const request = { words, files: files && entriesOf(files), tellsProgress: onProgress !== undefined };
    const { status, output, error, outputs } = await inTurn(request, {
      signal,
      onNotice: ({ progress }) => progress && onProgress?.(progress),
    });
    const decoder = new TextDecoder();
    return { status, stdout: decoder.decode(output), stderr: decoder.decode(error), outputs };
  }

  /** @type {(command: string[], paths: string[], options: Api.CallOptions) => Promise<Api.Ran & {report: Api.Report}>} */
  async function report(command, paths, { files, signal, onProgress, ...flags }) {
    const words = [...command, ...paths.map(pathWord), "--format=json", ...flagsFor(flags)];
    const ran = await run(words, { files, signal, onProgress });
    /** @type {Api.Report} */
    const report = JSON.parse(ran.stdout);
    const misuse = report.diagnostics.find(({ code }) => code === "wrong-usage");
    if (misuse) throw new TypeError(misuse.message);
    return { ...ran, report };
  }

  /** @type {(command: string[], paths: string[], options: Api.CallOptions) => Promise<Api.Written>} */
  async function write(command, paths, options) {
    const output = String(paths.at(-1));
    const folder = output.slice(0, output.lastIndexOf("/") + 1);
    const files = options.files && new Map([...entriesOf(options.files), [folder, new Uint8Array()]]);
    const { status, outputs, report: found } = await report(command, paths, { ...options, files });
    const isMain = (/** @type {Api.OutputFile} */ { path }) => Number(path === output.replace(/^\.?\//, ""));
    return {
      written: status === 0,
      diagnostics: [...found.files.flatMap(({ diagnostics }) => diagnostics), ...found.diagnostics],
      outputs: outputs.sort((a, b) => isMain(b) - isMain(a)),
    };
  }

  return {
    run,
    async validate(paths, options = {}) {
      const ran = await report(["validate"], [paths].flat(), options);
      return { ...ran.report, valid: ran.status === 0 };
    },
    fix: (input, output, options = {}) =>
      input === output
        ? write(["fix", "--in-place"], [input], options)
        : write(["fix"], [input, output], options),
    convert: (input, output, options = {}) => write(["convert"], [input, output], options),
  };
}
