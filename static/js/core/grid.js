// Where cells lie on the screen. Which of them count for anything is the server's business.
/** @import {Cell, Point, Token} from "./types.js" */
import { state } from "./state.js";

/** To a cell. */
export const FEET = 5;
const ROW = Math.sqrt(3) / 2;

export const isSquare = () => state.view.scene.grid === "square";
const isFlat = () => state.view.scene.grid === "hex_flat";

/** Flat hexes are pointy ones with the axes swapped. @param {Point} pair @returns {Point} */
const pointy = ([a, b]) => (isFlat() ? [b, a] : [a, b]);

/** @param {Cell} cell */
export const key = (cell) => `${cell[0]},${cell[1]}`;

/** @param {Cell[]} cells */
export const unique = (cells) => [...new Map(cells.map((cell) => [key(cell), cell])).values()];

/** @param {Point} a @param {Point} b */
export const same = (a, b) => a[0] === b[0] && a[1] === b[1];

/** @param {Point} a @param {Point} b */
export const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);

/** @param {Point} a @param {Point} b @param {number} share @returns {Point} */
export const between = (a, b, share) => [a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share];

/** @param {Point} from @param {number} angle @param {number} far @returns {Point} */
export const toward = ([x, y], angle, far) => [x + far * Math.cos(angle), y + far * Math.sin(angle)];

/**
 * @template T
 * @param {T[]} items
 * @param {(item: T) => number} measure
 * @returns {T} The first of the least.
 */
export const least = (items, measure) =>
  items.reduce((best, item) => (measure(item) < measure(best) ? item : best));

/** @type {Record<string, Point>} */
export const ARROWS = { ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1] };

/** The nearest of the cells that lie that way. @param {Cell[]} cells @param {Cell} from @param {Point} way */
export function nextToward(cells, from, [dx, dy]) {
  const [x, y] = centre(from);
  /** @param {Cell} cell */
  const along = (cell) => (centre(cell)[0] - x) * dx + (centre(cell)[1] - y) * dy;
  const ahead = cells.filter((cell) => along(cell) > 0.1);
  return ahead.length
    ? least(ahead, (cell) => 3 * distance(centre(cell), [x, y]) - 2 * along(cell))
    : undefined;
}

/** @param {Point} point @param {Point} a @param {Point} b */
export function nearestOn(point, a, b) {
  const dot = (point[0] - a[0]) * (b[0] - a[0]) + (point[1] - a[1]) * (b[1] - a[1]);
  return between(a, b, Math.max(0, Math.min(1, dot / (distance(a, b) ** 2 || 1))));
}

/** @param {Point[]} points */
export const lengthOf = (points) =>
  points.slice(1).reduce((sum, point, index) => sum + distance(points[index], point), 0);

/** The point that lies `far` along a line. @param {Point[]} points @param {number} far */
export function alongLine(points, far) {
  let left = Math.max(0, far);
  for (let index = 1; index < points.length; index++) {
    const length = distance(points[index - 1], points[index]);
    if (left < length) return between(points[index - 1], points[index], left / length);
    left -= length;
  }
  return points[points.length - 1];
}

/** @param {Cell} cell @returns {Point} */
export function centre(cell) {
  if (isSquare()) return [cell[0] + 0.5, cell[1] + 0.5];
  const [column, row] = pointy(cell);
  return pointy([column + 0.5 + (row & 1) / 2, row * ROW + 0.5]);
}

/** @param {Cell} cell @returns {Point[]} */
export function corners(cell) {
  const [x, y] = centre(cell);
  const [count, radius] = isSquare() ? [4, Math.SQRT1_2] : [6, 1 / Math.sqrt(3)];
  return Array.from({ length: count }, (_, index) => {
    const angle = ((index + (isFlat() ? 0 : 0.5)) * 2 * Math.PI) / count;
    return [round(x + radius * Math.cos(angle)), round(y + radius * Math.sin(angle))];
  });
}

/** @param {number} number */
export const round = (number) => Math.round(number * 1e5) / 1e5 + 0;

/** @param {Cell} cell @returns {[Point, Point][]} */
export const edges = (cell) => corners(cell).map((corner, i, list) => [corner, list[(i + 1) % list.length]]);

/** @param {Point} point @returns {Cell} */
export function cellAt(point) {
  if (isSquare()) return [Math.floor(point[0]), Math.floor(point[1])];
  const [along, across] = pointy(point);
  const upper = Math.floor((across - 0.5) / ROW);
  const candidates = [upper, upper + 1].map((row) => pointy([Math.floor(along - (row & 1) / 2), row]));
  return least(candidates, (cell) => distance(centre(cell), point));
}

/** @param {Cell} cell */
export function onMap([x, y]) {
  const { width, height } = state.view.scene;
  return x >= 0 && y >= 0 && x < width && y < height;
}

/** @param {Cell} cell @returns {Cell} */
export function clamped([x, y]) {
  const { width, height } = state.view.scene;
  return [Math.max(0, Math.min(width - 1, x)), Math.max(0, Math.min(height - 1, y))];
}

/** The corners of the box between two points. @param {Point} from @param {Point} to @returns {Point[]} */
export const boxOf = (from, to) => [from, [to[0], from[1]], to, [from[0], to[1]]];

/** The cells of the map that meet a box. @param {Point} from @param {Point} to */
export function cellsIn(from, to) {
  const [left, top] = clamped(cellAt([from[0] - 1, from[1] - 1]));
  const [right, bottom] = clamped(cellAt([to[0] + 1, to[1] + 1]));
  /** @type {Cell[]} */
  const cells = [];
  for (let y = top; y <= bottom; y++) for (let x = left; x <= right; x++) cells.push([x, y]);
  return cells;
}

/** The map's top left and bottom right. @returns {[Point, Point]} */
export function bounds() {
  const { width, height } = state.view.scene;
  if (isSquare())
    return [
      [0, 0],
      [width, height],
    ];
  const [columns, rows] = pointy([width, height]);
  return [pointy([0, -0.08]), pointy([columns + 0.5, (rows - 1) * ROW + 1.08])];
}

/**
 * How a token that shares its cells is drawn: how far off their middle, how large, and on which mount.
 * @type {WeakMap<Token, {shift: Point, radius: number, under?: boolean, mount?: string}>}
 */
export const perches = new WeakMap();

/** The middle of a token as it is drawn, or were it to stand alone at `at`. @param {Token} token @param {Cell} [at] @returns {Point} */
export function middle(token, at) {
  const [from, to, centres] = [centre(token.at), centre(at ?? token.at), token.cells.map(centre)];
  const [dx, dy] = (!at && perches.get(token)?.shift) || [0, 0];
  /** @param {0 | 1} axis */
  const mean = (axis) => centres.reduce((sum, point) => sum + point[axis], 0) / centres.length;
  return [mean(0) + to[0] - from[0] + dx, mean(1) + to[1] - from[1] + dy];
}

/** A token's cells, slid to `at`. @param {Token} token @param {Cell} at */
export function footprint(token, at) {
  const [from, to] = [centre(token.at), centre(at)];
  return token.cells.map(centre).map(([x, y]) => cellAt([x + to[0] - from[0], y + to[1] - from[1]]));
}

/** The edges that only one of the cells has. @param {Cell[]} cells */
export function outline(cells) {
  /** @type {Map<string, [Point, Point]>} */
  const rim = new Map();
  for (const edge of cells.flatMap(edges)) {
    const name = between(...edge, 0.5)
      .map((part) => Math.round(part * 100 + 0.25))
      .join();
    if (!rim.delete(name)) rim.set(name, edge);
  }
  return [...rim.values()];
}

/** The cells that a pointer passes over between two of its places. @param {Point} from @param {Point} to */
export function swept(from, to) {
  const dabs = Math.ceil(distance(from, to) * 4) || 1;
  return Array.from({ length: dabs + 1 }, (_, dab) => cellAt(between(from, to, dab / dabs)));
}
