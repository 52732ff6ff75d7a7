// The files that a model names, and that the user could add.
import { byId, counted, element } from "../../viewer/src/dom.js";
import { nameOf } from "./models.js";

/** @import {Diagnostic} from "../api/index.js" */
/** @import {Given} from "./intake.js" */

const MOST_NAMED = 20;

/**
 * A mesh that was found elsewhere has the same code.
 * @param {Diagnostic} found
 */
export const isOfMissingFile = ({ code, message }) =>
  /^(missing-(image|mesh|buffer|document|material)|outside-reference)$/.test(code) &&
  !message.includes(" is taken from ");

/** @param {Diagnostic[]} diagnostics Of loading. */
const messagesIn = (diagnostics) => [
  ...new Set(diagnostics.filter(isOfMissingFile).map(({ message }) => message)),
];

/** @param {Diagnostic[]} diagnostics Of loading. */
export function showMissing(diagnostics) {
  const lines = messagesIn(diagnostics);
  const shown = lines.slice(0, MOST_NAMED);
  if (lines.length > shown.length) shown.push(`and ${lines.length - shown.length} more`);
  byId("missing").hidden = lines.length === 0;
  byId("missing-list").replaceChildren(...shown.map((line) => element("li", "", line)));
}

/**
 * Where just one image is missing, one image of another name is meant to take its place.
 * @param {Given} added
 * @param {Diagnostic[]} diagnostics Of loading.
 * @returns {{files: Given, notice: string}}
 */
export function fitToMissing(added, diagnostics) {
  const urls = messagesIn(diagnostics).flatMap((message) => message.match(/^the image '(.*)' /)?.[1] ?? []);
  const [[given, content] = ["", new Blob()]] = added;
  const unescaped = new URLSearchParams(
    `=${nameOf(urls[0]?.replaceAll("\\", "/") ?? "").replace(/[+&]/g, encodeURIComponent)}`,
  );
  const wanted = nameOf(unescaped.get("") ?? "");
  const isImage = /\.(png|jpe?g|tga|bmp|gif|dds|psd)$/i.test(given);
  if (added.size !== 1 || urls.length !== 1 || !isImage || !/[^.]/.test(wanted) || nameOf(given) === wanted)
    return { files: added, notice: `Added ${counted(added.size, "file")}.` };
  return { files: new Map([[wanted, content]]), notice: `${nameOf(given)} stands in for ${wanted}.` };
}

/** @type {(a: string, b: string) => number} How many names the two paths share at their ends. */
function sharedTail(a, b) {
  const [first, second] = [a, b].map((path) => path.split("/").reverse());
  const differs = first.findIndex((name, index) => name !== second[index]);
  return differs < 0 ? first.length : differs;
}

/**
 * daekit does not search for the meshes of a package that it has not found. This gives each added file the path
 * that the robot knows it by, where just one fits best.
 * @param {Given} added
 * @param {Blob} urdf
 * @returns {Promise<Given>}
 */
export async function inPackages(added, urdf) {
  const robot = new DOMParser().parseFromString(await urdf.text(), "text/xml");
  const placed = new Map(added);
  for (const holder of robot.querySelectorAll("[filename]")) {
    const path = holder.getAttribute("filename")?.match(/^(?:package|model):\/\/+(.*[^/])$/)?.[1];
    if (path === undefined || path.split("/").includes("..")) continue;
    const fits = [...added].map(([given, content]) => ({ content, tail: sharedTail(path, given) }));
    const [best, next] = fits.filter(({ tail }) => tail > 0).sort((a, b) => b.tail - a.tail);
    if (best && best.tail !== next?.tail) placed.set(path, best.content);
  }
  return placed;
}
