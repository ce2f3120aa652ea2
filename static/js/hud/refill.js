// Redrawing a card or bar without getting in the user's way.

/** @typedef {(Node | string | false | null)[]} Children */

/** @type {Map<HTMLElement, Children>} */
const postponed = new Map();
/** @type {Node | null} */
let pressed = null;

addEventListener(
  "pointerdown",
  ({ target }) => {
    pressed = target instanceof Node ? target : null;
  },
  true,
);

for (const type of ["pointerup", "pointercancel"]) {
  addEventListener(
    type,
    () =>
      setTimeout(() => {
        pressed = null;
        for (const [box, children] of postponed) refill(box, children);
      }),
    true,
  );
}

/**
 * Waits while something in the box is pressed, or the click would be lost. Keeps the focus.
 * @param {HTMLElement} box
 * @param {Children} children
 */
export function refill(box, children) {
  postponed.set(box, children);
  if (box.contains(pressed)) return;
  postponed.delete(box);
  /** @param {Element} control */
  const identity = (control) => control.getAttribute("name") || control.firstChild?.textContent;
  const active =
    document.activeElement && box.contains(document.activeElement) && identity(document.activeElement);
  box.replaceChildren(...children.filter((child) => child instanceof Node));
  const again =
    active && [...box.querySelectorAll("input, select, button")].find((each) => identity(each) === active);
  if (again instanceof HTMLElement) again.focus({ preventScroll: true });
}
