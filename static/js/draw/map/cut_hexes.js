// A straight wall runs through hexes, which a player learns whole or not at all. So the floor of such a hex is
// drawn just where it has been seen: up to the wall, and not past it.
/** @import {Box} from "../../core/boxes.js" */
/** @import {Cell, Pen, Point, Rings, Wall} from "../../core/types.js" */
/** @import {Plot} from "./plot.js" */
import { around, grown, holds } from "../../core/boxes.js";
import { boxOf, cellAt, centre, corners, key } from "../../core/grid.js";
import { state } from "../../core/state.js";
import { cached, ringsPath } from "../pen.js";
import { FLOORS } from "./built.js";
import { isInside, isUnderFog } from "./known.js";
import { pointsAlong } from "./rock.js";

export const mayBeCut = () => isUnderFog() && state.view.scene.grid !== "square";

/** The hexes that a wall runs through, and not just along. @type {(wall: Wall) => Cell[]} */
const cutBy = cached(({ kind, points }) =>
  (kind === "low_wall" ? [] : pointsAlong([points], 0.25)).flatMap((point) => {
    const cell = cellAt(point);
    const near = boxOf(...grown([point, point], 0.03)).map(cellAt);
    return near.every(([x, y]) => x === cell[0] && y === cell[1]) ? [cell] : [];
  }),
);

/** Those that may show in a box. @param {Wall[]} walls @param {Box} box */
export function hexesCut(walls, box) {
  const near = grown(box, 0.6);
  const cut = walls.flatMap(cutBy).filter((cell) => holds(near, centre(cell)));
  return [...new Map(cut.map((cell) => [key(cell), cell])).values()];
}

/** Round the corners that are in only one of two regions. @param {Rings} before @param {Rings} after @returns {Box | null} */
export function whereUnlike(before, after) {
  const [old, now] = [before, after].map((rings) => new Map(rings.flat().map((at) => [`${at}`, at])));
  const moved = [...old, ...now].filter(([name]) => old.has(name) !== now.has(name));
  return moved.length ? grown(around(moved.map(([, at]) => at)), 0.6) : null;
}

/** An unknown hex's sliver of a room gets the room's floor. @param {Plot} plot @param {Cell[]} cut @param {Rings[]} seen */
export function floorSlivers(plot, cut, seen) {
  /** @param {number} index */
  const isSeen = (index) => seen.some((rings) => isInside(rings, plot.centre(index)));
  const known = [...plot.own];
  for (const cell of cut) {
    const index = plot.indexOf(cell);
    if (index < 0 || known[index] || isSeen(index)) continue;
    for (let side = 0; side < plot.sides && !plot.own[index]; side++) {
      const other = plot.beside(index, side);
      const floor = known[other]?.features.find((name) => name in FLOORS);
      if (!floor || !isInside(plot.rings(other), plot.centre(other)) || !isSeen(other)) continue;
      const [x, y] = centre(cell);
      const whole = corners(cell).map(([a, b]) => /** @type {Point} */ ([a - x, b - y]));
      plot.own[index] = { features: [floor], part: [whole] };
    }
  }
}

/** Keep the pen off the unseen parts of these. @param {Pen} pen @param {Box} box @param {Cell[]} cut @param {Rings[]} seen */
export function clipToSeen(pen, box, cut, seen) {
  // The hexes wind against the box, and both count twice, so that what is seen shows whichever way it winds.
  const rest = [boxOf(...grown(box, 4)).reverse(), ...cut.map(corners)];
  pen.clip(ringsPath([...rest, ...rest, ...seen.flat()]));
}
