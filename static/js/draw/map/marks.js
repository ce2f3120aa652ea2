// What is strewn on the ground, so that colour is never the only signal. Deeper ground has more marks.
// Each cell's go by its place alone, and each colour is one path.
/** @import {Pen, Point} from "../../core/types.js" */
/** @import {Chance} from "../noise.js" */
/** @import {Plot} from "./plot.js" */
/** @import {Theme} from "./themes.js" */
import { toward } from "../../core/grid.js";
import { chanceAt, hash, noise } from "../noise.js";
import { disc, fillPath, line, pathOf, polygon, stroke, TAU } from "../pen.js";
import { FINE, stamp, toned } from "./textures.js";

/** @typedef {(pen: Pen, centres: Point[], theme: Theme, depth: number) => void} Marks Depth counts from 1. */

const VARIANTS = 9;

/**
 * @param {Point[]} centres @param {number} count To a cell, on average. @param {number} salt
 * @param {(at: Point, chance: Chance) => Point[][]} shapesAt
 */
function strewn(centres, count, salt, shapesAt, spread = 0.46) {
  const shapes = [];
  for (const [x, y] of centres) {
    const chance = chanceAt([x, y], salt);
    for (let left = count - chance(); left > 0; left--)
      shapes.push(...shapesAt([x + chance(-spread, spread), y + chance(-spread, spread)], chance));
  }
  return shapes;
}

/** A stone's outline. @param {Point} at @param {number} radius @param {Chance} chance @returns {Point[]} */
export function lump(at, radius, chance, sides = 6) {
  const turn = chance(0, TAU);
  return Array.from({ length: sides }, (_, side) =>
    toward(at, turn + ((side + chance(-0.25, 0.25)) * TAU) / sides, radius * chance(0.78, 1.05)),
  );
}

/** @param {Point[][]} shapes @param {number} dx @param {number} dy @returns {Point[][]} */
const shifted = (shapes, dx, dy) => shapes.map((shape) => shape.map(([x, y]) => [x + dx, y + dy]));

/** The face of a stone that the light falls on. @param {Point[]} shape @returns {Point[]} */
export function facet(shape) {
  const [x, y] = [0, 1].map((axis) => shape.reduce((sum, point) => sum + point[axis], 0) / shape.length);
  const lift = 0.16 * Math.hypot(shape[0][0] - x, shape[0][1] - y);
  return shape.map((point) => [x + (point[0] - x) * 0.6 - lift, y + (point[1] - y) * 0.6 - lift]);
}

/** @param {number} tall @returns {(at: Point, chance: Chance) => Point[][]} */
const tuft =
  (tall) =>
  ([x, y], chance) =>
    [-1, 0, 1].map((lean) => {
      const [foot, height] = [x + lean * tall * 0.2, tall * chance(0.7, 1.2) * (lean ? 0.8 : 1)];
      /** @type {Point} */
      const tip = [foot + (lean * 0.4 + chance(-0.12, 0.2)) * height, y - height];
      return [tip, ...line(foot - 0.016, y, foot + 0.016, y)];
    });

/** @param {Pen} pen @param {Point[]} centres @param {number} count @param {string} colour @param {number} size */
function specks(pen, centres, count, colour, size, salt = 1) {
  const shapes = strewn(centres, count, salt, (at, chance) => [lump(at, size * chance(0.5, 1.3), chance, 5)]);
  fillPath(pen, pathOf(shapes), colour);
}

/** @param {Point} from @param {Chance} chance @returns {Point[][]} */
function crack(from, chance) {
  const [points, heading] = [[from], chance(0, TAU)];
  for (let step = 0; step < 4; step++)
    points.push(toward(points[step], heading + chance(-0.9, 0.9), chance(0.07, 0.16)));
  return [points, [points[2], toward(points[2], heading + 1.4, chance(0.08, 0.2))]];
}

/** On plain ground. @type {Marks} */
export function cover(pen, centres, { cover: kind, marks, mottle, ink }) {
  // In drifts, as things grow.
  const thick = centres.filter(([x, y]) => noise(x * 0.35, y * 0.35, 5) > -0.1);
  if (kind === "grass" || kind === "stalks") {
    const count = kind === "grass" && !ink ? 1 : 0.3;
    const tufts = [
      ...strewn(centres, count * 0.7, 2, tuft(0.15)),
      ...strewn(thick, count * 1.3, 3, tuft(0.19)),
    ];
    fillPath(pen, pathOf(tufts), `${marks}99`);
    if (count === 1) fillPath(pen, pathOf(strewn(centres, 0.7, 4, tuft(0.13))), `${mottle[0]}b0`);
  } else stroke(pen, strewn(thick, kind === "cracks" ? 0.8 : 0.2, 2, crack), `${marks}66`, 0.018);
  if (kind !== "grass") specks(pen, centres, 1.2, `${marks}66`, 0.03);
}

/** @type {Marks} */
export function grit(pen, centres) {
  specks(pen, centres, 2.2, "#5a40224d", 0.03);
  specks(pen, centres, 0.9, "#fff6df66", 0.036, 2);
}

/** @param {number} count @param {number} size @returns {Marks} */
export const stones = (count, size) => (pen, centres, theme, depth) => {
  const shapes = strewn(
    centres,
    count * depth,
    6,
    (at, chance) => [lump(at, size * (0.4 + 1.1 * chance() ** 2), chance)],
    0.38,
  );
  const path = pathOf(shapes, true);
  fillPath(pen, pathOf(shifted(shapes, 0.025, 0.04)), "#1d160a40");
  stroke(pen, path, theme.ink ? theme.line : theme.stone[0], 0.03);
  fillPath(pen, path, theme.stone[1]);
  fillPath(pen, pathOf(shapes.map(facet)), theme.stone[2]);
};

/** Lines one above another, as many as the ground is deep. @param {Point[]} centres @param {number} depth @param {(share: number) => number} curve */
const rows = (centres, depth, curve, wide = 0.2) =>
  strewn(
    centres,
    1,
    7,
    ([x, y], chance) =>
      Array.from({ length: depth }, (_, row) => {
        const [dx, dy, half] = [chance(-0.1, 0.1), (row - (depth - 1) / 2) * 0.13, wide * chance(0.6, 1.2)];
        return [-1, -0.66, -0.33, 0, 0.33, 0.66, 1].map((at) => [
          x + dx + at * half,
          y + dy + curve(at) + at * half * -0.15,
        ]);
      }),
    0.3,
  );

/** @type {Marks} */
export function ripples(pen, centres, theme, depth) {
  if (depth === 1) specks(pen, centres, 1.6, "#2f56562e", 0.05);
  if (depth > 3) return bubbles(pen, centres, theme, 3);
  const waves = rows(centres, depth, (at) => 0.022 * Math.sin(at * 3.6));
  stroke(pen, waves, theme.ink ? `${theme.line}99` : "#ffffff66", 0.022);
}

/** @type {Marks} */
export function bubbles(pen, centres, theme, depth) {
  const path = new Path2D();
  strewn(
    centres,
    depth,
    8,
    ([x, y], chance) => {
      const radius = chance(0.035, 0.09);
      path.moveTo(x + radius, y);
      path.arc(x, y, radius, 0, TAU);
      return [];
    },
    0.36,
  );
  fillPath(pen, path, "#ffffff1a");
  stroke(pen, path, theme.ink ? `${theme.line}b0` : "#f3f0d073", 0.018);
}

/** @type {Marks} */
export function dunes(pen, centres, theme, depth) {
  const crests = rows(centres, depth, (at) => 0.08 * at * at - 0.04, 0.3);
  stroke(pen, shifted(crests, 0, -0.025), "#fff6d499", 0.03);
  stroke(pen, crests, theme.ink ? `${theme.line}99` : "#a5772f99", 0.024);
}

/** @type {Marks} */
export function flakes(pen, centres, theme, depth) {
  /** @param {Point} at @param {Chance} chance */
  const flake = (at, chance) => {
    const [turn, size] = [chance(0, TAU), chance(0.07, 0.11)];
    return [0, 1, 2].map((arm) => [-size, size].map((far) => toward(at, turn + (arm * TAU) / 6, far)));
  };
  stroke(pen, strewn(centres, depth, 9, flake, 0.34), theme.ink ? `${theme.line}99` : "#7f9fc4c0", 0.02);
}

/** @type {Marks} */
export function chevrons(pen, centres, theme) {
  /** @param {Point} at @returns {Point[][]} */
  const pair = ([x, y]) =>
    [-0.13, 0.13].map((dy) => [
      [x - 0.24, y + dy + 0.08],
      ...line(x, y + dy - 0.08, x + 0.24, y + dy + 0.08),
    ]);
  const shapes = strewn(centres, 1, 10, pair, 0.14);
  stroke(pen, shifted(shapes, 0, -0.03), "#fff6d455", 0.035);
  stroke(pen, shapes, theme.ink ? theme.line : "#5f4726a0", 0.035);
}

/** @param {Pen} pen @param {Point} at @param {number} radius @param {Chance} chance @param {Theme} theme @param {boolean} dark */
function shrub(pen, at, radius, chance, { leaves, ink, line: edge }, dark) {
  const turn = chance(0, TAU);
  const lobes = Array.from({ length: 7 }, (_, lobe) => ({
    middle: toward(at, turn + (lobe * TAU) / 7, radius * chance(0.5, 0.66)),
    size: radius * chance(0.36, 0.48),
  }));
  for (const { middle, size } of lobes)
    disc(pen, [middle[0] + 0.04, middle[1] + 0.06], size * 1.1, "#14200c24");
  for (const { middle, size } of lobes) disc(pen, middle, size + 0.018, ink ? edge : leaves[0]);
  const [body, lit, tip] = leaves.slice(dark && !ink ? 0 : 1);
  disc(pen, at, radius * 0.6, body);
  for (const { middle, size } of lobes) disc(pen, middle, size, body);
  /** @type {Point} */
  const crown = [at[0] - radius * 0.14, at[1] - radius * 0.18];
  for (let lobe = 0; lobe < 5; lobe++)
    disc(pen, toward(crown, turn + lobe * 1.26, radius * 0.34), radius * chance(0.24, 0.36), lit);
  for (let lobe = 0; lobe < 3; lobe++)
    disc(pen, toward(crown, chance(2.6, 5.2), radius * chance(0.05, 0.42)), radius * chance(0.1, 0.2), tip);
}

/** One cell's growth: long grass, then shrubs, then a thorny thicket. @param {Pen} pen @param {number} depth @param {Chance} chance @param {Theme} theme */
function growth(pen, depth, chance, theme) {
  const [count, size] = [
    [chance() < 0.6 ? 1 : 0, 0.14],
    [4, 0.24],
    [6, 0.31],
  ][depth - 1];
  for (let blade = 0; blade < 6 - depth; blade++)
    for (const shape of tuft(0.26)([chance(-0.45, 0.45), chance(-0.3, 0.55)], chance))
      polygon(pen, shape, theme.leaves[theme.ink ? 0 : blade % 2]);
  const turn = chance(0, TAU);
  const places = Array.from({ length: count }, (_, index) =>
    toward([0, 0], turn + index * 2.4, 0.42 * Math.sqrt((index + chance(0.1, 0.9)) / count)),
  );
  for (const at of places.sort((a, b) => a[1] - b[1]))
    shrub(pen, at, size * chance(0.7, 1.2), chance, theme, depth > 2);
  for (let thorn = 0; depth > 2 && thorn < 3; thorn++)
    stroke(
      pen,
      crack([chance(-0.3, 0.3), chance(-0.3, 0.3)], chance),
      theme.ink ? theme.line : toned(theme, "#8a6b43"),
      0.024,
    );
}

/** @param {Pen} pen @param {Plot} plot @param {number[]} cells @param {Theme} theme @param {number} depth */
export function drawGrowth(pen, plot, cells, theme, depth) {
  if (plot.density < FINE) return;
  for (const index of cells) {
    const [[column, row], [x, y]] = [plot.cell(index), plot.centre(index)];
    const variant = Math.floor(hash(column, row) * VARIANTS);
    const [dx, dy] = [1, 2].map((salt) => (hash(column, row, salt) - 0.5) * 0.3);
    stamp(pen, `growth ${theme.name} ${depth} ${variant}`, [x + dx, y + dy], plot.density, (own) =>
      growth(own, depth, chanceAt([variant, depth]), theme),
    );
  }
}
