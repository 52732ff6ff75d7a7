// The slider of one degree of freedom. Its value is in radians or the file's unit, as on the command line.
import { element, onSlide, rounded } from "./dom.js";
import { isEdited, onEnter } from "./fields.js";
import { isAngle, isPinned, labelOf, withinLimits } from "./model.js";
import { limitAt } from "./stops.js";

/** @import {Axis, Dof, Model} from "./model.js" */

/**
 * A number as people type it, such as "−0,5", or for an angle "90°". NaN if it is none.
 * @param {string} text
 * @param {Dof} dof
 */
function typedValue(text, dof) {
  const plain = text.trim().replace("−", "-").replace(",", ".");
  const [, number, degrees] = (isAngle(dof) && /^(.*?)(°|deg)$/.exec(plain)) || [plain, plain];
  return number === "" ? NaN : Number(number) * (degrees ? Math.PI / 180 : 1);
}

export class Slider {
  axis;
  row;
  /** The ends of the slider. */
  min = 0;
  max = 0;
  /** Whether it is an angle without limits. */
  turnsFreely;
  #value = NaN;
  #input = Object.assign(element("input", ""), { type: "range", step: "any" });
  #field = Object.assign(element("input", ""), { type: "text", autocomplete: "off" });
  #ends = [element("small", "end"), element("small", "end")];
  #outside = element("small", "warning", "outside its limits");

  /**
   * @param {Model} model
   * @param {Axis} axis
   * @param {number} value
   * @param {number} reach How far an unlimited joint slides, in the file's unit.
   * @param {{onMove: (slider: Slider, value: number) => void, onMistake: (message: string) => void}} listeners
   */
  constructor(model, axis, value, reach, { onMove, onMistake }) {
    const { dof, joint, name } = (this.axis = axis);
    const span = isAngle(dof) ? Math.PI : reach;
    const middle = withinLimits(dof, value);
    const [lower, upper] = [dof.lower, dof.upper].map((limit) =>
      limit !== null && !isPinned(dof) && Math.abs(limit - middle) < 100 * span ? limit : null,
    );
    this.turnsFreely = isAngle(dof) && lower === null && upper === null;
    this.#setRange(lower ?? middle - span, upper ?? middle + span);

    Object.assign(this.#input, { name, id: `slider-${dof.slot}` });
    this.#field.ariaLabel = `Value of ${this.label}`;
    if (dof.formula !== undefined) this.disable();
    onSlide(
      this.#input,
      () => onMove(this, withinLimits(dof, this.#input.valueAsNumber)),
      () => this.show(this.#value),
    );
    onEnter(this.#field, () => {
      const [text, typed] = [this.#field.value, typedValue(this.#field.value, dof)];
      const allowed = withinLimits(dof, typed);
      if (Number.isFinite(typed)) onMove(this, allowed);
      if (!Number.isFinite(typed)) onMistake(`“${text}” is not a number.`);
      else if (allowed !== typed) onMistake(limitAt(axis, allowed));
      this.#field.value = rounded(this.#value);
    });
    const notes = [
      dof.formula && `= ${dof.formula}`,
      dof.locked && "locked",
      isPinned(dof) ? !dof.formula && "limited to one value" : dof.lower === dof.upper && "no limits",
      model.joints[joint].closure && "closure",
    ].filter(Boolean);
    const label = Object.assign(element("label", "", this.label), { htmlFor: this.#input.id });
    this.row = element(
      "div",
      "slider",
      element("span", "", label, this.#field, element("small", "unit", isAngle(dof) ? "rad" : model.unit)),
      this.#input,
      element("span", "", this.#ends[0], element("small", "", notes.join(", ")), this.#ends[1]),
      this.#outside,
    );
    this.show(value);
  }

  get isEnabled() {
    return !this.#input.disabled;
  }

  disable() {
    this.#input.disabled = this.#field.disabled = true;
  }

  get label() {
    return labelOf(this.axis);
  }

  /** @param {number} value Within the limits, the range grows to hold it, or moves by whole turns. */
  show(value) {
    const allowed = withinLimits(this.axis.dof, value);
    const slack = 1e-9 * (this.max - this.min);
    const beyond = allowed - Math.min(Math.max(allowed, this.min), this.max);
    if (Math.abs(beyond) > slack) {
      const turns = 2 * Math.PI * Math.sign(beyond) * Math.ceil(Math.abs(beyond) / (2 * Math.PI));
      if (this.turnsFreely) this.#setRange(this.min + turns, this.max + turns);
      else this.#setRange(Math.min(this.min, allowed), Math.max(this.max, allowed));
    }
    this.#outside.hidden = Math.abs(allowed - value) <= 1e4 * slack;
    if (value !== this.#value && !isEdited(this.#field)) this.#field.value = rounded(value);
    this.#input.valueAsNumber = this.#value = value;
  }

  /**
   * @param {number} min
   * @param {number} max
   */
  #setRange(min, max) {
    Object.assign(this.#input, { min, max });
    [this.min, this.max] = [min, max];
    this.#ends[0].textContent = rounded(min);
    this.#ends[1].textContent = rounded(max);
  }
}
