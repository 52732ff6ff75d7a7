// The command line that gives the page's pose.
import { axesOf } from "./model.js";

/** @import {Model, Moment} from "./model.js" */
/** @import {Mechanism} from "./mechanism.js" */

/**
 * A word as a POSIX shell must get it. Control characters, which a terminal would act on, are spelled out.
 * @param {string} word
 */
function quoted(word) {
  if (/^[\w/.:=+,@%-]+$/.test(word)) return word;
  const spelled = (/** @type {string} */ character) =>
    `'$'\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}''`;
  return `'${word.replaceAll("'", "'\\''").replace(/\p{Cc}/gu, spelled)}'`;
}

/**
 * @param {Model} model
 * @param {Mechanism} mechanism
 * @param {Moment | null} moment
 */
export function commandFor(model, mechanism, moment) {
  let words = model.arguments.length > 0 ? [...model.arguments] : ["FILE"];
  // A clip that moves joints may be a sweep's, which the file does not have. The joints' values say it all.
  if (moment && !model.clips[moment.clip].movesJoints) {
    const { name } = model.clips[moment.clip];
    words = words.filter((word) => !/^--(clip|time)=/.test(word));
    words.push(...(name ? [`--clip=${name}`] : []), `--time=${moment.time}`);
  }
  for (const { joint, dof } of axesOf(model)) {
    const { path, dofs, closure } = model.joints[joint];
    const start = `${path}${dofs.length > 1 ? `:${dof.component}` : ""}=`;
    const isPlayed = moment && model.clips[moment.clip].nodeJoints.includes(joint);
    const isPosed = !closure && dof.formula === undefined && mechanism.isChanged(dof.slot);
    if (!isPlayed && !isPosed) continue;
    const earlier = words.findIndex((word) => word.startsWith(start));
    const setting = isPlayed ? [] : ["--set", start + mechanism.value(dof.slot)];
    words.splice(earlier < 0 ? words.length : earlier - 1, 2, ...setting);
  }
  return ["daekit", "tree", ...words].map(quoted).join(" ");
}
