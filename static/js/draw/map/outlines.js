// The outline of a patch of cells, rounded off and disturbed by noise. It passes between the centres of the
// cells inside and those outside, and keeps clear of both, so a cell's centre always shows its true terrain.
/** @import {Ground, Point} from "../../core/types.js" */
/** @import {Grounds, Plot} from "./plot.js" */
import { grown } from "../../core/boxes.js";
import { between, distance, least } from "../../core/grid.js";
import { noise } from "../noise.js";
import { ringsPath } from "../pen.js";

/**
 * @typedef {object} Crossing Where an outline passes between two cells.
 * @property {number} inner
 * @property {number} outer
 * @property {Point} from The inner cell's centre.
 * @property {Point} to The outer cell's.
 * @property {number} share How far it lies from one to the other.
 * @property {boolean} near Whether it can show in the plot's box.
 *
 * @typedef {{grow?: number, ragged?: number, salt?: number}} Style Moved outward and frayed by so many cells. Each salt strays in its own way.
 */

// In cells, round each centre.
const CLEAR = 0.15;
const WANDER = 0.3;
// The crossings either side that each is averaged with. This is what takes the steps out of a diagonal.
const WEIGHTS = [0.7, 1, 1, 1, 1, 1, 0.7];
const SPAN = 3;
// And those that say how sharply it turns.
const TURN = [1, 1, 0, 1, 1];
// In cells: a crossing further from the box than this bends no part of a band that shows.
const NEAR = 2.6;

/** @param {number} value @param {number} low @param {number} high */
const held = (value, low, high) => Math.max(low, Math.min(high, value));

/** @param {Crossing[]} loop */
function smooth(loop) {
  const middles = loop.map(({ from, to }) => between(from, to, 0.5));
  /** How far the crossings round one lie outward of it, on average. @param {number} index @param {number[]} weights */
  const offset = (index, weights) => {
    const { from, to } = loop[(index + loop.length) % loop.length];
    let [sum, total] = [0, 0];
    for (let step = 0; step < weights.length; step++) {
      const [x, y] = middles[(index + step - (weights.length >> 1) + loop.length) % loop.length];
      sum += weights[step] * ((x - from[0]) * (to[0] - from[0]) + (y - from[1]) * (to[1] - from[1]));
      total += weights[step];
    }
    return sum / total - 0.5;
  };
  for (const [index, crossing] of loop.entries()) {
    if (!crossing.near) continue;
    const { from, to } = crossing;
    /** @param {number} step */
    const at = (step) => middles[(index + step + loop.length) % loop.length];
    const [dx, dy] = [to[0] - from[0], to[1] - from[1]];
    let length = 0;
    for (let step = -SPAN; step < SPAN; step++) length += distance(at(step), at(step + 1));
    // Averaging would shrink a puddle, or the end of a path, to nothing. There the turn is only spread out.
    const straight = held((distance(at(-SPAN), at(SPAN)) / length - 0.5) / 0.4, 0, 1);
    const turn = offset(index, TURN) - (offset(index - 1, TURN) + offset(index + 1, TURN)) / 2;
    const pull = offset(index, WEIGHTS) * straight + 0.8 * turn * (1 - straight);
    const [x, y] = at(0);
    const stray = noise(x * 0.55, y * 0.55, 1) * dx + noise(x * 0.55, y * 0.55, 2) * dy;
    // Where it has steps to take out, it has no room to wander as well.
    crossing.share += pull + stray * WANDER * Math.max(0.25, 1 - 3 * Math.abs(pull));
  }
}

/**
 * The loops round the cells of some kind, clockwise, with their holes the other way. On squares, cells that
 * touch at a corner are joined.
 * @param {Plot} plot @param {Grounds} grounds @param {(ground: Ground) => unknown} test @param {boolean} blank Whether unpainted cells are of that kind.
 */
export function loopsOf(plot, grounds, test, blank = false) {
  const { sides, columns, rows } = plot;
  const inside = new Uint8Array(grounds.length);
  for (let row = 1; row < rows - 1; row++)
    for (let index = row * columns + 1; index < (row + 1) * columns - 1; index++) {
      const ground = grounds[index];
      inside[index] = (ground ? test(ground) : blank) ? 1 : 0;
    }
  const passed = new Uint8Array(grounds.length);
  const [[left, top], [right, bottom]] = grown(plot.box, NEAR);
  const loops = [];
  for (let start = 0; start < inside.length; start++) {
    if (!inside[start]) continue;
    for (let first = 0; first < sides; first++) {
      if (inside[plot.beside(start, first)] || passed[start] & (1 << first)) continue;
      /** @type {Crossing[]} */
      const loop = [];
      let [inner, side] = [start, first];
      while (!(passed[inner] & (1 << side))) {
        passed[inner] |= 1 << side;
        const outer = plot.beside(inner, side);
        const [from, to] = [plot.centre(inner), plot.centre(outer)];
        const [x, y] = between(from, to, 0.5);
        loop.push({
          inner,
          outer,
          from,
          to,
          share: 0.5,
          near: x > left && x < right && y > top && y < bottom,
        });
        const ahead = plot.beside(inner, side + 1);
        const round = sides === 4 ? plot.beside(ahead, side) : ahead;
        if (inside[round]) [inner, side] = [round, (side + sides - 1) % sides];
        else if (inside[ahead]) inner = ahead;
        else side = (side + 1) % sides;
      }
      smooth(loop);
      loops.push(loop);
    }
  }
  return loops;
}

/**
 * For each crossing of a loop, the points from it to the next, on a Catmull-Rom spline.
 * @param {Crossing[]} loop @param {Style} style @param {number} steps
 */
export function curveOf(loop, { grow = 0, ragged = 0.04, salt = 0 }, steps) {
  const knots = loop.map(({ from, to, share, near }) => {
    const own =
      near && salt ? 0.09 * noise((from[0] + to[0]) * 0.45, (from[1] + to[1]) * 0.45, salt + 10) : 0;
    // A band that is pressed against a centre still keeps some of its width.
    const [low, high] = [CLEAR + 0.03 + Math.max(0, grow) / 2, 0.97 - CLEAR + Math.min(0, grow) / 2];
    return between(from, to, held(share + grow + own, low, high - (grow > 0 ? 0 : 0.05)));
  });
  // Enough to make a lone square a circle.
  const tension = loop.length === 4 ? 0.8 : 0.52;
  return loop.map((crossing, index) => {
    const next = loop[(index + 1) % loop.length];
    if (!crossing.near || !next.near) return [knots[index]];
    const [a, b, c, d] = [-1, 0, 1, 2].map((step) => knots[(index + step + loop.length) % loop.length]);
    const centres = [crossing.from, crossing.to, next.from, next.to];
    /** @type {Point[]} */
    const points = [];
    for (let step = 0; step < steps; step++) {
      const t = step / steps;
      const leaving = tension * t * (1 - t) * (1 - t);
      const arriving = tension * t * t * (t - 1);
      const share = t * t * (3 - 2 * t);
      const x = b[0] + (c[0] - b[0]) * share + (c[0] - a[0]) * leaving + (d[0] - b[0]) * arriving;
      const y = b[1] + (c[1] - b[1]) * share + (c[1] - a[1]) * leaving + (d[1] - b[1]) * arriving;
      const room = Math.min(...centres.map(([cx, cy]) => Math.sqrt((x - cx) ** 2 + (y - cy) ** 2))) - CLEAR;
      const fray = held(room, 0, ragged);
      /** @type {Point} */
      const point = [
        x + fray * noise(x * 2.7, y * 2.7, salt + 3),
        y + fray * noise(x * 2.7, y * 2.7, salt + 4),
      ];
      const nearest = room < 0 ? least(centres, (centre) => distance(centre, point)) : null;
      points.push(nearest ? between(nearest, point, CLEAR / (room + CLEAR || 1)) : point);
    }
    return points;
  });
}

/** @param {Plot} plot @param {Crossing[][]} loops @param {Style} style */
export function outlineOf(plot, loops, style = {}) {
  const steps = held(Math.round(Math.sqrt(plot.density) / 1.5), 2, 8);
  const [[left, top], [right, bottom]] = grown(plot.box, 1);
  /** Which of the regions round the box a point is in, or 0 for the box itself. @param {Point} point */
  const regionOf = ([x, y]) => (x < left ? 1 : x > right ? 2 : 0) + (y < top ? 3 : y > bottom ? 6 : 0);
  const rings = loops.map((loop) => {
    const points = curveOf(loop, style, steps).flat();
    const regions = points.map(regionOf);
    // What cannot show is cut short, since stroking it would cost as much.
    return points.filter(
      (_, at) => !regions[at] || regions[at - 1] !== regions[at] || regions[at + 1] !== regions[at],
    );
  });
  return ringsPath(rings);
}
