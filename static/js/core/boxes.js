// Upright boxes, in cell units.
/** @import {Cell, Point} from "./types.js" */
import { between, cellsIn, centre, clamped, distance } from "./grid.js";

/** @typedef {[Point, Point]} Box Its top left and bottom right. */

const ON_EDGE = 0.01;

/** @param {Point[]} points At least one. @returns {Box} */
export function around(points) {
  let [[left, top], [right, bottom]] = [points[0], points[0]];
  for (const [x, y] of points) {
    [left, right] = [Math.min(left, x), Math.max(right, x)];
    [top, bottom] = [Math.min(top, y), Math.max(bottom, y)];
  }
  return [
    [left, top],
    [right, bottom],
  ];
}

/** @param {Box} box @param {number} across @param {number} down @returns {Box} */
export const grown = ([low, high], across, down = across) => [
  [low[0] - across, low[1] - down],
  [high[0] + across, high[1] + down],
];

/** @param {Box} a @param {Box} b */
export const meet = (a, b) =>
  a[0][0] <= b[1][0] && b[0][0] <= a[1][0] && a[0][1] <= b[1][1] && b[0][1] <= a[1][1];

/** @param {Box} box @param {Point} point */
export const holds = (box, point) => meet(box, grown([point, point], ON_EDGE));

/**
 * The stretches of a line that are inside or along an edge, to show what the server will cut.
 * @param {Box} box
 * @param {Point[]} points
 * @returns {Point[][]}
 */
export function within([low, high], points) {
  return points.slice(1).flatMap((b, index) => {
    const a = points[index];
    let [first, last] = [0, 1];
    for (const axis of [0, 1]) {
      const [start, end] = [a[axis], b[axis]];
      if (Math.min(start, end) >= low[axis] - ON_EDGE && Math.max(start, end) <= high[axis] + ON_EDGE)
        continue;
      if (start === end) return [];
      const shares = [low, high].map((edge) => (edge[axis] - start) / (end - start));
      [first, last] = [Math.max(first, Math.min(...shares)), Math.min(last, Math.max(...shares))];
    }
    return (last - first) * distance(a, b) > ON_EDGE ? [[between(a, b, first), between(a, b, last)]] : [];
  });
}

/** The runs of a line that may touch a box, uncut. @param {Box} box @param {Point[]} points */
export function stretchesNear([[left, top], [right, bottom]], points) {
  /** @type {Point[][]} */
  const runs = [];
  for (let index = 1; index < points.length; index++) {
    const [a, b] = [points[index - 1], points[index]];
    if (Math.max(a[0], b[0]) < left || Math.min(a[0], b[0]) > right) continue;
    if (Math.max(a[1], b[1]) < top || Math.min(a[1], b[1]) > bottom) continue;
    const run = runs.at(-1);
    if (run?.at(-1) === a) run.push(b);
    else runs.push([a, b]);
  }
  return runs;
}

/** The cells from one corner cell to another. @param {Cell} a @param {Cell} b */
export function cellsBetween(a, b) {
  const box = around([clamped(a), clamped(b)]);
  return cellsIn(centre(box[0]), centre(box[1])).filter((cell) => holds(box, cell));
}
