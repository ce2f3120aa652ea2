// The outline of a patch of cells, rounded off and disturbed by noise. It passes between the centres of the
// cells inside and those outside, and keeps clear of both, so a cell's centre always shows its true terrain.
// A pan runs all this for each square that it uncovers, so the inner loops make no arrays.
/** @import {Ground, Point} from "../../core/types.js" */
/** @import {Grounds, Plot} from "./plot.js" */
import { noise } from "../noise.js";

/**
 * @typedef {object} Crossing Where an outline passes between two cells.
 * @property {number} inner
 * @property {number} outer
 * @property {number} x Halfway between their centres.
 * @property {number} y
 * @property {number} dx From the inner centre to the outer.
 * @property {number} dy
 * @property {number} out How far outward of halfway it passes.
 * @property {number} away How far it is from the plot's box.
 *
 * @typedef {object} Style
 * @property {number | ((crossing: Crossing) => number)} [grow] Cells by which it is moved outward.
 * @property {number} [ragged] Cells by which it frays.
 * @property {number} [salt] Each strays in its own way.
 */

// In cells, round each centre.
const CLEAR = 0.15;
const WANDER = 0.3;
// The crossings round each that it is averaged with. This is what takes the steps out of a diagonal.
const WEIGHTS = [0.7, 1, 1, 1, 1, 1, 0.7];
const SPAN = 3;
// And those that say how sharply it turns.
const TURN = [1, 1, 0, 1, 1];
// In cells from the box: where a stretch can show in it, and where a crossing can bend such a stretch.
const [SHOWS, BENDS] = [1.3, 3.4];

/** @param {number} value @param {number} low @param {number} high */
const held = (value, low, high) => Math.max(low, Math.min(high, value));

/** @param {number} dx @param {number} dy */
const length = (dx, dy) => Math.sqrt(dx * dx + dy * dy);

/** @template T @param {T[]} loop @param {number} index */
const round = (loop, index) => loop[(index + loop.length) % loop.length];

/** How far the crossings round one lie outward of it, on average. @param {Crossing[]} loop @param {number} index @param {number[]} weights */
function offset(loop, index, weights) {
  const { x, y, dx, dy } = round(loop, index);
  let sum = 0;
  let total = 0;
  for (let step = 0; step < weights.length; step++) {
    const other = round(loop, index + step - (weights.length >> 1));
    sum += weights[step] * ((other.x - x) * dx + (other.y - y) * dy);
    total += weights[step];
  }
  return sum / total;
}

/** @param {Crossing} a @param {Crossing} b */
const apart = (a, b) => length(a.x - b.x, a.y - b.y);

/** @param {Crossing[]} loop */
function smooth(loop) {
  for (let index = 0; index < loop.length; index++) {
    const { x, y, dx, dy, away } = loop[index];
    if (away > BENDS) continue;
    let along = 0;
    for (let at = index - SPAN; at < index + SPAN; at++) along += apart(round(loop, at), round(loop, at + 1));
    // Averaging would shrink a puddle, or the end of a path, to nothing. There the turn is only spread out.
    const chord = apart(round(loop, index - SPAN), round(loop, index + SPAN));
    const straight = held((chord / along - 0.5) / 0.4, 0, 1);
    const turn =
      offset(loop, index, TURN) - (offset(loop, index - 1, TURN) + offset(loop, index + 1, TURN)) / 2;
    const pull = offset(loop, index, WEIGHTS) * straight + 0.7 * turn * (1 - straight);
    const stray = noise(x * 0.55, y * 0.55, 1) * dx + noise(x * 0.55, y * 0.55, 2) * dy;
    // Where it has steps to take out, it has no room to wander as well.
    loop[index].out = pull + stray * WANDER * Math.max(0.25, 1 - 3 * Math.abs(pull));
  }
}

/** 1 for each cell of some kind. @param {Plot} plot @param {Grounds} grounds @param {(ground: Ground | undefined) => unknown} test */
function maskOf({ columns, rows }, grounds, test) {
  const inside = new Uint8Array(grounds.length);
  /** @type {Ground | undefined | null} */
  let last = null;
  let answer = 0;
  for (let row = 1; row < rows - 1; row++)
    for (let index = row * columns + 1; index < (row + 1) * columns - 1; index++) {
      if (grounds[index] !== last) answer = test(grounds[index]) ? 1 : 0;
      last = grounds[index];
      inside[index] = answer;
    }
  return inside;
}

/**
 * The loops round the cells of some kind, clockwise, with their holes the other way. On squares, cells that
 * touch at a corner are joined.
 * @param {Plot} plot @param {Grounds} grounds @param {(ground: Ground | undefined) => unknown} test
 */
export function loopsOf(plot, grounds, test) {
  const { sides } = plot;
  const { xs, ys } = plot.centres();
  const inside = maskOf(plot, grounds, test);
  const passed = new Uint8Array(inside.length);
  const [[left, top], [right, bottom]] = plot.box;
  const loops = [];
  // Every loop crosses some row, or on flat hexes some column, so it is enough to look along those.
  const first = plot.scene.grid === "hex_flat" ? 1 : 0;
  for (let start = 0; start < inside.length; start++) {
    if (!inside[start] || inside[plot.beside(start, first)] || passed[start] & (1 << first)) continue;
    /** @type {Crossing[]} */
    const loop = [];
    let inner = start;
    let side = first;
    while (!(passed[inner] & (1 << side))) {
      passed[inner] |= 1 << side;
      const outer = plot.beside(inner, side);
      const x = (xs[inner] + xs[outer]) / 2;
      const y = (ys[inner] + ys[outer]) / 2;
      const away = Math.max(left - x, x - right, top - y, y - bottom);
      loop.push({ inner, outer, x, y, dx: xs[outer] - xs[inner], dy: ys[outer] - ys[inner], out: 0, away });
      const ahead = plot.beside(inner, side + 1);
      const corner = sides === 4 ? plot.beside(ahead, side) : ahead;
      if (inside[corner]) {
        inner = corner;
        side = (side + sides - 1) % sides;
      } else if (inside[ahead]) inner = ahead;
      else side = (side + 1) % sides;
    }
    smooth(loop);
    loops.push(loop);
  }
  return loops;
}

/** @param {Crossing} crossing @param {Style} style @returns {Point} */
function knotOf(crossing, { grow = 0, salt = 0 }) {
  const { x, y, dx, dy, out, away } = crossing;
  if (away > BENDS) return [x, y];
  const by = typeof grow === "number" ? grow : grow(crossing);
  const own = salt ? 0.09 * noise(x * 0.9, y * 0.9, salt + 10) : 0;
  // A band that is pressed against a centre still keeps some of its width.
  const room = 0.47 - CLEAR;
  const far = held(
    out + by + own,
    Math.max(0, by) / 2 - room + (by < 0 ? 0 : 0.08),
    room + Math.min(0, by) / 2 - (by > 0 ? 0 : 0.05),
  );
  return [x + dx * far, y + dy * far];
}

/**
 * Visits the points of a Catmull-Rom spline through a loop's crossings. What cannot show gets one point each.
 * @param {Crossing[]} loop @param {Style} style @param {number} steps
 * @param {(x: number, y: number, index: number) => void} visit With the index of the crossing before.
 */
export function follow(loop, style, steps, visit) {
  const { ragged = 0.04, salt = 0 } = style;
  const knots = loop.map((crossing) => knotOf(crossing, style));
  // Enough to make a lone square a circle.
  const tension = loop.length === 4 ? 0.83 : 0.52;
  for (let index = 0; index < loop.length; index++) {
    const here = loop[index];
    const next = round(loop, index + 1);
    const b = knots[index];
    if (Math.min(here.away, next.away) > SHOWS) {
      visit(b[0], b[1], index);
      continue;
    }
    const a = round(knots, index - 1);
    const c = round(knots, index + 1);
    const d = round(knots, index + 2);
    for (let step = 0; step < steps; step++) {
      const t = step / steps;
      const leaving = tension * t * (1 - t) * (1 - t);
      const arriving = tension * t * t * (t - 1);
      const share = t * t * (3 - 2 * t);
      const x = b[0] + (c[0] - b[0]) * share + (c[0] - a[0]) * leaving + (d[0] - b[0]) * arriving;
      const y = b[1] + (c[1] - b[1]) * share + (c[1] - a[1]) * leaving + (d[1] - b[1]) * arriving;
      // From the nearest of the four centres.
      let dx = 1;
      let dy = 1;
      for (let each = 0; each < 4; each++) {
        const crossing = each < 2 ? here : next;
        const across = x - crossing.x + crossing.dx * ((each & 1) - 0.5);
        const down = y - crossing.y + crossing.dy * ((each & 1) - 0.5);
        if (across * across + down * down > dx * dx + dy * dy) continue;
        dx = across;
        dy = down;
      }
      const far = length(dx, dy) || CLEAR;
      const push = Math.max(0, CLEAR / far - 1);
      const fray = held(far - CLEAR, 0, ragged);
      visit(
        x + dx * push + fray * noise(x * 2.7, y * 2.7, salt + 3),
        y + dy * push + fray * noise(x * 2.7, y * 2.7, salt + 4),
        index,
      );
    }
  }
}

/** @param {Plot} plot @param {Crossing[][]} loops @param {Style} style */
export function outlineOf(plot, loops, style = {}) {
  const steps = held(Math.round(Math.sqrt(plot.density) / 1.5), 2, 8);
  const [[left, top], [right, bottom]] = plot.box;
  const path = new Path2D();
  for (const loop of loops) {
    let region = -1;
    /** @type {Point | undefined} */
    let start;
    /** The last point that was left out, if the next leaves its region. @type {Point | undefined} */
    let skipped;
    follow(loop, style, steps, (x, y) => {
      // Within one of the eight regions round the box, the way that it takes cannot show.
      const now =
        (x < left - 0.3 ? 1 : x > right + 0.3 ? 2 : 0) + (y < top - 0.3 ? 3 : y > bottom + 0.3 ? 6 : 0);
      if (now && now === region) {
        skipped = [x, y];
        return;
      }
      if (skipped) path.lineTo(skipped[0], skipped[1]);
      if (start) path.lineTo(x, y);
      else path.moveTo(x, y);
      start ??= [x, y];
      skipped = undefined;
      region = now;
    });
    if (skipped) path.lineTo(...skipped);
    if (start) path.lineTo(...start);
  }
  return path;
}
