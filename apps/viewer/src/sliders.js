// The list of sliders, with its filter and its fold for those that are limited to one value.
import { byId, counted, inputById } from "./dom.js";
import { axesOf, isPinned } from "./model.js";
import { Slider } from "./slider.js";

/** @import {Model} from "./model.js" */
/** @import {Mechanism} from "./mechanism.js" */

const FEWEST_TO_FILTER = 8;
const FOLDED = 4;

export class Sliders {
  /** @type {Slider[]} Those that are likely to drive the mechanism come first. */
  all;
  #mechanism;
  #fold = /** @type {HTMLDetailsElement} */ (byId("pinned"));
  #filter = inputById("filter");

  /**
   * @param {Model} model
   * @param {Pick<Mechanism, "value">} mechanism
   * @param {number} reach How far an unlimited joint slides, in the file's unit.
   * @param {ConstructorParameters<typeof Slider>[4]} listeners
   */
  constructor(model, mechanism, reach, listeners) {
    this.#mechanism = mechanism;
    // Free ball joints and closures follow a mechanism more often than they drive it.
    const rank = (/** @type {Slider} */ { axis: { joint, dof } }) => {
      const { closure, dofs } = model.joints[joint];
      if (dof.formula !== undefined) return 3;
      if (isPinned(dof)) return FOLDED;
      return closure ? 2 : Number(dofs.length > 1 && dof.lower === null);
    };
    this.all = axesOf(model)
      .map((axis) => new Slider(model, axis, mechanism.value(axis.dof.slot), reach, listeners))
      .sort((a, b) => rank(a) - rank(b));
    for (const slider of this.all)
      (rank(slider) === FOLDED ? this.#fold : byId("sliders")).append(slider.row);
    this.#filter.hidden = this.all.length < FEWEST_TO_FILTER;
    this.#filter.oninput = () => this.#applyFilter();
    this.#applyFilter();
  }

  update() {
    for (const slider of this.all) slider.show(this.#mechanism.value(slider.axis.dof.slot));
  }

  /**
   * @param {number} picked A joint, or -1.
   * @returns Its first row.
   */
  mark(picked) {
    for (const { axis, row } of this.all) row.classList.toggle("picked", axis.joint === picked);
    return this.all.find(({ axis }) => axis.joint === picked)?.row;
  }

  #applyFilter() {
    /** @type {(separator: RegExp) => Slider[]} */
    const matching = (separator) => {
      const words = this.#filter.value.toLowerCase().split(separator);
      return this.all.filter(({ axis }) => words.every((word) => axis.name.toLowerCase().includes(word)));
    };
    // If no name has "left_knee", one may have "knee_left".
    const whole = matching(/\s/);
    const shown = whole.length > 0 ? whole : matching(/[\s_./,-]/);
    for (const { row } of this.all) row.hidden = true;
    for (const { row } of shown) row.hidden = false;
    const pinned = shown.filter(({ row }) => row.parentElement === this.#fold).length;
    byId("pinned-count").textContent = counted(pinned, "pinned joint");
    byId("no-match").hidden = shown.length > 0;
    this.#fold.hidden = pinned === 0;
    this.#fold.open = pinned === shown.length;
  }
}
