// The pose in the page's address, so that a reload keeps it: `#clip=0&time=0.5`, or `#/base/elbow=1.2`.
// Unless the joints that were posed are just those with values, each is named as in `&hold=/base/elbow`.
import { axesOf, withinLimits } from "./model.js";
import { limitAt, whyStopped } from "./stops.js";

/** @import {Model, Moment} from "./model.js" */
/** @import {Mechanism} from "./mechanism.js" */

/** Safari allows about three changes of address in a second. */
const PAUSE_MILLISECONDS = 350;

export class Address {
  #clips;
  #axes;
  #mechanism;
  #isShut;
  /** @type {(() => void) | undefined} */
  #pending;
  #pausing = false;

  /**
   * @param {Model} model
   * @param {Mechanism} mechanism
   * @param {() => boolean} isShut Whether all of its loops are.
   */
  constructor(model, mechanism, isShut) {
    this.#isShut = isShut;
    this.#clips = model.clips;
    this.#axes = axesOf(model).filter(({ dof }) => dof.formula === undefined);
    this.#mechanism = mechanism;
  }

  /**
   * Gives the mechanism the values in the address, as far as its limits and loops allow. Names that the model
   * lacks are passed over.
   * @returns {{moment: Moment | null, mistake: string}}
   */
  read() {
    const query = new URLSearchParams(location.hash.slice(1));
    const fields = new Map(query);
    const numberOf = (/** @type {string} */ name) => parseFloat(fields.get(name) ?? "");
    const mechanism = this.#mechanism;
    let mistake = "";
    /** @type {Map<number, number>} By slot. */
    const given = new Map();
    for (const axis of this.#axes) {
      const [value, { slot }] = [numberOf(axis.name), axis.dof];
      if (!Number.isFinite(value)) continue;
      const allowed = value === mechanism.firstValue(slot) ? value : withinLimits(axis.dof, value);
      if (Math.abs(allowed - value) > 1e-9) mistake = limitAt(axis, allowed);
      given.set(slot, allowed);
    }
    const named = new Set(query.getAll("hold"));
    const held = this.#axes.filter(({ name, dof }) =>
      named.size > 0 ? named.has(name) : given.has(dof.slot),
    );

    if (given.size > 0) mechanism.restore(given);
    // Values that were typed need not fit each other, and the mechanism has to move to them.
    if (given.size === 0 || !this.#isShut()) mechanism.reset();
    for (const axis of held) {
      const value = given.get(axis.dof.slot) ?? mechanism.value(axis.dof.slot);
      mistake = whyStopped(axis, mechanism.move(axis.joint, axis.index, value)) || mistake;
    }
    const [clip, time] = [numberOf("clip"), numberOf("time")];
    const isMoment = this.#clips[clip] && time >= 0;
    return { moment: isMoment ? { clip, time: Math.min(time, this.#clips[clip].seconds) } : null, mistake };
  }

  #pose() {
    const mechanism = this.#mechanism;
    const changed = this.#axes.filter(({ dof }) => mechanism.isChanged(dof.slot));
    const held = this.#axes.filter((axis) => mechanism.holds(axis));
    const fields = changed.map(({ name, dof }) => [name, mechanism.value(dof.slot)]);
    if (changed.length === held.length && changed.every((axis, place) => axis === held[place])) return fields;
    return [...fields, ...(held.length > 0 ? held : [{ name: "" }]).map(({ name }) => ["hold", name])];
  }

  /** @param {Moment | null} moment */
  write(moment) {
    this.#pending = () => {
      const fields = moment ? Object.entries(moment) : this.#pose();
      const text = new URLSearchParams(fields.map((field) => field.map(String))).toString();
      history.replaceState(
        null,
        "",
        `${location.href.split("#")[0]}${text && "#"}${text.replaceAll("%2F", "/")}`,
      );
    };
    if (!this.#pausing) this.#flush();
  }

  #flush() {
    const pending = this.#pending;
    this.#pending = undefined;
    this.#pausing = pending !== undefined;
    if (!pending) return;
    setTimeout(() => this.#flush(), PAUSE_MILLISECONDS);
    try {
      pending();
    } catch {
      // A sandboxed frame may not change its address.
    }
  }
}
