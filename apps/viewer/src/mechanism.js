// The page's handle on the linkage layer, which runs as WebAssembly. No kinematics is done in JavaScript.

/** @import {Axis, Model, Moment} from "./model.js" */

/**
 * The exports of src/formats/html/module.cpp.
 * @typedef {object} Exports
 * @property {WebAssembly.Memory} memory
 * @property {() => void} _initialize
 * @property {(count: number) => number} reserve
 * @property {() => void} load
 * @property {(joint: number, index: number, value: number) => number} move
 * @property {(joint: number, index: number) => number} holds
 * @property {() => number} settle
 * @property {() => void} reset
 * @property {() => void} restore
 * @property {(clip: number, time: number) => void} play
 * @property {() => number} freedoms
 * @property {() => number} state
 */

/** @typedef {"" | "blocked" | "singular" | "far"} Stop Why a move has ended short, if it has. */

/** @type {Stop[]} In the order of MoveOutcome. */
const STOPS = ["", "blocked", "singular", "far"];

/** In the order of RestOutcome. */
const WHY_RESTLESS = [
  "",
  "The mechanism cannot settle, as it does not assemble.",
  "The mechanism cannot settle, as nothing stops a slide from falling.",
  "The mechanism has too many joints to settle.",
  "The mechanism comes to no rest.",
];

export class Mechanism {
  #exports;
  #errorsAt;
  #valuesAt;
  #state;
  #firstValues;

  /**
   * @param {Model} model
   * @param {ArrayBuffer} code
   * @param {ArrayBuffer} kinematics
   */
  static async start(model, code, kinematics) {
    // The C library links some system calls for its last words. The module makes none while it works.
    const system = new Proxy(
      {},
      {
        get: (_, name) => () => {
          throw new Error(`the solver called ${String(name)}`);
        },
      },
    );
    const { instance } = await WebAssembly.instantiate(code, { wasi_snapshot_preview1: system });
    return new Mechanism(model, /** @type {Exports} */ (instance.exports), new Float64Array(kinematics));
  }

  /**
   * @param {Model} model
   * @param {Exports} exports
   * @param {Float64Array} kinematics
   */
  constructor(model, exports, kinematics) {
    exports._initialize();
    this.#exports = exports;
    this.#send(kinematics);
    exports.load();
    this.#errorsAt = 16 * model.links.length;
    this.#valuesAt = this.#errorsAt + 2 * model.joints.filter((joint) => joint.closure).length;
    this.#state = new Float64Array(this.#valuesAt + model.values);
    this.#fetchState();
    this.#firstValues = this.#state.slice(this.#valuesAt);
  }

  /**
   * @param {number} joint
   * @param {number} index Of the DoF in the joint.
   * @param {number} value
   */
  move(joint, index, value) {
    const outcome = this.#exports.move(joint, index, value);
    this.#fetchState();
    return STOPS[outcome];
  }

  /**
   * Whether it was moved, and so stays still while others move or settle.
   * @param {Axis} axis
   */
  holds({ joint, index }) {
    return this.#exports.holds(joint, index) !== 0;
  }

  /**
   * Lets the joints that no slider has moved come to rest.
   * @returns {string} Why they cannot, or nothing.
   */
  settle() {
    const outcome = this.#exports.settle();
    this.#fetchState();
    return WHY_RESTLESS[outcome];
  }

  reset() {
    this.#exports.reset();
    this.#fetchState();
  }

  /** @param {Map<number, number>} changes The values, by slot, that differ from the first ones. */
  restore(changes) {
    this.#send(this.#firstValues.map((value, slot) => changes.get(slot) ?? value));
    this.#exports.restore();
    this.#fetchState();
  }

  /** @param {Mechanism} other Of the same model. */
  imitate(other) {
    this.restore(new Map(other.#state.subarray(this.#valuesAt).entries()));
  }

  /** @param {Moment} moment */
  play({ clip, time }) {
    this.#exports.reset();
    this.#exports.play(clip, time);
    this.#fetchState();
  }

  freedoms() {
    return this.#exports.freedoms();
  }

  /** @param {number} link */
  matrix(link) {
    return this.#state.subarray(16 * link, 16 * link + 16);
  }

  /** @param {number} closure Counted among the closures. */
  error(closure) {
    const [translation, rotation] = this.#state.subarray(this.#errorsAt + 2 * closure);
    return { translation, rotation };
  }

  /** @param {number} slot */
  value(slot) {
    return this.#state[this.#valuesAt + slot];
  }

  /** @param {number} slot */
  firstValue(slot) {
    return this.#firstValues[slot];
  }

  /** @param {number} slot */
  isChanged(slot) {
    return this.value(slot) !== this.firstValue(slot);
  }

  /** @param {Float64Array} numbers */
  #send(numbers) {
    const address = this.#exports.reserve(numbers.length) >>> 0;
    new Float64Array(this.#exports.memory.buffer, address, numbers.length).set(numbers);
  }

  #fetchState() {
    const address = this.#exports.state() >>> 0;
    this.#state.set(new Float64Array(this.#exports.memory.buffer, address, this.#state.length));
  }
}
