// Short messages: a toast for the eye, and an announcement for a screen reader.
import { canvas, isOnMat, toScreen } from "../core/camera.js";
import { byId, el, intercept } from "../core/dom.js";
import { middle } from "../core/grid.js";
import { actor, changed, state } from "../core/state.js";

const box = byId("toast");
/** Where the user last pressed, unless they have used a key since. @type {number[] | null} */
let pointer = null;
let timer = 0;

/** What goes with the toast that is up: whether it still holds, and its mark on the mat. @typedef {{stands(): boolean, draw?(pen: CanvasRenderingContext2D): void}} Offer */
/** @type {Offer | null} */
export let offer = null;

function putAway() {
  box.hidden = true;
  if (!offer) return;
  offer = null;
  changed();
}

/** Take an offer back, if one is up. */
export const withdraw = () => offer && putAway();

intercept(window, ["pointerdown", "pointerup"], (event) => {
  pointer = [event.clientX, event.clientY];
});

addEventListener("keydown", ({ key }) => {
  if (key === "Escape") putAway();
  pointer = null;
});

/** With no pointer, the user is looking at what has the focus, or on the mat at the token in hand. */
function whereLooking() {
  if (pointer) return pointer;
  const focused = isOnMat(document.activeElement) ? null : document.activeElement;
  const { left, top, width, height } = (focused ?? canvas).getBoundingClientRect();
  if (focused) return [left + width / 2, top + 28];
  const token = state.view && actor()?.[1];
  const [x, y] = token ? toScreen(middle(token)) : [-1, -1];
  return x > 0 && x < width && y > 0 && y < height
    ? [left + x, top + y]
    : [left + width / 2, top + height / 2];
}

addEventListener("pointerdown", ({ target }) => {
  if (box.querySelector("button") && !(target instanceof Node && box.contains(target))) putAway();
});
// Before the button acts, since that may have something of its own to say.
intercept(box, ["click"], putAway);

/**
 * Say why something was refused, beside where the user last pressed.
 * @param {string} message
 * @param {HTMLButtonElement[]} choices With these it stays until the next press.
 */
export function toast(message, ...choices) {
  show(message, choices);
  choices[0]?.focus();
}

/** Its choices have keys, so the focus stays where it is. @param {string} message @param {HTMLButtonElement[]} choices @param {Offer} about */
export function propose(message, choices, about) {
  show(message, choices);
  offer = about;
  changed();
}

/** @param {string} message @param {HTMLButtonElement[]} choices */
function show(message, choices) {
  putAway();
  box.replaceChildren(message[0].toUpperCase() + message.slice(1));
  if (choices.length) box.append(el("span", "row", ...choices));
  box.hidden = false;
  const [width, height] = [box.offsetWidth, box.offsetHeight];
  const [x, y] = whereLooking();
  box.style.left = `${Math.max(8, Math.min(innerWidth - width - 8, x - width / 2))}px`;
  box.style.top = `${y > height + 44 ? y - height - 36 : y + 28}px`;
  clearTimeout(timer);
  if (!choices.length) timer = setTimeout(putAway, 2500 + message.length * 40);
}

const KEPT = 12;

/** Have a screen reader say it. The banner and the log can be out of sight, and then are not read. @param {string} text */
export function announce(text) {
  const news = byId("announced");
  if (text) news.append(el("p", {}, text));
  if (news.children.length > KEPT) news.firstChild?.remove();
}
