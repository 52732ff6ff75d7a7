// Findings, grouped by code.
import { counted, element } from "../../viewer/src/dom.js";
import { isOfMissingFile } from "./missing.js";

/** @import {Diagnostic, Severity} from "../api/index.js" */

/** @type {Severity[]} */
const SEVERITIES = ["error", "warning", "note"];
const FIRST_SHOWN = 5;
const MORE_SHOWN = 200;

/** @type {(diagnostics: Diagnostic[], severity: Severity) => number} */
export const countOf = (diagnostics, severity) =>
  diagnostics.filter((found) => found.severity === severity).length;

/**
 * "2 errors and 1 warning", or "" for neither.
 * @param {Diagnostic[]} diagnostics
 */
export const faultsIn = (diagnostics) =>
  SEVERITIES.slice(0, 2)
    .flatMap((severity) =>
      countOf(diagnostics, severity) > 0 ? counted(countOf(diagnostics, severity), severity) : [],
    )
    .join(" and ");

/** @param {Diagnostic} found */
const hintOf = (found) =>
  isOfMissingFile(found) && found.hint.includes("--")
    ? "Add the file here, or open the whole folder that holds both."
    : found.hint;

/** @param {string} message A name such as glTF keeps its case. */
const asSentence = (message) =>
  message.replace(/^(?!daekit)[a-z](?=[a-z]* )/, (first) => first.toUpperCase());

/** @param {Diagnostic} found */
function sourceLine({ line, excerpt, excerpt_column: column }) {
  const characters = [...excerpt];
  const at = Math.max(column - 1, 0);
  const [before, rest] = [characters.slice(0, at).join(""), characters.slice(at).join("")];
  const word = column > 0 ? (rest.match(/^.[^\s<>]*/su)?.[0] ?? "") : "";
  const after = rest.slice(word.length);
  const text = element("code", "", before.trimStart(), element("mark", "", word), after);
  return element("div", "source", element("span", "", String(line)), text);
}

/**
 * @param {Diagnostic} found
 * @param {string} path The file that goes without saying.
 * @param {string} sharedHint
 */
function findingItem(found, path, sharedHint) {
  const file = found.file.replace(/^\.?\//, "");
  const place = [
    file === path ? "" : file,
    found.line > 0 && !found.excerpt ? `line ${found.line}` : "",
  ].filter(Boolean);
  const item = element("li", "", element("p", "", asSentence(found.message)));
  if (place.length > 0) item.append(element("small", "", place.join(", ")));
  if (found.excerpt) item.append(sourceLine(found));
  if (hintOf(found) !== sharedHint && found.hint) item.append(element("p", "hint", hintOf(found)));
  return item;
}

/**
 * @param {Diagnostic[]} group Of one code and severity.
 * @param {string} path
 * @param {boolean} isOpen
 */
function groupBox(group, path, isOpen) {
  const [{ code, severity }] = group;
  const sharedHint = group.every((found) => hintOf(found) === hintOf(group[0])) ? hintOf(group[0]) : "";
  const list = element("ul", "");
  const more = element("button", "");
  /** @param {number} count */
  function show(count) {
    const shown = list.childElementCount;
    list.append(...group.slice(shown, shown + count).map((found) => findingItem(found, path, sharedHint)));
    more.textContent = `Show more (${(group.length - list.childElementCount).toLocaleString("en")} left)`;
    more.hidden = list.childElementCount === group.length;
  }
  show(FIRST_SHOWN);
  more.onclick = () => show(MORE_SHOWN);
  const explanation = BUILT.codes.find((known) => known.code === code)?.summary ?? "";
  const label = element("span", `badge ${severity}`, counted(group.length, severity));
  const summary = element(
    "summary",
    "",
    label,
    element("code", "", code),
    element("span", "explanation", explanation),
  );
  const box = element(
    "details",
    "group",
    summary,
    list,
    more,
    sharedHint && element("p", "hint", sharedHint),
  );
  box.open = isOpen;
  return box;
}

/**
 * The gravest come first.
 * @param {Diagnostic[]} diagnostics
 * @param {string} path The file that goes without saying.
 * @param {Severity} leastOpen Lesser ones start folded.
 */
export function findingGroups(diagnostics, path, leastOpen) {
  /** @type {Map<string, Diagnostic[]>} */
  const groups = new Map();
  for (const found of diagnostics) {
    const key = `${found.severity} ${found.code}`;
    groups.get(key)?.push(found) ?? groups.set(key, [found]);
  }
  const rank = (/** @type {Diagnostic[]} */ [{ severity }]) => SEVERITIES.indexOf(severity);
  return [...groups.values()]
    .sort((a, b) => rank(a) - rank(b))
    .map((group) => groupBox(group, path, rank(group) <= SEVERITIES.indexOf(leastOpen)));
}
