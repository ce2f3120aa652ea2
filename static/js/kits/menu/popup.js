// A menu that opens at a point. A submenu takes its place, so that it needs no more room than a phone has.
/** @import {Point} from "../../core/types.js" */
import { canvas } from "../../core/camera.js";
import { all, button, el, intercept } from "../../core/dom.js";

/** @typedef {HTMLButtonElement | Menu | typeof LINE | "" | false | null | undefined} Item Any button of the page's will do. */
/** @typedef {{title: string, note?: string, items: Item[]}} Menu */

export const LINE = Symbol("line");
const EDGE = 8;
const TYPING_MS = 700;

const box = el("div", { id: "context", hidden: true });
/** The menu that is open, after those that led to it. @type {Menu[]} */
let trail = [];
/** @type {Point} */
let anchor = [0, 0];
/** The lift of the finger that opened it must not choose. */
let pressed = false;
let typed = { letters: "", at: 0 };

export function close() {
  if (box.hidden) return;
  if (box.contains(document.activeElement)) canvas.focus({ preventScroll: true });
  box.hidden = true;
  box.replaceChildren();
}

/** Beside the point, on whichever side has room. */
function place() {
  box.hidden = false;
  const [width, height] = [box.offsetWidth, box.offsetHeight];
  const gap = matchMedia("(pointer: coarse)").matches ? 24 : 4;
  const [x, y] = anchor;
  const left = [x + gap, x - gap - width].find((it) => it >= EDGE && it + width <= innerWidth - EDGE);
  // With room on neither side it goes under the point or over it, and leaves what was pressed in sight.
  const top = left ? y : y + gap + height <= innerHeight - EDGE ? y + gap : y - gap - height;
  box.style.left = `${left ?? Math.max(EDGE, Math.min(innerWidth - width - EDGE, x - width / 2))}px`;
  box.style.top = `${Math.max(EDGE, Math.min(innerHeight - height - EDGE, top))}px`;
}

/** @param {Item} item @returns {boolean} */
const isOffered = (item) =>
  typeof item === "object" && item !== null && (item instanceof HTMLElement || item.items.some(isOffered));

/** @param {Menu} menu @param {string} title @returns {Menu | undefined} */
const submenu = ({ items }, title) =>
  items.flatMap((it) =>
    it && it !== LINE && !(it instanceof HTMLElement) && it.title === title ? [it] : [],
  )[0];

/** The same submenu, as it is since the latest refresh. @param {Menu} item @param {number} place */
function latest(item, place) {
  const now = trail[trail.length - 1].items[place];
  return (now && submenu({ title: "", items: [now] }, item.title)) || item;
}

/** @param {HTMLButtonElement | Menu} item @param {number} place Among its menu's items. */
function rowOf(item, place = 0) {
  const row =
    item instanceof HTMLElement
      ? item
      : button(item.title, () => show([...trail, latest(item, place)]), { ariaHasPopup: "menu" });
  if (row.ariaPressed) Object.assign(row, { ariaChecked: row.ariaPressed, ariaPressed: null });
  // Its key works only on the bar.
  row.removeAttribute("aria-keyshortcuts");
  row.classList.remove("keyed", "primary");
  return Object.assign(row, { role: row.ariaChecked ? "menuitemcheckbox" : "menuitem", tabIndex: -1 });
}

const rows = () => all("[role^=menuitem]", box);

function back() {
  const left = trail.at(-1);
  if (trail.length > 1) show(trail.slice(0, -1));
  rows()
    .find((row) => row.ariaHasPopup && row.textContent === left?.title)
    ?.focus();
}

/** @param {Menu[]} menus */
function show(menus) {
  trail = menus;
  const { title, note, items } = menus[menus.length - 1];
  const list = el("div", { role: "menu", ariaLabel: title });
  if (menus.length > 1)
    list.append(rowOf(button(title, back, { className: "back", ariaLabel: `Back from ${title}` })));
  let parted = false;
  for (const [index, item] of items.entries())
    if (item === LINE) parted = list.children.length > 0;
    else if (item && isOffered(item)) {
      list.append(...(parted ? [el("hr")] : []), rowOf(item, index));
      parted = false;
    }
  const heading = el("p", {}, el("strong", {}, title), note && el("small", {}, note));
  box.replaceChildren(...(menus.length > 1 ? [] : [heading]), ...(list.children.length ? [list] : []));
  place();
  rows()[Number(menus.length > 1)]?.focus();
}

/** @param {Menu} menu @param {Point} at In the window's pixels. */
export function open(menu, at) {
  [anchor, pressed] = [at, false];
  show([menu]);
}

export const isOpen = () => !box.hidden;

/** @param {Menu} menu @param {(item: HTMLButtonElement) => unknown} read */
const listOf = ({ items }, read) =>
  JSON.stringify(
    items
      .map(
        (item) =>
          item && item !== LINE && isOffered(item) && (item instanceof HTMLElement ? read(item) : item.title),
      )
      .filter(Boolean),
  );

/** Bring the open menu up to date. If its items are others now it closes, since they would shift under the pointer. @param {Menu | null} menu */
export function refresh(menu) {
  // What is being typed stays.
  if (box.hidden || box.querySelector("form")) return;
  const menus = menu ? [menu] : [];
  for (const { title } of trail.slice(1)) {
    const inner = menu && submenu(menus[menus.length - 1], title);
    if (inner) menus.push(inner);
  }
  if (menus.length !== trail.length) return close();
  const [old, fresh] = [trail[trail.length - 1], menus[menus.length - 1]];
  /** @param {(item: HTMLButtonElement) => unknown} read */
  const differs = (read) => listOf(old, read) !== listOf(fresh, read);
  if (differs((item) => item.firstChild?.textContent)) return close();
  trail = menus;
  const reworded = old.title !== fresh.title || old.note !== fresh.note;
  if (!reworded && !differs((item) => [item.textContent, item.ariaChecked, item.ariaDisabled])) return;
  const focused = rows().findIndex((row) => row.matches(":focus"));
  show(menus);
  rows()[focused]?.focus();
}

/** An item that asks for a few words, where the menu was. @param {string} label @param {string} field @param {(words: string) => void} use */
export function asking(label, field, use) {
  return button(label, () => {
    const input = el("input", { ariaLabel: field, placeholder: field, required: true, maxLength: 80 });
    const form = el("form", { role: "dialog", ariaLabel: label }, input, el("button", "primary", "Add"));
    form.onsubmit = (event) => {
      event.preventDefault();
      // The browser then asks for it, at the field.
      input.value = input.value.trim();
      if (!input.reportValidity()) return;
      close();
      use(input.value);
    };
    box.replaceChildren(form);
    place();
    input.focus();
  });
}

/** One letter, pressed again, goes round those that begin with it. @param {string} letter @param {number} from */
function named(letter, from) {
  const fresh = performance.now() - typed.at > TYPING_MS || typed.letters === letter;
  typed = { letters: fresh ? letter : typed.letters + letter, at: performance.now() };
  const [list, start] = [rows(), from + Number(fresh)];
  return [...list.slice(start), ...list.slice(0, start)].find((row) =>
    row.textContent?.toLowerCase().startsWith(typed.letters),
  );
}

/** While it is open, no key reaches the mat. @param {KeyboardEvent} event */
function press(event) {
  if (box.hidden) return;
  const { key, ctrlKey, metaKey } = event;
  const list = rows();
  const from = list.findIndex((row) => row.matches(":focus"));
  if (!list.length && key !== "Escape") return;
  event.stopImmediatePropagation();
  const next = { ArrowDown: from + 1, ArrowUp: Math.max(0, from) - 1, Home: 0, End: -1 }[key];
  if (key === "Escape" || key === "Tab") close();
  else if (next !== undefined) list.at(next % list.length)?.focus();
  else if (key === "ArrowLeft") back();
  else if (key === "ArrowRight") list[from]?.ariaHasPopup && list[from].click();
  else if (/^\S$/u.test(key) && !ctrlKey && !metaKey) named(key.toLowerCase(), from)?.focus();
  else return;
  event.preventDefault();
}

export function preparePopup() {
  canvas.after(box);
  intercept(window, ["keydown"], press);
  box.onkeydown = (event) => event.stopPropagation();
  box.oncontextmenu = (event) => event.preventDefault();
  box.onpointermove = ({ target }) =>
    target instanceof Element &&
    target.closest("button")?.role &&
    target.closest("button")?.focus({ preventScroll: true });
  intercept(window, ["pointerdown"], (event) => {
    pressed = event.composedPath().includes(box);
    if (pressed || box.hidden) return;
    close();
    // A press that puts the menu away does nothing else on the mat.
    if (event.target === canvas && event.button === 0 && event.isPrimary) event.stopPropagation();
  });
  // Before the item acts, since it may want the focus.
  intercept(box, ["click"], (event) => {
    if (event.detail > 0 && !pressed) return event.stopPropagation();
    const row = event.target instanceof Element && event.target.closest("[role^=menuitem]");
    if (row && !row.matches("[aria-haspopup], .back")) close();
  });
  canvas.addEventListener("wheel", close, { passive: true });
}
