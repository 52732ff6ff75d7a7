// The list of links. A branch is built when it is first opened, so a huge scene opens at once.
import { element } from "./dom.js";

/** @import {Model} from "./model.js" */
/** @typedef {{item: HTMLElement, fold: HTMLElement, name: HTMLElement, branch?: HTMLElement}} Row */

const ROWS_OPEN_AT_FIRST = 300;
const DEEPEST_OPENED = 100;

export class LinkTree {
  #model;
  #onPick;
  /** @type {number[][]} One place up, so that the world's are at 0. */
  #children;
  /** @type {Map<number, Row>} */
  #rows = new Map();
  #picked = -1;

  /**
   * @param {HTMLElement} list
   * @param {Model} model
   * @param {(link: number) => void} onPick
   */
  constructor(list, model, onPick) {
    this.#model = model;
    this.#onPick = onPick;
    this.#children = Array.from({ length: model.links.length + 1 }, () => []);
    model.links.forEach(({ carrier }, link) => this.#children[carrier + 1].push(link));
    this.#fill(list, -1);
    for (const link of this.#rows.keys()) {
      // Opening adds keys, which makes this breadth first.
      if (this.#rows.size + this.#children[link + 1].length <= ROWS_OPEN_AT_FIRST) this.#setOpen(link, true);
    }
  }

  /**
   * @param {number} link -1 for none.
   * @returns Its name in the list.
   */
  mark(link) {
    this.#rows.get(this.#picked)?.name.removeAttribute("aria-current");
    this.#picked = link;
    const ancestors = [];
    for (let at = link; at >= 0; at = this.#model.links[at].carrier) ancestors.push(at);
    for (const ancestor of ancestors.slice(1).reverse().slice(0, DEEPEST_OPENED))
      this.#setOpen(ancestor, true);
    this.#rows.get(link)?.name.setAttribute("aria-current", "true");
    return this.#rows.get(link)?.name;
  }

  /**
   * @param {HTMLElement} list
   * @param {number} parent
   */
  #fill(list, parent) {
    for (const link of this.#children[parent + 1]) {
      const { name: own, path, flags } = this.#model.links[link];
      // Names repeat between sublinkages, so the first link of each shows where it is.
      const scope = (/** @type {string} */ of) => of.slice(0, of.lastIndexOf("/"));
      const carrier = this.#model.links[this.#model.links[link].carrier];
      const text = scope(path) === scope(carrier?.path ?? "/") ? own : path.slice(1);
      const fold = element("button", "fold");
      fold.disabled = this.#children[link + 1].length === 0;
      fold.ariaLabel = `Links below ${text}`;
      fold.onclick = () => this.#setOpen(link, fold.ariaExpanded !== "true");
      const name = element("button", "name", text);
      // A click that comes from a key has no count.
      name.onclick = ({ detail }) => this.#onPick(detail === 0 && link === this.#picked ? -1 : link);
      const item = list.appendChild(element("li", "", fold, name, element("small", "", flags.join(", "))));
      this.#rows.set(link, { item, fold, name });
    }
    return list;
  }

  /**
   * @param {number} link
   * @param {boolean} open
   */
  #setOpen(link, open) {
    const row = this.#rows.get(link);
    if (!row) return;
    row.branch ??= row.item.appendChild(this.#fill(element("ul", ""), link));
    row.branch.hidden = !open;
    row.fold.ariaExpanded = String(open);
  }
}
