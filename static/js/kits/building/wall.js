// Drawing walls, and cutting doors and windows into them.
/** @import {Pen, Point, Spot, Tool, Wall} from "../../core/types.js" */

import { options, optionsForm } from "../../core/dom.js";
import { distance, same } from "../../core/grid.js";
import { changed, state } from "../../core/state.js";
import { drawWalls } from "../../draw/map/walls.js";
import { disc, GOLD, INK, stroke } from "../../draw/pen.js";
import { kindFields } from "../../hud/wall_actions.js";
import { cornerAt, wallAt } from "../../tools/picking.js";
import { Click, click, forKeys } from "../../tools/toolbox.js";
import { act } from "../../ui/act.js";
import { allReadable } from "../../ui/numbers.js";
import { dragTool } from "./dragging.js";
import { isDrag, openingFor } from "./openings.js";

/** @type {Point | null} */
let start = null;
/** @type {Point | null} */
let pointer = null;
/** Whether `start` was set by an earlier click than the one now held. */
let chained = false;

/** @param {Point[]} points */
function build(points) {
  if (!allReadable(optionsForm("wall"))) return;
  const { kind, durability } = options("wall");
  act({ type: "add_wall", points, kind, durability: durability ? Number(durability) : null, replace: true });
}

/** @param {Pen} pen @param {Omit<Wall, "open">} wall */
function preview(pen, wall) {
  const ends = [wall.points[0], wall.points[wall.points.length - 1]];
  pen.globalAlpha = 0.7;
  if (wall.kind === "gap") stroke(pen, [wall.points], "#e5534b", 0.24);
  else if (!same(ends[0], ends[1])) drawWalls(pen, [{ ...wall, open: false }]);
  pen.globalAlpha = 1;
  for (const end of ends) disc(pen, end, 0.1, GOLD, INK, 0.03);
}

/** @type {Tool} */
export const wall = {
  hint: () =>
    start
      ? `${Click} the next corner · ${Click} it again${forKeys(", or Esc,")} to finish`
      : `Drag a wall, or ${click} corner to corner${forKeys(" · Alt leaves the grid")}`,
  down(spot) {
    chained = start !== null;
    pointer = cornerAt(spot);
    start ??= pointer;
    return true;
  },
  move(spot) {
    pointer = cornerAt(spot);
    changed();
  },
  up(spot) {
    const end = cornerAt(spot);
    if (!start) return;
    const drawn = distance(start, end) > 0.05;
    if (drawn) build([start, end]);
    // A drag is one wall. Clicks go on from corner to corner, until one is clicked twice.
    start = drawn === chained ? end : null;
  },
  cancel() {
    const drawing = start !== null;
    start = pointer = null;
    return drawing;
  },
  draw: (pen) => pointer && preview(pen, { points: [start ?? pointer, pointer], kind: options("wall").kind }),
};

function portal() {
  const { kind, locked } = options("door");
  return { ...kindFields(kind), locked: Boolean(locked) && kind !== "window" };
}

/** The door or window that a click would change. @param {Spot} from @param {Spot} to */
function portalAt(from, to) {
  const id = isDrag(from, to) ? undefined : wallAt(from, 0.25)?.id;
  return id && !state.view.walls[id].kind.endsWith("wall") ? id : null;
}

/** @param {Spot} from @param {Spot} to */
async function cutIn(from, to) {
  const [id, fields] = [portalAt(from, to), portal()];
  if (id && fields.kind === "gap") return act({ type: "remove_wall", wall: id });
  const { result } = await act(
    id
      ? { type: "edit_wall", wall: id, ...fields }
      : { type: "add_opening", points: openingFor(from, to), ...fields },
  );
  // Its actions appear, which shows the GM that a door has some.
  const made = id ?? result?.id;
  if (state.tool === "door") state.selectedWall = state.view.walls[made] ? made : null;
  changed();
}

export const door = dragTool({
  hint: () => `${Click} a wall or across a passage, or drag for a wider one · ${Click} a door to change it`,
  begin: (spot) => spot,
  finish: cutIn,
  draw(pen, pointer, from) {
    if (!pointer || (pointer.touch && !from)) return;
    const id = portalAt(from ?? pointer, pointer);
    const points = id ? state.view.walls[id].points : openingFor(from ?? pointer, pointer);
    preview(pen, { points, ...portal() });
  },
});
