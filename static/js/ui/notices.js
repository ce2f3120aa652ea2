// Short messages: a toast for the eye, and an announcement for a screen reader.
import { byId, el, intercept } from "../core/dom.js";
import { changed } from "../core/state.js";

const box = byId("toast");
let pointer = [innerWidth / 2, innerHeight / 2];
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
  pointer = [innerWidth / 2, innerHeight / 2];
});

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
  box.style.left = `${Math.max(8, Math.min(innerWidth - width - 8, pointer[0] - width / 2))}px`;
  box.style.top = `${pointer[1] > height + 44 ? pointer[1] - height - 36 : pointer[1] + 28}px`;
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
