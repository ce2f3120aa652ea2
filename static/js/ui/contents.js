// Redrawing a card or bar without getting in the user's way.
import { intercept } from "../core/dom.js";

/** @typedef {(Node | string | false | null)[]} Children */

/** @type {Map<HTMLElement, Children>} */
const postponed = new Map();
/** @type {Node | null} */
let pressed = null;
/** A list that is open, and would close if it were replaced. @type {Node | null} */
let choosing = null;

const catchUp = () =>
  setTimeout(() => {
    pressed = null;
    for (const [box, children] of postponed) setContents(box, children);
  });

intercept(window, ["pointerdown"], ({ target }) => {
  pressed = target instanceof Node ? target : null;
  choosing = target instanceof HTMLSelectElement ? target : null;
});

intercept(window, ["pointerup", "pointercancel"], catchUp);

intercept(window, ["change", "focusout"], ({ target }) => {
  if (target !== choosing) return;
  choosing = null;
  catchUp();
});

/** Whether something in the box is pressed or open. @param {Element} box */
export const isHeld = (box) => box.contains(pressed) || box.contains(choosing);

/**
 * Waits while something in the box is pressed, or the click would be lost. Keeps the focus.
 * @param {HTMLElement} box
 * @param {Children} children
 */
export function setContents(box, children) {
  postponed.set(box, children);
  if (isHeld(box)) return;
  postponed.delete(box);
  /** @param {Element} control */
  const identity = (control) => control.getAttribute("name") || control.firstChild?.textContent;
  const old = document.activeElement;
  const active = old && box.contains(old) && identity(old);
  box.replaceChildren(...children.filter((child) => child instanceof Node));
  const again =
    active && [...box.querySelectorAll("input, select, button")].find((each) => identity(each) === active);
  if (again instanceof HTMLElement) again.focus({ preventScroll: true });
  if (again instanceof HTMLInputElement && old instanceof HTMLInputElement && old.selectionStart !== null)
    again.setSelectionRange(old.selectionStart, old.selectionEnd);
}
