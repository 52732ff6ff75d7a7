// Text from the file enters the page only through `element` and `textContent`, so it is never markup.

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} className
 * @param {(Node | string)[]} children
 */
export function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

/** @param {string} id */
export function byId(id) {
  const found = document.getElementById(id);
  if (!found) throw new Error(`the page has no #${id}`);
  return found;
}

/** @param {string} message Empty to say nothing. */
export const say = (message) => (byId("status").textContent = message);

/** @param {string} id */
export const inputById = (id) => /** @type {HTMLInputElement} */ (byId(id));

/** @param {string} id */
export const selectById = (id) => /** @type {HTMLSelectElement} */ (byId(id));

/** In pixels: how far a finger may stray in a tap, and half the width of a slider's thumb. */
const SLACK = 8;

/**
 * Calls `onInput` when a slider is moved or its track is tapped, but `undo` when it is only under a finger that
 * scrolls the page.
 * @param {HTMLInputElement} slider
 * @param {() => void} onInput
 * @param {() => void} undo
 */
export function onSlide(slider, onInput, undo) {
  /** @type {Touch | undefined} Where a finger came down that has not yet moved sideways. */
  let first;
  let isTap = false;
  const start = (/** @type {TouchEvent} */ { targetTouches }) => {
    [first, isTap] = [targetTouches[0], true];
  };
  const move = (/** @type {TouchEvent} */ { targetTouches: [{ screenX, screenY }] }) => {
    if (!first) return;
    const [across, down] = [Math.abs(screenX - first.screenX), Math.abs(screenY - first.screenY)];
    if (Math.max(across, down) > SLACK) isTap = false;
    if (across > Math.max(SLACK, down)) first = undefined;
  };
  slider.addEventListener("touchstart", start, { passive: true });
  slider.addEventListener("touchmove", move, { passive: true });
  slider.addEventListener("touchcancel", () => (first = undefined));
  slider.addEventListener("touchend", () => {
    const tap = isTap && !slider.disabled ? first : undefined;
    first = undefined;
    if (!tap) return;
    const { left, width } = slider.getBoundingClientRect();
    const share = (tap.clientX - left - SLACK) / (width - 2 * SLACK);
    slider.valueAsNumber = Number(slider.min) + share * (Number(slider.max) - Number(slider.min));
    onInput();
  });
  slider.oninput = () => (first ? undo() : onInput());
}

/**
 * Four significant digits, with rounding noise as 0.
 * @param {number} value
 */
export const rounded = (value) => (Math.abs(value) < 1e-9 ? "0" : String(Number(value.toPrecision(4))));

/**
 * @param {number} count
 * @param {string} noun
 */
export const counted = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
