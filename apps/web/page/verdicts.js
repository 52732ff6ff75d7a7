// What a verdict means, in plain words.
import { countOf, faultsIn } from "./findings.js";
import { isOfMissingFile } from "./missing.js";
import { formatOf, nameOf } from "./models.js";

/** @import {Diagnostic, Verdict} from "../api/index.js" */

/** @typedef {{tone: "good" | "warning" | "error" | "pending", title: string, meaning: string}} Wording */

/** @type {(diagnostics: Diagnostic[]) => Wording["tone"]} */
export const toneOf = (diagnostics) =>
  countOf(diagnostics, "error") > 0 ? "error" : countOf(diagnostics, "warning") > 0 ? "warning" : "good";

/**
 * @param {string} path
 * @param {Verdict} verdict
 * @returns {Wording}
 */
export function wordsForVerdict(
  path,
  { collada_version: version, well_formed, schema_valid, valid, diagnostics },
) {
  const [name, faults, tone] = [nameOf(path), faultsIn(diagnostics), toneOf(diagnostics)];
  const isUrdf = formatOf(path) === "URDF" && version === null;
  const format = version === null ? (isUrdf ? "URDF" : "") : `COLLADA ${version}`;
  if (valid) {
    const clean = isUrdf
      ? "Its links, joints, meshes and inertias pass all checks."
      : "It follows the official schema, and the rules beyond it.";
    const meaning = faults ? "A warning marks what may be missing or look wrong in another program." : clean;
    return { tone, title: `${name} is valid ${format}`.trim() + (faults && `, with ${faults}`), meaning };
  }
  let meaning = "It follows the official schema, but breaks rules that a schema cannot express.";
  if (!schema_valid) meaning = "It breaks the official schema, so strict programs refuse it.";
  if (isUrdf) meaning = "The robot, or one of its meshes, will not load as it is meant to.";
  if (!well_formed) meaning = "It is not well-formed XML, so most programs cannot read it.";
  if (!format)
    meaning = `It cannot be read: ${diagnostics.find(({ severity }) => severity === "error")?.message}.`;
  return { tone, title: `${name} is not valid: it has ${faults}`, meaning };
}

/**
 * For a format that daekit loads, and does not validate.
 * @param {string} path
 * @param {Diagnostic[]} diagnostics
 * @returns {Wording}
 */
export function wordsForLoading(path, diagnostics) {
  const [faults, tone] = [faultsIn(diagnostics), toneOf(diagnostics)];
  const loads = diagnostics.some(isOfMissingFile) ? "loads only in part" : "loads";
  return {
    tone,
    title: `${nameOf(path)} ${tone === "error" ? "cannot be loaded" : loads + (faults && `, with ${faults}`)}`,
    meaning: `daekit checks what it needs of ${formatOf(path)}, and not the whole specification.`,
  };
}
