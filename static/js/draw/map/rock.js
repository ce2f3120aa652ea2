// The solid rock round a dungeon: hatched along the walls, and dark beyond. In a cave, the walls are boulders.
/** @import {Pen, Point} from "../../core/types.js" */
/** @import {Plot} from "./plot.js" */
/** @import {Theme} from "./themes.js" */
import { grown } from "../../core/boxes.js";
import { between } from "../../core/grid.js";
import { chanceAt } from "../noise.js";
import { fillPath, line, pathOf, stroke, TAU } from "../pen.js";
import { facet, lump } from "./marks.js";
import { FINE, patternOf } from "./textures.js";
import { THEMES } from "./themes.js";

// The hatching repeats after this many cells, and has so many bundles of lines across them.
const [SIDE, BUNDLES] = [4, 9];
// In cells, between the boulders of a wall.
const BOULDERS = 0.3;

/** @param {Pen} pen @param {Theme} theme */
function hatch(pen, { rock, ink, line: dark }) {
  const strokes = pathOf(
    [-0.165, -0.055, 0.055, 0.165].map((y) => line(-0.26 + Math.abs(y) / 3, y, 0.26, y)),
  );
  const under = pathOf([line(-0.1, 0, 0.1, 0)]);
  // One ring more than fits, so that the edges match.
  for (let column = -1; column <= BUNDLES; column++)
    for (let row = -1; row <= BUNDLES; row++) {
      const chance = chanceAt([(column + BUNDLES) % BUNDLES, (row + BUNDLES) % BUNDLES]);
      pen.save();
      pen.translate(((column + chance(0, 0.3)) * SIDE) / BUNDLES, ((row + chance(0, 0.3)) * SIDE) / BUNDLES);
      pen.rotate(((column + row) * TAU) / 4 + chance(-0.7, 0.7));
      // Each bundle cuts off those under it, as a pen's would stop at them.
      pen.globalCompositeOperation = "destination-out";
      stroke(pen, under, "#000", 0.42);
      pen.globalCompositeOperation = "source-over";
      stroke(pen, strokes, ink ? dark : rock[0], 0.026);
      pen.restore();
    }
}

/** @param {Pen} pen @param {Plot} plot @param {Point[][]} faces Where rock meets open ground. */
export function drawRockFaces(pen, { box, density, scene }, faces) {
  if (!faces.length) return;
  const theme = THEMES[scene.theme];
  // Chromium leaves out a patterned stroke whose path lies off the canvas, so two specks far outside span it.
  const path = pathOf([...faces, ...grown(box, 3).map(([x, y]) => line(x, y, x + 0.01, y))]);
  if (density < FINE) return stroke(pen, path, theme.ink ? theme.stone[0] : `${theme.rock[1]}99`, 1.3);
  const steps = density < 2 * FINE ? [1.8, 1.2] : [2, 1.7, 1.4, 1.1];
  for (const width of theme.ink ? [] : steps)
    stroke(pen, path, theme.rock[1] + (steps.length > 2 ? "48" : "7b"), width);
  stroke(
    pen,
    path,
    patternOf(pen, `hatching ${theme.name}`, SIDE, (own) => hatch(own, theme)),
    theme.ink ? 1.1 : 2,
  );
}

/**
 * Points along some lines, where they cross a lattice: so they fall alike however a seat's walls are cut up.
 * @param {Point[][]} lines @param {number} apart
 */
export function pointsAlong(lines, apart) {
  /** @type {Point[]} */
  const points = [];
  for (const corners of lines)
    for (let index = 1; index < corners.length; index++) {
      const [a, b] = [corners[index - 1], corners[index]];
      const axis = Math.abs(b[0] - a[0]) >= Math.abs(b[1] - a[1]) - 1e-3 ? 0 : 1;
      const [low, high] = [Math.min(a[axis], b[axis]), Math.max(a[axis], b[axis])];
      for (let step = Math.ceil(low / apart - 1e-3); low < high && step <= high / apart + 1e-3; step++)
        points.push(between(a, b, (step * apart - a[axis]) / (b[axis] - a[axis])));
    }
  return points;
}

/** @param {Pen} pen @param {Point[][]} lines @param {(at: Point) => boolean} shows @param {Theme} theme */
export function drawBoulders(pen, lines, shows, { stone, line: dark, rock }) {
  /** @type {Point[][][]} */
  const layers = [[], []];
  for (const [x, y] of pointsAlong(lines, BOULDERS).filter(shows)) {
    const chance = chanceAt([Math.round(x * 8 + 0.25), Math.round(y * 8 + 0.25)]);
    const top = chance() < 0.45;
    const radius = top ? chance(0.12, 0.2) : chance(0.18, 0.28);
    layers[Number(top)].push(lump([x + chance(-0.07, 0.07), y + chance(-0.07, 0.07)], radius, chance));
  }
  for (const [layer, shapes] of layers.entries()) {
    const path = pathOf(shapes, true);
    stroke(pen, path, dark, layer ? 0.045 : 0.08);
    fillPath(pen, path, layer ? rock[1] : stone[0]);
    fillPath(pen, pathOf(shapes.map(facet)), layer ? stone[1] : rock[1]);
  }
}
