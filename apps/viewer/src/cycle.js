// The curve of a mechanism's whole cycle, which is traced in the background on a spare copy of it.
import { byId, rounded } from "./dom.js";

/** @import {Mechanism} from "./mechanism.js" */
/** @import {Slider} from "./slider.js" */
/** @import {Traces} from "./traces.js" */

const STEPS = 120;
/** The first turn is long enough for most mechanisms, so that their curves come with them. */
const MILLISECONDS = { first: 150, later: 30 };

export class Cycle {
  #spare;
  #traces;
  #onProgress;
  /** @type {ReturnType<typeof setTimeout> | undefined} */
  #timer;

  /**
   * @param {Mechanism} spare
   * @param {Traces} traces
   * @param {(isDone: boolean) => void} onProgress
   */
  constructor(spare, traces, onProgress) {
    this.#spare = spare;
    this.#traces = traces;
    this.#onProgress = onProgress;
  }

  /**
   * @param {Mechanism} shown The curve goes through its pose.
   * @param {Slider} slider
   * @param {number} picked
   */
  begin(shown, slider, picked) {
    this.stop();
    this.#spare.imitate(shown);
    this.#work(this.#trace(slider, picked), MILLISECONDS.first);
  }

  stop() {
    clearTimeout(this.#timer);
    byId("cycle").textContent = "";
  }

  /**
   * @param {Generator<void, string>} steps
   * @param {number} milliseconds
   */
  #work(steps, milliseconds) {
    const deadline = performance.now() + milliseconds;
    let step = steps.next();
    while (!step.done && performance.now() < deadline) step = steps.next();
    byId("cycle").textContent = step.done ? step.value : "The curve is still being traced.";
    if (!step.done) this.#timer = setTimeout(() => this.#work(steps, MILLISECONDS.later));
    this.#onProgress(step.done === true);
  }

  /**
   * Goes once round, or else to one end and from there to the other. Gives what there is to say of that.
   * @param {Slider} slider
   * @param {number} picked
   * @returns {Generator<void, string>}
   */
  *#trace(slider, picked) {
    const { axis, label, min, max, turnsFreely } = slider;
    const value = () => this.#spare.value(axis.dof.slot);
    const hasArrived = yield* this.#walk(slider, turnsFreely ? value() + max - min : max, picked);
    if (turnsFreely && hasArrived) return "";
    const highest = value();
    yield* this.#walk(slider, turnsFreely ? highest - (max - min) : min, picked);
    if (!turnsFreely) return "";
    return `${label} does not go round. It turns from ${rounded(value())} to ${rounded(highest)} rad.`;
  }

  /**
   * Traces afresh, and gives whether it got to the end.
   * @param {Slider} slider
   * @param {number} end
   * @param {number} picked
   * @returns {Generator<void, boolean>}
   */
  *#walk({ axis, min, max }, end, picked) {
    const start = this.#spare.value(axis.dof.slot);
    const steps = Math.max(1, Math.round((STEPS * Math.abs(end - start)) / (max - min)));
    this.#traces.clear();
    for (let step = 0; step <= steps; step++) {
      const stop = this.#spare.move(axis.joint, axis.index, start + ((end - start) * step) / steps);
      this.#traces.extend(this.#spare, picked);
      if (stop) return false;
      yield;
    }
    return true;
  }
}
