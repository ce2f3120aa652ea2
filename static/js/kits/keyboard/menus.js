// The bar's menus by the keys: the focus goes in, and the arrows or a name's first letters move it.
import { all, byId } from "../../core/dom.js";
import { ARROWS } from "../../core/grid.js";
import { whenNew } from "../../core/state.js";

const TYPING_MS = 1000;
let [typed, typedAt] = ["", 0];

const items = () => all("#actions .menu button");

/** Across, the next in the list. Up or down, the nearest in the next row. @param {HTMLElement} from @param {number[]} way */
function beside(from, [across, down]) {
  const [list, { left, top }] = [items(), from.getBoundingClientRect()];
  if (across) return list.at((list.indexOf(from) + across) % list.length);
  const beyond = list
    .map((item) => ({ item, box: item.getBoundingClientRect() }))
    .filter(({ box }) => (box.top - top) * down > 1)
    .sort(
      (a, b) => (a.box.top - b.box.top) * down || Math.abs(a.box.left - left) - Math.abs(b.box.left - left),
    );
  return beyond[0]?.item ?? list.at(down > 0 ? 0 : -1);
}

/** One letter, pressed again, goes round those that begin with it. @param {HTMLElement} from @param {string} letter */
function named(from, letter) {
  typed = typed === letter ? letter : typed + letter;
  typedAt = performance.now();
  const list = items();
  const start = list.indexOf(from) + Number(typed.length === 1);
  const inTurn = [...list.slice(start), ...list.slice(0, start)];
  return inTurn.find((item) => item.firstChild?.textContent?.toLowerCase().startsWith(typed));
}

/** @param {KeyboardEvent} event */
function press(event) {
  const { key, target, ctrlKey, metaKey, altKey } = event;
  if (!(target instanceof HTMLElement && target.closest(".menu")) || ctrlKey || metaKey || altKey) return;
  if (performance.now() - typedAt > TYPING_MS) typed = "";
  const isLetter = /^\p{L}$/u.test(key) || (key === " " && typed);
  if (key in ARROWS) beside(target, ARROWS[key])?.focus();
  else if (key === "Home" || key === "End")
    items()
      .at(key === "Home" ? 0 : -1)
      ?.focus();
  else if (isLetter) named(target, key.toLowerCase())?.focus();
  else return;
  event.preventDefault();
  event.stopPropagation();
}

/** @param {() => boolean} byKeys */
export function watchMenus(byKeys) {
  byId("actions").addEventListener("keydown", press);
  whenNew(
    () => [document.querySelector("#actions .menu")?.ariaLabel],
    () => byKeys() && items()[0]?.focus(),
  );
}
