// A joint that moves by itself: round and round if it can, and else to and fro.
import { hasLoops, isPinned } from "./model.js";

/** @import {Mechanism} from "./mechanism.js" */
/** @import {Model} from "./model.js" */
/** @import {Slider} from "./slider.js" */

/** The time from one end of a slider to the other. */
const SECONDS = 4;

/**
 * The likeliest to have a motor: a joint of one axis that the file locks or aims; in a mechanism with several
 * limited ones, the first of those; and else the first that may move. A lock on one axis of several, as on the
 * spin of a rod, only takes a freedom away.
 * @param {Model} model
 * @param {Slider[]} sliders
 */
function firstDrive(model, sliders) {
  const hasOneAxis = (/** @type {Slider} */ { axis }) => model.joints[axis.joint].dofs.length === 1;
  const free = sliders.filter(
    (slider) =>
      slider.isEnabled && !isPinned(slider.axis.dof) && (hasOneAxis(slider) || !slider.axis.dof.locked),
  );
  const simple = free.filter(hasOneAxis);
  const limited = simple.filter(({ axis }) => axis.dof.lower !== null && axis.dof.upper !== null);
  const marked = simple.find(({ axis }) => axis.dof.locked || axis.dof.aimed);
  return marked ?? (hasLoops(model) && limited.length > 1 ? limited : free)[0];
}

export class Drive {
  /** @type {Slider | undefined} */
  slider;
  #mechanism;
  direction = 1;

  /**
   * @param {Model} model
   * @param {Pick<Mechanism, "value" | "move">} mechanism
   * @param {Slider[]} sliders
   */
  constructor(model, mechanism, sliders) {
    this.#mechanism = mechanism;
    this.slider = firstDrive(model, sliders);
  }

  /** @param {number} seconds */
  advance(seconds) {
    if (!this.slider) return;
    const { axis, min, max, turnsFreely } = this.slider;
    const wanted = this.#mechanism.value(axis.dof.slot) + (this.direction * (max - min) * seconds) / SECONDS;
    const allowed = turnsFreely ? wanted : Math.min(Math.max(wanted, min), max);
    if (this.#mechanism.move(axis.joint, axis.index, allowed)) this.direction *= -1;
    else if (allowed !== wanted) this.direction = Math.sign(allowed - wanted);
  }
}
