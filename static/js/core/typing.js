// The field that is in use, which nothing that another seat does may take away or save.
import { intercept } from "./dom.js";

/** Typed in, and not yet saved. @type {EventTarget | null} */
let edited = null;
/** Saved, and not touched since. @type {EventTarget | null} */
let saved = null;

function focused() {
  const field = document.activeElement;
  return field?.matches("input:not([type=radio], [type=checkbox], [type=range]), select, textarea")
    ? field
    : null;
}

/** Whether the focus is in a field that is about to be filled in, or is half done. */
export const fieldInUse = () => (focused() === saved ? null : focused());

/** Those that are not saved on leaving them are safe from a refresh. @param {Element} box */
export const isBeingEdited = (box) =>
  focused() === edited && box.contains(focused()) && !focused()?.closest("[data-blank], [data-reset]");

/** Whether leaving the page would lose words. */
export function isHalfTyped() {
  const field = /** @type {HTMLInputElement | null} */ (focused());
  return field !== null && field === edited && field.type !== "search" && field.value !== "";
}

/** @param {Event} event */
function note({ type, target }) {
  const done = type === "change" || type === "submit";
  [edited, saved] = [type === "input" ? target : null, done ? document.activeElement : null];
}

intercept(window, ["input", "change", "submit", "focusin"], note);
