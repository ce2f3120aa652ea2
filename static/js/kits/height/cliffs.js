// Cliffs and slopes. Each edge is drawn from the cells round it alone, so squares of the map join up.
/** @import {Box} from "../../core/boxes.js" */
/** @import {Cell, Painted, Pen, Point} from "../../core/types.js" */
import { grown } from "../../core/boxes.js";
import { between, cellAt, cellsIn, centre, distance, edges, FEET, key, onMap } from "../../core/grid.js";
import { isGM, state } from "../../core/state.js";
import { CLIFF_OVERHANG, explored, terrain } from "../../draw/map/dirty.js";
import { cached, fillPath, pathOf, ringsPath, stroke } from "../../draw/pen.js";

const FACES = ["#8d8273", "#7a7062", "#9a8f7f", "#6f665a"];
const WAYS_UP = ["stairs", "ladder"];
// In cells, by which an outline strays.
const ROUGHNESS = 0.06;

/** @typedef {[Point, Point]} Edge Clockwise round the higher cell. */
/** @typedef {{line: Point[], out: Point[], drop: number}} Rim With the way down from each point. */

const groundsOf = cached(
  (/** @type {Painted[]} */ chunk) =>
    new Map(chunk.flatMap((each) => each.cells.map((cell) => /** @type {const} */ ([key(cell), each])))),
);

/** From -1 to 1, and the same on every screen. @param {Point} point */
function noise([x, y], salt = 0) {
  const mixed = Math.imul(Math.round(x * 64) * 374761 + Math.round(y * 64) * 668265 + salt, 1274126177);
  return (Math.imul(mixed ^ (mixed >>> 15), 2246822519) >>> 8) / 2 ** 23 - 1;
}

/** @param {Point} point @param {Point} way @param {number} far @returns {Point} */
const moved = ([x, y], [dx, dy], far) => [x + dx * far, y + dy * far];

/** @param {Point} point */
const roughened = (point) => moved(point, [noise(point), noise(point, 7919)], ROUGHNESS);

/** To the left of the way from one point to another. @param {Point} a @param {Point} b @returns {Point} */
const leftOf = (a, b) => [(b[1] - a[1]) / distance(a, b), (a[0] - b[0]) / distance(a, b)];

/** @param {Cell} cell @param {Edge} edge */
const across = (cell, edge) => cellAt(between(centre(cell), between(...edge, 0.5), 2));

/**
 * The edge that carries a contour on past one end of another.
 * @param {Cell} cell @param {Edge} edge @param {0 | 1} end @param {(cell: Cell) => boolean} isHigh
 */
function onward(cell, edge, end, isHigh) {
  let [here, next] = [cell, edge];
  // Round the corner, through the high cells that meet at it. The low one stops this at last.
  for (;;) {
    next = /** @type {Edge} */ (edges(here).find((each) => distance(each[1 - end], edge[end]) < 0.01));
    const beyond = across(here, next);
    if (!isHigh(beyond)) return next;
    if (!onMap(beyond)) return /** @type {Edge} */ ([edge[end], between(edge[1 - end], edge[end], 2)]);
    here = beyond;
  }
}

/** With its corners rounded off. @param {Cell} cell @param {Edge} edge @param {(cell: Cell) => boolean} isHigh */
function curveOf(cell, edge, isHigh) {
  const middle = roughened(between(...edge, 0.5));
  const [before, after] = /** @type {const} */ ([0, 1]).map((end) => {
    const other = roughened(between(...onward(cell, edge, end, isHigh), 0.5));
    const corner = roughened(edge[end]);
    /** @param {number} share */
    const at = (share) => between(between(middle, corner, share), between(corner, other, share), share);
    return [at(0.25), at(0.5), at(0.75)];
  });
  // The first and the last lie on its neighbours, and only give the direction at its ends.
  const points = [...before.toReversed(), middle, ...after];
  const line = points.slice(1, -1);
  return { line, out: line.map((_, index) => leftOf(points[index], points[index + 2])) };
}

/** @param {Rim} rim @param {(point: Point) => number} width */
const footOf = ({ line, out }, width) => line.map((point, index) => moved(point, out[index], width(point)));

/** The strip between a line and another beside it. @param {Point[]} line @param {Point[]} other */
const strip = (line, other) => [...line, ...other.toReversed()];

/** Marks that point downhill, as on a survey map. @param {Pen} pen @param {Rim[]} slopes */
function drawSlopes(pen, slopes) {
  const bands = slopes.map((rim) =>
    strip(
      rim.line,
      footOf(rim, () => 0.24),
    ),
  );
  fillPath(pen, pathOf(bands, true), "#3b2f1424");
  stroke(
    pen,
    slopes.map(({ line }) => line),
    "#6b5c3c",
    0.03,
  );
  const ticks = slopes.flatMap(({ line, out }) =>
    [1, 3].map((at) => [line[at], moved(line[at], out[at], 0.17)]),
  );
  stroke(pen, ticks, "#6b5c3c", 0.025);
}

/** A taller one has a wider face and a longer shadow. @param {Pen} pen @param {Rim[]} cliffs */
function drawCliffs(pen, cliffs) {
  const faces = cliffs.map((rim) => {
    const width = 0.2 + Math.min(rim.drop, 40) / 260;
    return { top: rim.line, foot: footOf(rim, (point) => width * (1 + 0.2 * noise(point, 31))), width };
  });
  for (const far of [1.2, 0.7]) {
    const shadows = faces.map(({ top, foot, width }) =>
      strip(
        top,
        foot.map((point) => moved(point, [0.45, 1], width * far)),
      ),
    );
    fillPath(pen, pathOf(shadows, true), "#1d160a33");
  }
  const facets = faces.flatMap(({ top, foot }) =>
    top.slice(1).map((point, index) => [top[index], point, foot[index + 1], foot[index]]),
  );
  fillPath(
    pen,
    pathOf(
      faces.map(({ top, foot }) => strip(top, foot)),
      true,
    ),
    FACES[0],
  );
  for (const [shade, colour] of FACES.entries()) {
    const own = facets.filter(([point]) => Math.floor((noise(point, 5) + 1) * 2) === shade);
    fillPath(pen, pathOf(own, true), colour);
  }
  const cracks = facets.filter(([point]) => noise(point, 11) > 0).map(([top, , , foot]) => [top, foot]);
  stroke(pen, cracks, "#3f382f", 0.025);
  stroke(
    pen,
    faces.map(({ foot }) => foot),
    "#3f382f",
    0.035,
  );
  stroke(
    pen,
    faces.map(({ top }) => top),
    "#f3eccf",
    0.05,
  );
}

/** @param {Pen} pen @param {Edge[]} eaves */
function drawEaves(pen, eaves) {
  const shadows = eaves.map(([a, b]) =>
    strip(
      [a, b],
      [a, b].map((end) => moved(end, leftOf(a, b), 0.16)),
    ),
  );
  fillPath(pen, pathOf(shadows, true), "#1d2a3a33");
  stroke(pen, eaves, "#3f382f", 0.05);
}

const regionOf = cached(ringsPath);

/** @param {Pen} pen @param {Cell} cell */
function isExplored(pen, cell) {
  if (isGM() || state.view.scene.fog === "off") return true;
  const at = centre(cell);
  const { x, y } = pen.getTransform().transformPoint(new DOMPoint(...at));
  return explored.near([at, at]).some((rings) => pen.isPointInPath(regionOf(rings), x, y, "evenodd"));
}

/** Whether what is drawn of a chunk changes as the ground round it is explored. */
export const isSunken = cached((/** @type {Painted[]} */ chunk) =>
  chunk.some(({ height_ft = 0 }) => height_ft < 0),
);

/** A cell, less the corners that its outline rounds off. @param {Cell} cell @param {(cell: Cell) => boolean} differs */
function tinted(cell, differs) {
  const sides = edges(cell);
  const open = sides.map((edge) => differs(across(cell, edge)));
  return sides.flatMap(([start, end], index) => [
    open[index] && open.at(index - 1) ? between(start, end, 0.3) : start,
    open[index] && open[(index + 1) % open.length] ? between(start, end, 0.7) : end,
  ]);
}

/** Higher is lighter. @param {number} feet */
function tintOf(feet) {
  const strength = Math.abs(feet) / (Math.abs(feet) + 40);
  const most = state.view.scene.backdrop ? 0.25 : 0.85;
  return feet > 0 ? `rgb(255 252 232 / ${most * strength})` : `rgb(40 30 14 / ${most * strength})`;
}

/** @param {Pen} pen @param {Box} box */
export function drawRelief(pen, box) {
  const near = grown(box, CLIFF_OVERHANG);
  const chunks = terrain.near(near);
  if (!chunks.flat().some(({ height_ft }) => height_ft)) return;
  const grounds = new Map(chunks.flatMap((chunk) => [...groundsOf(chunk)]));
  /** @param {Cell} cell */
  const heightOf = (cell) => grounds.get(key(cell))?.height_ft ?? 0;
  /** @param {Cell} cell */
  const leadsUp = (cell) => grounds.get(key(cell))?.features.some((each) => WAYS_UP.includes(each));
  /** @type {Map<number, Point[][]>} */
  const levels = new Map();
  /** @type {Rim[][]} */
  const [cliffs, slopes] = [[], []];
  const { base, level_ft: level = 0 } = state.view.scene;
  /** Of a floor, over open air. @type {Edge[]} */
  const eaves = [];
  for (const cell of cellsIn(...grown(box, 0.5))) {
    const feet = heightOf(cell);
    if (feet !== level && (level === 0 || grounds.has(key(cell))))
      (levels.get(feet) ?? levels.set(feet, []).get(feet))?.push(
        tinted(cell, (each) => onMap(each) && heightOf(each) !== feet),
      );
    for (const edge of edges(cell)) {
      const below = across(cell, edge);
      const drop = feet - heightOf(below);
      if (drop <= 0 || !onMap(below)) continue;
      // Ground that has not been seen has no height. Any other false cliff would be under the veil.
      if (!grounds.has(key(cell)) && !isExplored(pen, cell)) continue;
      if (base === "air" && !grounds.has(key(below))) {
        // A round floor ends short of its cells' edges.
        if (!grounds.get(key(cell))?.part) eaves.push(edge);
        continue;
      }
      const rim = { ...curveOf(cell, edge, (each) => !onMap(each) || heightOf(each) >= feet), drop };
      (drop > FEET && !leadsUp(cell) && !leadsUp(below) ? cliffs : slopes).push(rim);
    }
  }
  for (const [feet, cells] of levels) fillPath(pen, pathOf(cells, true), tintOf(feet - level));
  drawEaves(pen, eaves);
  drawSlopes(pen, slopes);
  drawCliffs(pen, cliffs);
}
