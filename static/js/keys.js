import { canvas, fit, isOnMat, zoom } from "./core/camera.js";
import { all } from "./core/dom.js";
import { staticUrl } from "./core/server.js";
import { changed, isGM, isWatching, select, selection, state } from "./core/state.js";
import { askAmount, forEach } from "./hud/amount.js";
import { keyboard } from "./kits/index.js";
import { menus } from "./tools/pointer.js";
import { takesNumber } from "./tools/select.js";
import { tool, useTool, withTool } from "./tools/toolbox.js";
import { act } from "./ui/act.js";
import { lazyKit } from "./ui/kits.js";

const menu = lazyKit(() => import("./kits/menu/index.js"), staticUrl("css/table/menu.css"));

/** The menu key and the pointer open the same menus. A replay has none, since nothing can be done in it. */
function watchMenus() {
  let wanted = false;
  menus.open = (spot) => {
    wanted = state.link !== "past";
    if (wanted) menu.load().then((kit) => (wanted ? kit?.open(spot) : undefined));
  };
  menus.close = () => {
    wanted = false;
    menu.now?.close();
  };
}

function back() {
  if (tool().cancel?.()) changed();
  else if (state.tool !== "select") useTool("select");
  else select(null);
}

function remove() {
  if (state.tool !== "select") return;
  if (isGM() && state.selected) forEach(selection(), { type: "remove_token" });
  else if (state.selectedWall) act({ type: "remove_wall", wall: state.selectedWall });
}

/** @type {Record<string, () => void>} */
const KEYS = {
  escape: back,
  delete: remove,
  backspace: remove,
  "+": () => zoom(1.25),
  "=": () => zoom(1.25),
  "-": () => zoom(0.8),
  0: fit,
  x: () => isWatching() || askAmount(),
};

/** The keys that play without a pointer. @param {KeyboardEvent} event */
function isForKeyboard({ key, target, ctrlKey, metaKey, altKey }) {
  if (key === "Enter") return ctrlKey || metaKey || isOnMat(target);
  if (ctrlKey || metaKey || altKey) return false;
  const steers = target instanceof Element && target.closest("input, [role=tab], [data-panel], #missed");
  return key.startsWith("Arrow") ? !steers : /^[1-9.,?ocus]$/i.test(key);
}

/** The panels keep the browser's own menu, for copying. @param {KeyboardEvent} event */
const isMenuKey = ({ key, shiftKey, target }) =>
  (key === "ContextMenu" || (key === "F10" && shiftKey)) &&
  !(target instanceof Element && target.closest("#side"));

/** The button of an offer that has this key. In a field the key needs Alt, which changes the letter on a Mac. @param {KeyboardEvent} event @param {boolean} inField */
function offeredFor({ key, code, altKey, ctrlKey, metaKey, repeat }, inField) {
  if (ctrlKey || metaKey || repeat || (inField && !altKey)) return;
  const letter = altKey ? code.replace("Key", "") : key.toUpperCase();
  // The toast's is the last in the page, and the latest to be offered.
  return all(".keyed").findLast(
    (each) => each.getAttribute("aria-keyshortcuts") === letter && each.getClientRects().length,
  );
}

/** @param {KeyboardEvent} event */
function press(event) {
  const typing = "input:not([type=radio], [type=checkbox]), select, textarea";
  if (document.querySelector("dialog[open]")) return;
  const inField = event.target instanceof HTMLElement && event.target.matches(typing);
  const offered = offeredFor(event, inField);
  if (offered) {
    event.preventDefault();
    return offered.click();
  }
  // A key that waited for a tool, behind a tap that has since opened a field, is meant for that field.
  if (event.eventPhase === Event.NONE && isOnMat(event.target) && document.activeElement?.matches(typing)) {
    if (event.key.length === 1) document.execCommand("insertText", false, event.key);
    return;
  }
  if (inField) {
    if (event.key === "Escape") /** @type {HTMLElement} */ (event.target).blur();
    return;
  }
  const key = event.key.toLowerCase();
  if (tool().key?.(event)) {
    changed();
  } else if (isMenuKey(event)) {
    // The browser's own menu would follow on whatever has the focus.
    canvas.focus();
    keyboard.load().then((kit) => kit && menus.open(kit.here()));
  } else if (/^[-+=1-9]$/.test(key) && takesNumber() && !event.ctrlKey && !event.metaKey && !event.altKey) {
    askAmount(key);
  } else if (isForKeyboard(event)) {
    // At once, so that an Enter which follows goes to the mat and not to a button.
    if (/^(arrow|[.,])/.test(key) && !keyboard.now?.keepsFocus()) canvas.focus();
    keyboard.load().then((kit) => kit?.press(event));
  } else if (event.ctrlKey || event.metaKey) {
    if ((key !== "z" && key !== "y") || isWatching()) return;
    act({ type: key === "y" || event.shiftKey ? "redo" : "undo" });
  } else if (key === " ") {
    if (!tool().waypoint?.()) return;
  } else {
    const pick = all("[data-tool]").find(
      (each) => each.getAttribute("aria-keyshortcuts")?.toLowerCase() === key,
    );
    if (pick) pick.click();
    else if (Object.hasOwn(KEYS, key)) KEYS[key]();
    else return;
  }
  event.preventDefault();
}

export function watchKeys() {
  watchMenus();
  addEventListener("keydown", withTool(press));
  addEventListener("keydown", ({ key }) => key === "Tab" && keyboard.load());
  for (const each of all("[data-key]"))
    each.onclick = () => keyboard.load().then((kit) => kit?.pressButton(each.dataset.key ?? ""));
}
