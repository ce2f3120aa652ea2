// What can be done to a prop that is on the map, from its tool or from a menu.
/** @import {Prop} from "../../core/types.js" */
import { button } from "../../core/dom.js";
import { cellAt, clamped, onMap } from "../../core/grid.js";
import { state } from "../../core/state.js";
import { openTool } from "../../tools/toolbox.js";
import { act } from "../../ui/act.js";
import { wrapped } from "./shape.js";

/** @param {string} id */
export const remove = (id) => act({ type: "remove_selection", props: [id] });

/** The copy goes beside it, and is selected. @param {string} id */
export function duplicate(id) {
  const { at, size, turn } = state.view.props[id];
  const [[x, y], step] = [clamped(cellAt(at)), Math.ceil(size[Math.round(turn / 90) % 2])];
  const to = onMap([x + step * 1.5, y]) ? [x + step, y] : clamped([x - step, y]);
  act({ type: "copy_selection", props: [id], anchor: [x, y], to }, ({ props }) =>
    openTool("props", props[0]),
  );
}

/** For a menu. @param {string} id */
export function propActions(id) {
  /** Another of the GM's windows may have deleted it since. @param {string} label @param {(prop: Prop) => void} deed */
  const offer = (label, deed, classes = "") =>
    button(label, () => id in state.view.props && deed(state.view.props[id]), classes);
  return [
    offer("Change…", () => openTool("props", id)),
    offer("Turn", ({ turn }) => act({ type: "edit_prop", prop: id, turn: wrapped(turn + 90) })),
    offer("Duplicate", () => duplicate(id)),
    offer("Delete", () => remove(id), "danger"),
  ];
}
