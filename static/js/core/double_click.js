// One gesture acts once: the second half of a double click does nothing, wherever it lands.
import { intercept } from "./dom.js";

const DOUBLE_MS = 500;
const CONTROLS = "button, summary, a[href], .flag, [type=checkbox]";

/** The latest press. `counts` once it is known to have done something. */
let last = /** @type {{x: number, y: number, at: number, counts: boolean} | null} */ (null);
let doubled = false;
/** A finger's click goes to whatever its tap on the mat has just put under it. */
let onTheMat = false;
/** The control whose click is being handled. @type {Element | null} */
let clicked = null;

/** @param {PointerEvent} event */
const isNear = ({ clientX, clientY, pointerType }) =>
  last !== null && Math.hypot(clientX - last.x, clientY - last.y) < (pointerType === "touch" ? 30 : 8);

/** @param {Event} event */
const controlOf = ({ target }) => (target instanceof Element ? target.closest(CONTROLS) : null);

/** @param {Event} event */
function swallow(event) {
  event.preventDefault();
  event.stopImmediatePropagation();
}

/** @param {PointerEvent} event */
function press(event) {
  const main = event.isPrimary && event.button === 0;
  onTheMat = event.target instanceof Element && event.target.id === "mat";
  doubled = main && Boolean(last?.counts) && isNear(event) && event.timeStamp - (last?.at ?? 0) < DOUBLE_MS;
  if (doubled) return swallow(event);
  const counts = controlOf(event)?.closest("[data-repeats]") === null;
  last = main ? { x: event.clientX, y: event.clientY, at: event.timeStamp, counts } : null;
}

/** @param {MouseEvent} event */
function click(event) {
  const control = controlOf(event);
  // One with no count of presses came from a key or a script.
  const stray = doubled || (onTheMat && control);
  if ((stray && event.detail > 0) || control?.matches("[aria-busy]")) return swallow(event);
  clicked = control;
  setTimeout(() => {
    clicked = null;
  });
}

/** @param {KeyboardEvent} event */
function key(event) {
  last = null;
  const typing = event.target instanceof Element && event.target.matches("input, textarea");
  if (event.repeat && (event.key === "Enter" || (!typing && /^[ 1-9]$/.test(event.key)))) swallow(event);
}

/** The gesture in hand has sent something. Its control is dead until that is answered. @param {Promise<unknown>} answered */
export function acted(answered) {
  if (last) last.counts = true;
  const control = clicked;
  if (!control?.matches("button:not([aria-disabled=true])")) return;
  const marks = ["aria-busy", "aria-disabled"];
  for (const mark of marks) control.setAttribute(mark, "true");
  answered.then(() => {
    if (control.hasAttribute("aria-busy")) for (const mark of marks) control.removeAttribute(mark);
  });
}

// As the module loads, so that these come before every other listener.
addEventListener("pointerdown", press, true);
intercept(window, ["pointermove"], (event) => {
  if (!isNear(event)) last = null;
});
intercept(window, ["mousedown", "pointerup", "mouseup", "dblclick"], (event) => doubled && swallow(event));
addEventListener("click", click, true);
addEventListener("keydown", key, true);
