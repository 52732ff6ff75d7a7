// The keys that reach a served world.

/** @param {KeyboardEvent | MouseEvent} event */
export function modifiersOf({ shiftKey, ctrlKey, altKey, metaKey }) {
  const all = { shift: shiftKey, control: ctrlKey, alt: altKey, meta: metaKey };
  return Object.entries(all).flatMap(([name, isDown]) => (isDown ? [name] : []));
}

/**
 * Sends each key that is not typed into a field. Its KEY_UP follows wherever it is let go, with the same name,
 * or when the window loses the keyboard.
 * @param {(event: {type: string, key: string, modifiers: string[]}) => void} send
 */
export function forwardKeys(send) {
  /** @type {Map<string, string>} By the key's place on the keyboard. */
  const down = new Map();
  /** @type {(place: string, modifiers: string[]) => void} */
  const release = (place, modifiers) => {
    const key = down.get(place);
    if (key !== undefined) send({ type: "KEY_UP", key, modifiers });
    down.delete(place);
  };
  document.addEventListener("keydown", (event) => {
    const { target, repeat, code, key } = event;
    if (repeat || (target instanceof Element && target.matches("input:not([type=checkbox], [type=range])")))
      return;
    down.set(code || key, key);
    send({ type: "KEY_DOWN", key, modifiers: modifiersOf(event) });
  });
  document.addEventListener("keyup", (event) => release(event.code || event.key, modifiersOf(event)));
  addEventListener("blur", () => down.forEach((_, place) => release(place, [])));
}
