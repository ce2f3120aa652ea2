// Drawing walls, and cutting doors and windows into them.
/** @import {Pen, Point, Spot, Tool} from "../types.js" */
import { act } from "../act.js";
import { options } from "../dom.js";
import { disc, GOLD } from "../draw/pen.js";
import { drawWalls } from "../draw/walls.js";
import { between, clamped, corners, distance, edges, least, nearestOn, round, same } from "../grid.js";
import { changed } from "../state.js";
import { wallAt } from "./picking.js";

/** @type {Point | null} */
let start = null;
/** @type {Point | null} */
let pointer = null;
/** Whether `start` was set by an earlier click than the one now held. */
let chained = false;
/** @type {[Point, Point] | null} */
let opening = null;

/** @param {Spot} spot @returns {Point} */
function snapped({ point, cell, free }) {
  if (free) return [round(point[0]), round(point[1])];
  return least(corners(clamped(cell)), (corner) => distance(corner, point));
}

/** @param {string} tool @param {Point[]} points */
function build(tool, points) {
  const { kind, durability } = options(tool);
  act({ type: "add_wall", points, kind, durability: durability ? Number(durability) : null, replace: true });
}

/** @param {Pen} pen @param {string} tool @param {Point[]} points */
function preview(pen, tool, points) {
  pen.globalAlpha = 0.7;
  if (points.length > 1 && !same(points[0], points[1]))
    drawWalls(pen, [{ points, kind: options(tool).kind, open: false }]);
  pen.globalAlpha = 1;
  for (const point of points) disc(pen, point, 0.1, GOLD, "#2a2620", 0.03);
}

function cancel() {
  const drawing = start !== null;
  start = pointer = opening = null;
  return drawing;
}

/** @type {Tool} */
export const wall = {
  hint: () =>
    start
      ? "Click the next corner · Click it again, or Esc, to finish"
      : "Drag a wall, or click corner to corner · Alt leaves the grid",
  down(spot) {
    chained = start !== null;
    pointer = snapped(spot);
    start ??= pointer;
    return true;
  },
  move(spot) {
    pointer = snapped(spot);
    changed();
  },
  up(spot) {
    const end = snapped(spot);
    if (!start) return;
    const drawn = distance(start, end) > 0.05;
    if (drawn) build("wall", [start, end]);
    // A drag is one wall. Clicks go on from corner to corner, until one is clicked twice.
    start = drawn === chained ? end : null;
  },
  cancel,
  draw: (pen) => pointer && preview(pen, "wall", start ? [start, pointer] : [pointer]),
};

/** One cell's width of the wall under the pointer, or else the nearest cell edge. @param {Spot} spot */
function openingAt(spot) {
  const edge = least(edges(clamped(spot.cell)), ([a, b]) => distance(between(a, b, 0.5), spot.point));
  const hit = wallAt(spot, 0.65);
  if (!hit || edge.every((end) => distance(end, nearestOn(end, hit.a, hit.b)) < 0.01)) return edge;
  const length = distance(hit.a, hit.b);
  const along = distance(hit.a, nearestOn(spot.point, hit.a, hit.b));
  const from = Math.max(0, Math.min(length - 1, Math.floor(along)));
  return /** @type {[Point, Point]} */ (
    [from, Math.min(length, from + 1)].map((at) => between(hit.a, hit.b, at / length))
  );
}

/** Where the door tool was pressed. @type {Spot | null} */
let pressedAt = null;

/** @param {Spot} spot @returns {[Point, Point]} */
function stretch(spot) {
  const dragged =
    pressedAt && distance(pressedAt.point, spot.point) > 0.6 && !same(snapped(pressedAt), snapped(spot));
  return pressedAt && dragged ? [snapped(pressedAt), snapped(spot)] : openingAt(pressedAt ?? spot);
}

/** @type {Tool} */
export const door = {
  hint: () => "Click a wall to cut it in, or drag for a wider one",
  down(spot) {
    pressedAt = spot;
    return true;
  },
  move(spot) {
    opening = stretch(spot);
    changed();
  },
  up(spot) {
    if (pressedAt) build("door", stretch(spot));
    pressedAt = opening = null;
  },
  cancel() {
    pressedAt = null;
    return cancel();
  },
  draw: (pen) => opening && preview(pen, "door", opening),
};
