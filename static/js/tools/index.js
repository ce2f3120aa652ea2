/** @import {Tool} from "../types.js" */
import { find } from "../dom.js";
import { toast } from "../hud/toast.js";
import { building, cards } from "../kits.js";
import { changed, isGM, isWatching, state, whenNew } from "../state.js";
import { area, prepareArea } from "./area.js";
import { prepareDragging } from "./drag.js";
import { measure, pinger } from "./measure.js";
import { onlooker, selector } from "./select.js";
import { prepareTargeting, target } from "./target.js";

/** @param {string} name @returns {Tool | undefined} */
const toolNamed = (name) =>
  ({ select: selector, measure, ping: pinger, area, target })[name] ?? building.now?.tools[name];

/** False while the tool in hand is on its way. */
export const hasTool = () => Boolean(toolNamed(state.tool));

/** @returns {Tool} */
export function tool() {
  if (isWatching()) return onlooker;
  if (cards.now?.picking()) return cards.now.picker;
  return toolNamed(state.tool) ?? onlooker;
}

/** @param {string} name */
export function useTool(name, showOptions = true) {
  if (!toolNamed(name) && state.link !== "up") return toast("That tool comes when the connection is back.");
  tool().cancel?.();
  state.tool = name;
  state.showOptions = showOptions;
  state.selectedWall = null;
  if (!hasTool()) building.load().then(() => hasTool() || useTool("select"));
  changed();
}

/**
 * A listener that holds its events until the tool has come, so that a quick hand loses no stroke.
 * @template {Event} E
 * @param {(event: E) => void} listener
 * @returns {(event: E) => void}
 */
export const withTool = (listener) => (event) =>
  hasTool() ? listener(event) : building.load().then((kit) => kit && listener(event));

/** At the first sign of a GM at work, so that a tool is seldom waited for. */
function fetchAhead() {
  const load = () => state.link === "up" && building.load();
  find(".rail", HTMLElement).addEventListener("pointerenter", load, { once: true });
  for (const type of ["pointerup", "keyup"]) addEventListener(type, load, { once: true });
  // Notes and traps are read by pointing at them, with no tool picked.
  whenNew(
    () => [state.view.notes, state.view.traps],
    () => [state.view.notes, state.view.traps].some((each) => Object.keys(each).length) && building.load(),
  );
}

export function prepareTools() {
  prepareDragging();
  prepareArea();
  prepareTargeting();
  if (isGM()) fetchAhead();
}
