// Doors, drawn again over the rings and outlines that would hide a way out.
/** @import {Cell, Pen, View} from "../core/types.js" */
import { alongLine, cellAt, key, lengthOf, toward } from "../core/grid.js";
import { state } from "../core/state.js";
import { drawWalls } from "./map/walls.js";
import { cached, TAU } from "./pen.js";

const doorsIn = cached((/** @type {View["walls"]} */ walls) => {
  const doors = Object.values(walls)
    .filter(({ kind }) => kind.endsWith("door"))
    .map((door) => {
      const points = [0.25, 0.75].map((share) => alongLine(door.points, lengthOf(door.points) * share));
      const near = points.flatMap((at) => [0, 1, 2, 3].map((turn) => toward(at, (turn * TAU) / 4, 0.2)));
      return { door, beside: near.map((point) => key(cellAt(point))) };
    });
  return cached((/** @type {Cell[]} */ cells) => {
    const among = new Set(doors.length ? cells.map(key) : []);
    return doors.filter(({ beside }) => beside.some((cell) => among.has(cell))).map(({ door }) => door);
  });
});

/** @param {Pen} pen @param {Cell[]} cells */
export function drawDoorsBeside(pen, cells) {
  const doors = doorsIn(state.view.walls)(cells);
  if (doors.length) drawWalls(pen, doors);
}
