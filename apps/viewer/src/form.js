// The form of a served recipe. What it shows is what the server has built, or is marked as not built.
import { byId, element } from "./dom.js";
import { button, FormRow } from "./form-row.js";
import { faultOf } from "./server.js";

/** @import {Adapter} from "./form-row.js" */
/** @import {Outbox} from "./server.js" */

/**
 * @typedef {object} Recipe As `GET recipe` gives it.
 * @property {string} recipe
 * @property {Record<string, string>} with
 * @property {number} seed
 * @property {{name: string, description: string, adapters: Adapter[]}[]} recipes
 * @property {string} [entity] Its XML, if it is no linkage.
 */

/**
 * A value that was entered, and the world that has it, once the server has built one.
 * @typedef {{value: string, world?: number}} Edit
 */

/** @typedef {string | symbol} Key The name of an adapter, or one of the following. */
const [SEED, RECIPE] = [Symbol("seed"), Symbol("recipe")];

const newSeed = () => String(Math.floor(Math.random() * 1e6));

export class Form {
  #outbox;
  /** @type {Recipe | undefined} */
  #built;
  /** The world that the page shows. */
  #world = 0;
  /** @type {Map<Key, FormRow>} */
  #rows = new Map();
  #choice = element("select", "");
  /** @type {Map<Key, Edit>} Those that the page's world does not have. Each request carries them all. */
  #edits = new Map();

  /** @param {Outbox} outbox */
  constructor(outbox) {
    this.#outbox = outbox;
    this.#choice.onchange = () => this.#edit(RECIPE, this.#choice.value);
    byId("defaults").onclick = () => {
      this.#edits.delete(RECIPE);
      for (const [key, row] of this.#rows) if (key !== SEED) row.enter(row.first);
    };
  }

  /**
   * @param {Recipe | undefined} recipe
   * @param {number} world
   */
  show(recipe, world) {
    byId("recipe").hidden = !recipe;
    const before = this.#built;
    [this.#built, this.#world] = [recipe, world];
    if (recipe?.recipe !== before?.recipe) this.#edits.clear();
    if (
      recipe?.recipe !== before?.recipe ||
      JSON.stringify(recipe?.recipes) !== JSON.stringify(before?.recipes)
    ) {
      this.#rows.clear();
      byId("adapters").replaceChildren(...(recipe ? this.#layOut(recipe) : []));
    }
    for (const key of this.#edits.keys()) if (key !== RECIPE && !this.#rows.has(key)) this.#edits.delete(key);
    this.#refresh();
  }

  /** Enters what is being typed, waits for the server, and gives whether it has built all that is shown. */
  async build() {
    for (const row of this.#rows.values()) row.flush();
    await this.#outbox.drained();
    return [...this.#edits.values()].every(({ world }) => world !== undefined);
  }

  /** @param {Recipe} recipe */
  #layOut({ recipe, recipes }) {
    const chosen = recipes.find(({ name }) => name === recipe);
    this.#choice.replaceChildren(...recipes.map(({ name }) => new Option(name, name)));
    const rows = (chosen?.adapters ?? []).map((adapter) => {
      const row = this.#addRow(adapter.name, adapter);
      const draw = () => {
        row.enter("Random");
        seed.enter(newSeed());
      };
      if (adapter.allowrandom) row.node.append(button("Random", draw));
      return row.node;
    });
    const numbers = { type: "number", default: "0", min: 0, max: null, step: 1, items: [] };
    const seed = this.#addRow(SEED, { name: "", title: "Seed", tooltip: "", ...numbers });
    seed.node.append(button("New seed", () => seed.enter(newSeed())));
    const choice = element(
      "div",
      "adapter",
      element("label", "", element("span", "", "Recipe"), this.#choice),
    );
    return [
      recipes.length > 1 ? choice : "",
      element("p", "hint", chosen?.description ?? ""),
      ...rows,
      seed.node,
    ];
  }

  /**
   * @param {Key} key
   * @param {ConstructorParameters<typeof FormRow>[0]} adapter
   */
  #addRow(key, adapter) {
    const row = new FormRow(adapter, {
      onChange: (value) => this.#edit(key, value),
      onTyping: () => this.#markUnbuilt(),
    });
    this.#rows.set(key, row);
    return row;
  }

  /** @param {Key} key */
  #builtValue(key) {
    if (typeof key === "symbol") return String(this.#built?.seed);
    return new Map(Object.entries(this.#built?.with ?? {})).get(key) ?? this.#rows.get(key)?.first ?? "";
  }

  /**
   * @param {Key} key
   * @param {string} value
   */
  #edit(key, value) {
    this.#edits.set(key, { value });
    const sent = [...this.#edits.values()];
    /** @param {import("./server.js").Answer} [answer] */
    const onAnswer = (answer) => {
      if (answer) byId("fault").textContent = faultOf(answer);
      for (const edit of sent) edit.world ??= answer?.world;
      this.#refresh();
    };
    this.#outbox.post({ path: "recipe", body: this.#request(), onAnswer }, this);
    this.#refresh();
  }

  #request() {
    const [recipe, seed] = [RECIPE, SEED].map((key) => this.#edits.get(key)?.value);
    if (recipe !== undefined && recipe !== this.#built?.recipe) return { recipe };
    const inputs = [...this.#edits].flatMap(([key, { value }]) =>
      typeof key === "symbol" ? [] : [[key, value === this.#rows.get(key)?.first ? null : value]],
    );
    return { recipe, seed: seed === undefined ? seed : parseFloat(seed), with: Object.fromEntries(inputs) };
  }

  #refresh() {
    for (const [key, { world = Infinity }] of this.#edits) if (world <= this.#world) this.#edits.delete(key);
    if (this.#edits.size === 0) byId("fault").textContent = "";
    this.#choice.value = this.#edits.get(RECIPE)?.value ?? this.#built?.recipe ?? "";
    for (const [key, row] of this.#rows) row.show(this.#edits.get(key)?.value ?? this.#builtValue(key));
    this.#markUnbuilt();
  }

  #markUnbuilt() {
    const titles = [...this.#rows].flatMap(([key, row]) =>
      row.compare(this.#builtValue(key)) ? [] : [row.title],
    );
    if (this.#built && this.#choice.value !== this.#built.recipe) titles.unshift("Recipe");
    byId("unbuilt").textContent = titles.length > 0 ? `Not built: ${titles.join("; ")}` : "";
  }
}
