// Strokes and fills, in cell units.
/** @import {Cell, Pen, Point, Rings} from "../core/types.js" */

import { el } from "../core/dom.js";
import { corners, outline } from "../core/grid.js";

export const GOLD = "#f5b942";
export const INK = "#2a2620";
export const TAU = 2 * Math.PI;

/** On a canvas of its own, in pixels. @param {number} width @param {number} height */
export const newPen = (width, height = width) =>
  /** @type {Pen} */ (el("canvas", { width, height }).getContext("2d"));

/** Set a pen to cell units. @param {Pen} pen @param {number} density Pixels to a cell. @param {Point} corner The pixel at its top left. */
export function setUp(pen, density, [left, top]) {
  pen.setTransform(density, 0, 0, density, -left, -top);
  Object.assign(pen, {
    lineCap: "round",
    lineJoin: "round",
    textAlign: "center",
    textBaseline: "middle",
    imageSmoothingQuality: "high",
  });
}

/** @param {Point[][]} lines */
export function pathOf(lines, closed = false) {
  const path = new Path2D();
  for (const points of lines) {
    path.moveTo(points[0][0], points[0][1]);
    for (let index = 1; index < points.length; index++) path.lineTo(points[index][0], points[index][1]);
    // Not closePath, which in Chromium costs more the longer the path already is.
    if (closed) path.lineTo(points[0][0], points[0][1]);
  }
  return path;
}

/** To be filled or clipped "evenodd". @param {Rings} rings */
export const ringsPath = (rings) => pathOf(rings, true);

/** From (x, y) to (toX, toY). @param {number} x @param {number} y @param {number} toX @param {number} toY @returns {Point[]} */
export const line = (x, y, toX, toY) => [
  [x, y],
  [toX, toY],
];

/** @param {Pen} pen @param {Point[][] | Path2D} lines @param {string | CanvasPattern} colour @param {number} width @param {number[]} dash */
export function stroke(pen, lines, colour, width, dash = []) {
  pen.strokeStyle = colour;
  pen.lineWidth = width;
  pen.setLineDash(dash);
  pen.stroke(lines instanceof Path2D ? lines : pathOf(lines));
  pen.setLineDash([]);
}

/** @param {Pen} pen @param {Path2D} path @param {string | CanvasPattern} colour @param {CanvasFillRule} rule */
export function fillPath(pen, path, colour, rule = "nonzero") {
  pen.fillStyle = colour;
  pen.fill(path, rule);
}

/** @param {Pen} pen @param {Point[]} points @param {string} fill @param {string} [edge] */
export function polygon(pen, points, fill, edge, width = 0.04) {
  const path = pathOf([points], true);
  fillPath(pen, path, fill);
  if (edge) stroke(pen, path, edge, width);
}

/** @param {Pen} pen @param {Point} at @param {number} radius @param {string | null} fill @param {string} [edge] @param {number[]} dash */
export function disc(pen, at, radius, fill, edge, width = 0.04, dash = []) {
  const path = new Path2D();
  path.arc(...at, radius, 0, TAU);
  if (fill) fillPath(pen, path, fill);
  if (edge) stroke(pen, path, edge, width, dash);
}

/**
 * The parts of a view never change once made, so what is worked out from one is kept with it.
 * @template {object} K
 * @template V
 * @param {(source: K) => V} make
 * @returns {(source: K) => V}
 */
export function cached(make) {
  const kept = new WeakMap();
  return (source) => {
    if (!kept.has(source)) kept.set(source, make(source));
    return kept.get(source);
  };
}

export const regionOf = cached((/** @type {Cell[]} */ cells) => pathOf(cells.map(corners), true));
const rimOf = cached((/** @type {Cell[]} */ cells) => pathOf(outline(cells)));

/** @param {Pen} pen @param {Cell[]} cells @param {string} colour */
export const fillCells = (pen, cells, colour) => fillPath(pen, regionOf(cells), colour);

/** @param {Pen} pen @param {Cell[]} cells @param {string} colour @param {number} width @param {number[]} dash */
export const strokeOutline = (pen, cells, colour, width, dash = []) =>
  stroke(pen, rimOf(cells), colour, width, dash);

/** Draw with a drop shadow `depth` cells deep. @param {Pen} pen @param {number} depth @param {() => void} draw */
export function shadowed(pen, depth, draw) {
  // Shadows are measured in device pixels, whatever the transform.
  const { a, b } = pen.getTransform();
  const pixels = depth * Math.hypot(a, b);
  pen.save();
  Object.assign(pen, {
    shadowColor: "#1d160a80",
    shadowBlur: pixels * 2,
    shadowOffsetX: pixels * 0.4,
    shadowOffsetY: pixels,
  });
  draw();
  pen.restore();
}
