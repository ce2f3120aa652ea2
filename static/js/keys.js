import { act } from "./act.js";
import { fit, zoom } from "./camera.js";
import { all } from "./dom.js";
import { changed, isGM, isSpectator, select, state } from "./state.js";
import { tool, useTool, withTool } from "./tools/index.js";

function back() {
  if (tool().cancel?.()) changed();
  else if (state.tool !== "select") useTool("select");
  else select(null);
}

function remove() {
  if (state.tool !== "select") return;
  if (isGM() && state.selected) act({ type: "remove_token", token: state.selected });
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
};

/** @param {KeyboardEvent} event */
function press(event) {
  const typing = "input:not([type=radio], [type=checkbox]), select, textarea";
  if (document.querySelector("dialog[open]")) return;
  // A key that waited for a tool, behind a tap that has since opened a field, is meant for that field.
  if (
    event.eventPhase === Event.NONE &&
    event.target === document.body &&
    document.activeElement?.matches(typing)
  ) {
    if (event.key.length === 1) document.execCommand("insertText", false, event.key);
    return;
  }
  if (event.target instanceof HTMLElement && event.target.matches(typing)) {
    if (event.key === "Escape") event.target.blur();
    return;
  }
  const key = event.key.toLowerCase();
  if (tool().key?.(event)) {
    changed();
  } else if (event.ctrlKey || event.metaKey) {
    if ((key !== "z" && key !== "y") || isSpectator()) return;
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
  addEventListener("keydown", withTool(press));
}
