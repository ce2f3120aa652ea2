// The scene's picture, from the tiles that suit the zoom, or the best to hand until they come.
/** @import {Backdrop, Pen, Point} from "../../core/types.js" */
/** @import {Tile} from "./tiles.js" */
import { bounds } from "../../core/grid.js";
import { state } from "../../core/state.js";
import { imageOf, TILE, want } from "./tiles.js";

// A tile may be stretched this much before a finer level is worth its four times the bytes.
const STRETCH = 1.1;

/** @param {Backdrop} backdrop */
const topLevel = ({ pixels }) => Math.max(0, Math.ceil(Math.log2(Math.max(...pixels) / TILE)));

/** Those that meet a box. @param {Backdrop} backdrop @param {number} level @param {Point} from @param {Point} to */
function tilesIn({ picture, pixels, at, size }, level, from, to) {
  const [columns, rows] = [0, 1].map((axis) => {
    const side = (TILE * 2 ** level * size[axis]) / pixels[axis];
    const count = Math.ceil(pixels[axis] / (TILE * 2 ** level));
    return Array.from({ length: count }, (_, index) => ({
      index,
      low: at[axis] + index * side,
      high: at[axis] + Math.min(size[axis], (index + 1) * side),
    })).filter(({ low, high }) => high > from[axis] + 1e-6 && low < to[axis] - 1e-6);
  });
  return rows.flatMap((row) =>
    columns.map(
      /** @returns {Tile} */
      (column) => ({
        path: `${picture}/${level}/${column.index}/${row.index}`,
        low: [column.low, row.low],
        high: [column.high, row.high],
      }),
    ),
  );
}

/** On whole pixels of the canvas, so that no seam shows. @param {DOMMatrix} matrix @param {Point} low @param {Point} high */
function snapped({ a, d, e, f }, low, high) {
  const [left, right] = [low[0], high[0]].map((x) => Math.round(x * a + e));
  const [top, bottom] = [low[1], high[1]].map((y) => Math.round(y * d + f));
  return /** @type {const} */ ([left, top, right - left, bottom - top]);
}

/** @param {Backdrop} backdrop @param {number} density The screen's pixels to a cell. */
function levelFor(backdrop, density) {
  const own = Math.min(...backdrop.pixels.map((pixels, axis) => pixels / backdrop.size[axis]));
  return Math.max(0, Math.min(topLevel(backdrop), Math.floor(Math.log2((own * STRETCH) / density))));
}

/** The coarsest tile, and then from the middle outward. @param {[Point, Point]} box @param {number} density */
export function fetchBackdrop([from, to], density) {
  const { backdrop } = state.view.scene;
  if (!backdrop) return want([]);
  const tiles = tilesIn(backdrop, levelFor(backdrop, density), from, to);
  const middle = [0, 1].map((axis) => from[axis] + to[axis]);
  /** @param {Tile} tile */
  const away = ({ low, high }) => Math.hypot(low[0] + high[0] - middle[0], low[1] + high[1] - middle[1]);
  want([...tilesIn(backdrop, topLevel(backdrop), from, to), ...tiles.sort((a, b) => away(a) - away(b))]);
}

/** @param {Pen} pen @param {Point} from @param {Point} to */
export function drawBackdrop(pen, from, to) {
  const { backdrop } = state.view.scene;
  if (!backdrop) return;
  const matrix = pen.getTransform();
  const [top, level] = [topLevel(backdrop), levelFor(backdrop, state.camera.scale * devicePixelRatio)];
  const tiles = tilesIn(backdrop, level, from, to);
  const standIns = [];
  if (!tiles.every(imageOf))
    for (let other = top; other >= Math.max(0, level - 1); other--)
      if (other !== level) standIns.push(...tilesIn(backdrop, other, from, to));
  pen.save();
  pen.resetTransform();
  pen.beginPath();
  pen.rect(...snapped(matrix, ...bounds()));
  pen.clip();
  // No tile is shrunk to less than half, so the costlier filters would add nothing.
  pen.imageSmoothingQuality = "low";
  for (const tile of [...standIns, ...tiles]) {
    const image = imageOf(tile);
    if (image) pen.drawImage(image, ...snapped(matrix, tile.low, tile.high));
  }
  pen.restore();
}
