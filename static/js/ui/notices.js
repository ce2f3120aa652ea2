// Short messages: a toast for the eye, and an announcement for a screen reader.
import { byId, el, intercept } from "../core/dom.js";

const box = byId("toast");
let pointer = [innerWidth / 2, innerHeight / 2];
let timer = 0;

intercept(window, ["pointerdown", "pointerup"], (event) => {
  pointer = [event.clientX, event.clientY];
});

addEventListener("keydown", ({ key }) => {
  if (key === "Escape") box.hidden = true;
  pointer = [innerWidth / 2, innerHeight / 2];
});

addEventListener("pointerdown", ({ target }) => {
  if (box.querySelector("button") && !(target instanceof Node && box.contains(target))) box.hidden = true;
});
box.onclick = () => {
  box.hidden = true;
};

/**
 * Say why something was refused, beside where the user last pressed.
 * @param {string} message
 * @param {HTMLButtonElement[]} choices With these it stays until the next press.
 */
export function toast(message, ...choices) {
  box.replaceChildren(message[0].toUpperCase() + message.slice(1));
  if (choices.length) box.append(el("span", "row", ...choices));
  box.hidden = false;
  const [width, height] = [box.offsetWidth, box.offsetHeight];
  box.style.left = `${Math.max(8, Math.min(innerWidth - width - 8, pointer[0] - width / 2))}px`;
  box.style.top = `${pointer[1] > height + 44 ? pointer[1] - height - 36 : pointer[1] + 28}px`;
  clearTimeout(timer);
  if (choices.length) choices[0].focus();
  else timer = setTimeout(() => Object.assign(box, { hidden: true }), 2500 + message.length * 40);
}

const KEPT = 12;

/** Have a screen reader say it. The banner and the log can be out of sight, and then are not read. @param {string} text */
export function announce(text) {
  const news = byId("announced");
  if (text) news.append(el("p", {}, text));
  if (news.children.length > KEPT) news.firstChild?.remove();
}
