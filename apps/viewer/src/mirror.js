// The links of a page as the objects of a served world. The server moves them, and the page only asks.
import { say } from "./dom.js";
import { toMatrix } from "./space.js";

/** @import {Bodies} from "./bodies.js" */
/** @import {Mechanism, Stop} from "./mechanism.js" */
/** @import {Model, Pose} from "./model.js" */
/** @import {Outbox} from "./server.js" */

/** @typedef {{diffuse?: number[], emission?: number[], opacity?: number}} Paint */

/**
 * What the page uses of schema/scene_vocabulary.xml.
 * @typedef {object} Interfaces
 * @property {{pos: number[], ori: number[], interactions?: {propref: {path: number[]}}[]}} root
 * @property {{values: number[]}} [articulation]
 * @property {Paint} [displaymaterial]
 * @property {{events: string[]}} [scripting]
 */

/** @typedef {{oid: number, interfaces: Interfaces}} LiveObject */

export const SELECTION = "root.pos,root.ori,articulation,displaymaterial,scripting.events";

export class Mirror {
  /**
   * Told of a DoF that stopped short, and the way back.
   * @type {(slot: number, direction: number, stop: Stop) => void}
   */
  onStop = () => {};
  #model;
  #mechanism;
  #outbox;
  #objects;
  /** @type {number[][]} For each link, the slots of its `articulation.values`. */
  #slots;
  /** @type {Map<number, {oid: number, path: number[]}>} By slot. */
  #tweakers = new Map();
  /** @type {Map<number, number>} By slot, the values that have been asked for, and not yet answered. */
  #asked = new Map();
  /** @type {Paint[]} As the bodies have them. */
  #paints;

  /**
   * @param {Model} model
   * @param {Mechanism} mechanism
   * @param {LiveObject[]} objects One for each link, as they were when the page was made.
   * @param {Outbox} outbox
   */
  constructor(model, mechanism, objects, outbox) {
    this.#model = model;
    this.#mechanism = mechanism;
    this.#objects = objects;
    this.#outbox = outbox;
    this.#paints = objects.map(({ interfaces }) => ({ ...interfaces.displaymaterial }));
    this.#slots = objects.map(() => []);
    for (const { child, dofs } of model.joints) this.#slots[child].push(...dofs.map(({ slot }) => slot));
    objects.forEach(({ oid, interfaces }, link) => {
      for (const { propref } of interfaces.root.interactions ?? [])
        this.#tweakers.set(this.#slots[link][propref.path[2]], { oid, path: propref.path });
    });
  }

  /** Whether only its joints can move it. */
  get isPassive() {
    return this.#objects.every(({ interfaces }) => !interfaces.scripting?.events.includes("TIMEOUT"));
  }

  /** @param {Map<number, Interfaces>} latest By oid. */
  take(latest) {
    for (const object of this.#objects) object.interfaces = latest.get(object.oid) ?? object.interfaces;
  }

  /** Gives the mechanism the poses and the values of the objects. */
  place() {
    const values = this.#objects.flatMap(({ interfaces: { articulation } }, link) =>
      this.#slots[link].map((slot, place) => /** @type {const} */ ([slot, articulation?.values[place] ?? 0])),
    );
    this.#mechanism.restore(new Map(values));
    this.#objects.forEach(({ interfaces: { root } }, link) => {
      const pose = [...root.pos.map((length) => length * this.#model.meter), ...root.ori];
      toMatrix(/** @type {Pose} */ (pose)).toArray(this.#mechanism.matrix(link));
    });
  }

  /** @param {Bodies} bodies */
  paint(bodies) {
    this.#objects.forEach(({ interfaces: { displaymaterial = {} } }, link) => {
      const shown = new Map(Object.entries(this.#paints[link]));
      const changes = Object.entries(displaymaterial).filter(([key, to]) => `${to}` !== `${shown.get(key)}`);
      if (changes.length > 0) bodies.recolour(link, Object.fromEntries(changes));
      this.#paints[link] = { ...displaymaterial };
    });
  }

  /** @param {number} slot */
  canMove(slot) {
    return this.#tweakers.has(slot);
  }

  /** @param {number} slot */
  value(slot) {
    return this.#asked.get(slot) ?? this.#mechanism.value(slot);
  }

  /**
   * As `Mechanism.move`, but a failure comes later, to `onStop`.
   * @param {number} joint
   * @param {number} index
   * @param {number} value
   * @returns {Stop}
   */
  move(joint, index, value) {
    const { slot } = this.#model.joints[joint].dofs[index];
    this.#asked.set(slot, value);
    const body = { ...this.#tweakers.get(slot), value };
    this.#outbox.post(
      {
        path: "tweak",
        body,
        onAnswer: ({ error, stop, value: reached = value } = {}) => {
          // The update follows the answer by a moment.
          setTimeout(() => this.#asked.get(slot) === value && this.#asked.delete(slot), 100);
          if (error) say(error);
          if (!stop) return;
          this.#asked.delete(slot);
          this.onStop(slot, Math.sign(reached - value), stop);
        },
      },
      this.#tweakers.get(slot),
    );
    return "";
  }

  reset() {
    this.#outbox.post({ path: "reset", body: {} });
  }

  /**
   * @param {number} link
   * @returns {number | undefined} Its oid, if a click on it reaches a handler.
   */
  clickable(link) {
    const object = this.#objects[link];
    const isHeard = ["GRAB", "RELEASE"].some((type) => object?.interfaces.scripting?.events.includes(type));
    return isHeard ? object.oid : undefined;
  }
}
