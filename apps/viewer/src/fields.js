// Fields that people type in, while the page changes under their hands.

/** @type {WeakSet<HTMLInputElement>} */
const edited = new WeakSet();
let isRebuilding = false;

/**
 * Whether it holds typing that has not been entered.
 * @param {HTMLInputElement} field
 */
export const isEdited = (field) => edited.has(field);

/**
 * Calls `enter` when what was typed is entered, or the field is left with it.
 * @param {HTMLInputElement} field
 * @param {() => void} enter
 */
export function onEnter(field, enter) {
  const commit = () => {
    if (isRebuilding) return;
    edited.delete(field);
    enter();
  };
  field.addEventListener("input", () => edited.add(field));
  field.addEventListener("change", commit);
  // Browsers see no change in text that was carried over from another field.
  field.addEventListener("blur", () => isEdited(field) && commit());
  field.addEventListener("keyup", ({ key }) => key === "Enter" && isEdited(field) && commit());
}

/** @param {Element} control */
const identityOf = (control) =>
  [control.tagName, ...["type", "name", "aria-label"].map((name) => control.getAttribute(name))].join() +
  (control instanceof HTMLButtonElement ? control.id || control.textContent : "");

/**
 * If `rebuild` replaces the control that has the focus, its successor gets that, and what was being typed.
 * @param {() => void} rebuild
 */
export function keepingFocus(rebuild) {
  const old = document.activeElement;
  isRebuilding = true;
  try {
    rebuild();
  } finally {
    isRebuilding = false;
  }
  if (!old || old.isConnected) return;
  const next = [...document.querySelectorAll("input, select, button")].find(
    (control) => identityOf(control) === identityOf(old),
  );
  if (next instanceof HTMLElement) next.focus({ preventScroll: true });
  if (!(old instanceof HTMLInputElement && next instanceof HTMLInputElement)) return;
  if (isEdited(old)) {
    next.value = old.value;
    next.dispatchEvent(new Event("input"));
  }
  if (old.selectionStart !== null) next.setSelectionRange(old.selectionStart, old.selectionEnd);
}
