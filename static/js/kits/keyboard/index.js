// Playing with no pointer.
import { canvas } from "../../core/camera.js";
import { all, find } from "../../core/dom.js";
import { ARROWS } from "../../core/grid.js";
import { tableUrl } from "../../core/server.js";
import { changed, state, whenNew } from "../../core/state.js";
import { openPanel } from "../../hud/panels.js";
import { promptInHand } from "../../tools/prompt.js";
import * as cursor from "./cursor.js";
import { watchMenus } from "./menus.js";
import { isAiming, say, watchSpeech } from "./speech.js";
import { toggleWords, watchWords } from "./words.js";

export { draw as drawCursor, here } from "./cursor.js";

// What the number keys press: the first of these that is on the screen. `keyboard.css` numbers them.
const NUMBERED = [
  ".key-numbers button",
  "#prompts .yours .choice",
  "#actions :is(.menu, .more) button",
  "#actions .offered button",
];

const byKeys = () => document.body.classList.contains("by-keys");

/** @param {string} selector */
const onScreen = (selector) => all(selector).filter((each) => each.offsetParent && !each.closest("[inert]"));

/** A prompt's choices keep the focus while the arrow keys pick its place. */
export const keepsFocus = () => Boolean(promptInHand());

/** @param {number} number */
function pressNumbered(number) {
  const control = NUMBERED.map(onScreen).find((controls) => controls.length)?.[number - 1];
  control?.click();
  const opened = onScreen(NUMBERED[2]).map((each, index) => `${index + 1}: ${each.firstChild?.textContent}`);
  if (!control || control.ariaExpanded)
    say(control ? opened.join(". ") || "Closed" : `Nothing is on ${number}`);
}

function chat() {
  openPanel("log");
  find("#chat input", HTMLElement).focus();
}

function endTurn() {
  const [end] = onScreen("#actions .end, .key-end");
  if (end) end.click();
  else say("You have no turn to end");
}

/** It has a key of its own, so that its coming and going shifts no number. */
function pressUrgent() {
  const [urgent] = onScreen("#actions .urgent button");
  if (urgent) urgent.click();
  else say("Nothing is waiting for you");
}

const listKeys = () =>
  /** @type {any} */ (globalThis).htmx.ajax("GET", tableUrl("keys").split("?")[0], "#dialog");

/** @type {Record<string, () => void>} */
const KEYS = {
  ".": () => cursor.hop(1),
  ",": () => cursor.hop(-1),
  "?": listKeys,
  o: toggleWords,
  c: chat,
  u: pressUrgent,
  enter: cursor.confirm,
};

/** A button that does what a key does. @param {string} key */
export const pressButton = (key) => KEYS[key]();

/** @param {KeyboardEvent} event */
export function press({ key, shiftKey, ctrlKey, metaKey }) {
  document.body.classList.add("by-keys");
  if (key in ARROWS) cursor.step(ARROWS[key], shiftKey);
  else if (ctrlKey || metaKey) endTurn();
  else if (/\d/.test(key)) pressNumbered(Number(key));
  else if (key.toLowerCase() === "s") say(cursor.selectHere(shiftKey));
  else KEYS[key.toLowerCase()]();
  changed();
}

const beginAiming = () => byKeys() && isAiming() && canvas.focus();

export function prepare() {
  addEventListener("keydown", ({ key }) => key === "Tab" && document.body.classList.add("by-keys"));
  addEventListener("pointerdown", () => document.body.classList.remove("by-keys"));
  if (document.activeElement?.matches(":focus-visible")) document.body.classList.add("by-keys");
  cursor.watch();
  watchSpeech();
  watchWords();
  watchMenus(byKeys);
  whenNew(() => [state.tool, state.aimed], beginAiming);
  // A button that goes with the turn would leave a screen reader at the top of the page.
  whenNew(
    () => [document.activeElement === document.body, state.view, state.bar],
    () => byKeys() && document.activeElement === document.body && canvas.focus(),
  );
}
