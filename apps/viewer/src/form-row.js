// One input of a served recipe: a field, and the controls that fill it.
import { element, onSlide } from "./dom.js";
import { isEdited, onEnter } from "./fields.js";

/**
 * @typedef {object} Adapter
 * @property {string} name
 * @property {string} type
 * @property {string} title
 * @property {string} tooltip
 * @property {string} default
 * @property {boolean} allowrandom
 * @property {number | null} min
 * @property {number | null} max
 * @property {number | null} step
 * @property {{value: string, label: string}[]} items
 */

/**
 * @param {string} text
 * @param {() => void} onclick
 */
export const button = (text, onclick) => Object.assign(element("button", "", text), { onclick });

/** @param {Partial<HTMLInputElement>} settings */
const input = (settings) => Object.assign(element("input", ""), { autocomplete: "off" }, settings);

export class FormRow {
  node;
  title;
  /** The file's default. */
  first;
  #field;
  #reset;
  #onChange;
  /** @type {(HTMLInputElement | HTMLSelectElement)[]} Those that show the field's value in another way. */
  #helpers = [];
  /** What was last entered or built. */
  #value = "";

  /**
   * @param {Omit<Adapter, "allowrandom">} adapter
   * @param {{onChange: (value: string) => void, onTyping: () => void}} listeners
   */
  constructor({ name, type, title, tooltip, default: first, min, max, step, items }, { onChange, onTyping }) {
    this.title = title || name;
    this.first = first;
    this.#onChange = onChange;
    const limits = { min: String(min ?? ""), max: String(max ?? ""), step: String(step ?? "any") };
    const isNumber = type === "number" && items.length === 0;
    const field = (this.#field = input(isNumber ? { type, name, ...limits } : { type: "text", name }));
    onEnter(field, () => this.enter(field.value));
    field.addEventListener("input", onTyping);
    field.addEventListener("blur", () => {
      this.show(this.#value);
      onTyping();
    });
    this.#reset = button("↺", () => this.enter(first));
    Object.assign(this.#reset, {
      title: `Default: ${first}`,
      ariaLabel: `Reset ${this.title} to its default`,
    });
    const label = element("label", "", element("span", "", this.title), field);
    this.node = Object.assign(element("div", "adapter", label, this.#reset), { title: tooltip });
    if (items.length > 0) {
      const options = items.map(({ value, label }) => new Option(label || value, value));
      const list = element("select", "", new Option("Suggestions", ""), ...options);
      list.ariaLabel = `Suggestions for ${this.title}`;
      list.onchange = () => this.enter(list.value || first);
      this.#helpers.push(list);
    }
    if (type === "number" && min !== null && max !== null) {
      const slider = input({ type: "range", ariaLabel: `Slider for ${this.title}`, ...limits });
      const slide = () => this.enter(String(Number(slider.valueAsNumber.toPrecision(step ? 12 : 4))));
      onSlide(slider, slide, () => this.show(this.#value));
      this.#helpers.push(slider);
    }
    this.node.append(...this.#helpers);
  }

  /** @param {string} value As if it were typed and entered. */
  enter(value) {
    if (this.#field.value !== value) this.#field.value = value;
    this.#onChange(value);
  }

  /** Enters what the field holds, if that is something else. */
  flush() {
    if (!this.#shows(this.#value)) this.enter(this.#field.value);
  }

  /** @param {string} value A field that is in use keeps what it has. */
  show(value) {
    this.#value = value;
    if (this.#field !== document.activeElement && !isEdited(this.#field)) this.#field.value = value;
    this.#reset.disabled = this.#shows(this.first);
    for (const helper of this.#helpers) {
      helper.value = value;
      if (helper instanceof HTMLSelectElement && helper.selectedIndex < 0) helper.selectedIndex = 0;
    }
  }

  /**
   * Marks the field unless it shows the value that was built, and gives whether it does.
   * @param {string} built
   */
  compare(built) {
    const isBuilt = this.#shows(built);
    this.#field.ariaInvalid = String(!isBuilt);
    return isBuilt;
  }

  /** @param {string} value A field may not hold every text as it is. */
  #shows(value) {
    return input({ type: this.#field.type, value }).value === this.#field.value;
  }
}
