// The eraser. A stroke is one command, so one undo takes it back.
/** @import {Cell, Pen, Spot} from "../../core/types.js" */
import { between, distance, swept } from "../../core/grid.js";
import { state } from "../../core/state.js";
import { fillCells, fillPath, GOLD, pathOf, stroke } from "../../draw/pen.js";
import { wallAt } from "../../tools/picking.js";
import { Click, sendStroke } from "../../tools/toolbox.js";
import { act } from "../../ui/act.js";
import { cornersOf } from "../props/shape.js";
import { dragTool, gather, noCells, outlineCell } from "./dragging.js";
import { markAt, pinAt, propAt, trapAt } from "./finding.js";

const ERASED = "#e5534b77";
// Cells between the points of a stroke that are tried for a prop.
const STEP = 0.2;

/** Props are the top layer, so a stroke that meets any leaves the ground. @param {Pen} pen @param {Cell[]} cells @param {string[]} ids */
function showErased(pen, cells, ids) {
  const outlines = ids.flatMap((id) => (id in state.view.props ? [cornersOf(state.view.props[id])] : []));
  if (ids.length) fillPath(pen, pathOf(outlines, true), ERASED);
  else fillCells(pen, cells, ERASED);
}

/** @param {Spot} from @param {Spot} to */
function propsAlong(from, to) {
  const steps = Math.ceil(distance(from.point, to.point) / STEP) || 1;
  const points = Array.from({ length: steps }, (_, step) =>
    between(from.point, to.point, (step + 1) / steps),
  );
  return points.flatMap((point) => propAt({ point, touch: to.touch })?.id ?? []);
}

export const erase = dragTool({
  hint: () =>
    `${Click} a wall, prop, drawing, note, light or trap to erase it · Drag to take off props, or terrain’s top layer`,
  begin(spot) {
    const wall = wallAt(spot)?.id;
    const thing = pinAt(spot) ?? markAt(spot) ?? (wall ? undefined : trapAt(spot));
    if (thing) act({ type: "remove_selection", [thing.kind]: [thing.id] });
    else if (wall) act({ type: "remove_wall", wall });
    return { ...noCells(spot), props: /** @type {Set<string>} */ (new Set()), rubs: !thing && !wall };
  },
  extend({ cells, props, rubs }, from, to) {
    if (!rubs) return;
    gather(cells, swept(from.point, to.point));
    for (const id of propsAlong(from, to)) props.add(id);
  },
  finish(drag) {
    const [cells, props] = [[...drag.cells.values()], [...drag.props]];
    /** @param {Pen} pen */
    const show = (pen) => showErased(pen, cells, props);
    if (props.length) sendStroke({ type: "remove_selection", props }, show);
    else if (cells.length) sendStroke({ type: "paint", cells, features: [], layer: true }, show);
  },
  draw(pen, pointer, drag) {
    const wall = pointer && !drag?.rubs && wallAt(pointer)?.id;
    if (wall) return stroke(pen, [state.view.walls[wall].points], GOLD, 0.12);
    if (drag) showErased(pen, [...drag.cells.values()], [...drag.props]);
    const prop = pointer && !pointer.touch && propAt(pointer)?.id;
    if (prop) stroke(pen, pathOf([cornersOf(state.view.props[prop])], true), GOLD, 0.06);
    else outlineCell(pen, pointer);
  },
});
