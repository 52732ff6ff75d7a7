// What the page says when a joint does not take the value that was asked for.
import { rounded } from "./dom.js";
import { labelOf } from "./model.js";

/** @import {Axis} from "./model.js" */

/**
 * @param {Axis} axis
 * @param {import("./mechanism.js").Stop} stop
 */
export function whyStopped(axis, stop) {
  const label = labelOf(axis);
  return {
    "": "",
    blocked: `The mechanism does not assemble with ${label} there.`,
    singular: `${label} stops at a singular pose, beyond which lies another assembly. Move back, or reset.`,
    far: `${label} has gone as far as one move takes it. Enter the value again to go on.`,
  }[stop];
}

/**
 * @param {Axis} axis
 * @param {number} limit
 */
export const limitAt = (axis, limit) => `${labelOf(axis)} has a limit at ${rounded(limit)}.`;
