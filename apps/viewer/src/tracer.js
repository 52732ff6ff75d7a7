// When the paths are traced: as a joint moves, or for a served mechanism, its whole cycle at once.
import { Cycle } from "./cycle.js";
import { withinLimits } from "./model.js";

/** @import {Mechanism} from "./mechanism.js" */
/** @import {Slider} from "./slider.js" */
/** @import {Traces} from "./traces.js" */

/** In how many pieces, and for how many milliseconds at most, a move across a whole slider is traced. */
const [PIECES, LONGEST] = [60, 100];

export class Tracer {
  #traces;
  #mechanism;
  #cycle;
  #picked = -1;

  /**
   * @param {Traces} traces
   * @param {Mechanism} mechanism
   * @param {Mechanism | undefined} spare If there is one, the whole cycle is traced on it.
   * @param {(isDone: boolean) => void} onProgress Of that.
   */
  constructor(traces, mechanism, spare, onProgress) {
    this.#traces = traces;
    this.#mechanism = mechanism;
    this.#cycle = spare && new Cycle(spare, traces, onProgress);
  }

  /**
   * @param {Slider | undefined} drive
   * @param {number} picked
   */
  begin(drive, picked) {
    this.#picked = picked;
    this.#traces.clear();
    if (drive) this.#cycle?.begin(this.#mechanism, drive, picked);
  }

  stop() {
    this.#cycle?.stop();
  }

  /** Adds the present pose. */
  extend() {
    if (!this.#cycle) this.#traces.extend(this.#mechanism, this.#picked);
  }

  /**
   * Moves a joint in pieces, so that its trace is the curve and not a chord.
   * @param {Slider} slider
   * @param {number} value
   */
  move({ axis, min, max }, value) {
    const start = this.#mechanism.value(axis.dof.slot);
    const pieces = Math.ceil(PIECES * Math.min(Math.abs(value - start) / (max - min), 1));
    const deadline = performance.now() + LONGEST;
    for (let piece = 1; piece < pieces && performance.now() < deadline; piece++) {
      const between = withinLimits(axis.dof, start + ((value - start) * piece) / pieces);
      const stop = this.#mechanism.move(axis.joint, axis.index, between);
      if (stop) return stop;
      this.extend();
    }
    return this.#mechanism.move(axis.joint, axis.index, value);
  }
}
