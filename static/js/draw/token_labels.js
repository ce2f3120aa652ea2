// Where a token's label is plainly that token's: beside it, or at the end of a line that crosses no other. All in pixels.
/** @import {Point} from "../core/types.js" */
/** @import {Box} from "../core/boxes.js" */
/** @import {newLayout, Piece} from "./label_layout.js" */
import { around, grown } from "../core/boxes.js";
import { distance, nearestOn, toward } from "../core/grid.js";
import { gapBetween, placesRound } from "./label_layout.js";

/** @typedef {{box: Box, leader?: Point[]}} Room The line runs from what is spoken of to the label. */

// How much nearer a label is to its own token than to any other, and how far one with a line keeps from them all.
const [NEARER, APART] = [6, 10];
// The longest straight line, and the longest between rows.
const [STRAIGHT, LONGEST] = [48, 260];
// In twelfths of a turn, for rows of squares and of both kinds of hex.
const LANES = [3, 9, 0, 6, 2, 4, 8, 10, 1, 5, 7, 11].map((twelfths) => (twelfths * Math.PI) / 6);

/** The point of a label's edge that is nearest, but for its round ends. @param {Box} box @param {Point} point @returns {Point} */
export const edgeToward = ([low, high], [x, y]) => [
  Math.max(low[0] + 8, Math.min(high[0] - 8, x)),
  Math.max(low[1], Math.min(high[1], y)),
];

/** @param {Piece} piece @param {Point} to */
const rimToward = ({ at, radius }, to) => toward(at, Math.atan2(to[1] - at[1], to[0] - at[0]), radius);

/** The middles of a label that goes out along each gap between rows, with where its line turns into the gap. @param {Piece} own @param {Point} half @returns {Generator<[Point, Point]>} */
function* alongLanes({ at, lane }, [across, down]) {
  for (let out = 2 * lane; out <= LONGEST; out += 10)
    for (const angle of LANES)
      for (const side of [1, -1]) {
        const bend = toward(toward(at, angle + (side * Math.PI) / 2, lane), angle, lane * 0.8);
        const past = Math.min(across / Math.abs(Math.cos(angle)), down / Math.abs(Math.sin(angle)));
        yield [toward(bend, angle, out - lane + past), bend];
      }
}

/**
 * @param {ReturnType<typeof newLayout>} layout
 * @param {Piece} own
 * @param {Point} half The label's size.
 * @param {{from: number, side: number, reach?: number, margin: number}} wish With no `reach`, it goes as far as it must.
 * @returns {Room | null}
 */
export function roomBeside(layout, own, half, { from, side, reach, margin }) {
  /** @param {Box} box */
  const others = (box) => layout.piecesNear(box).filter((it) => it !== own);
  /** @param {Point} middle */
  function isNearest(middle) {
    const gap = distance(middle, own.at) - own.radius + NEARER;
    return others(grown([middle, middle], gap)).every((it) => distance(middle, it.at) - it.radius >= gap);
  }
  /** A line has to cross a mount to reach its rider. @param {Point} a @param {Point} b */
  const isClear = (a, b) =>
    others(around([a, b])).every(
      ({ at, radius }) => distance(at, own.at) < radius || distance(at, nearestOn(at, a, b)) >= radius,
    );
  /** @param {Box} box */
  const standsApart = (box) =>
    others(grown(box, APART)).every(({ at, radius }) => gapBetween(box, [at, at]) - radius >= APART);

  for (const middle of placesRound(own.at, half, side, from, Math.min(reach ?? STRAIGHT, STRAIGHT))) {
    const box = layout.boxAt(middle, half);
    if (!layout.isFree(box, margin)) continue;
    const end = edgeToward(box, own.at);
    const touches = gapBetween(box, [own.at, own.at]) - from < APART;
    // At a slant it would float between two tokens.
    const inLine = [0, 1].some((axis) => box[0][axis] < own.at[axis] && own.at[axis] < box[1][axis]);
    if (touches && inLine && isNearest([box[0][0] + half[0], box[0][1] + half[1]])) return { box };
    const start = rimToward(own, end);
    if (!touches && standsApart(box) && isClear(start, end)) return { box, leader: [start, end] };
  }
  if (reach === undefined)
    for (const [middle, bend] of alongLanes(own, half)) {
      const box = layout.boxAt(middle, half);
      if (!(layout.isFree(box, margin) && standsApart(box))) continue;
      /** The label hides the end of the line. @type {Point[]} */
      const leader = [rimToward(own, bend), bend, [box[0][0] + half[0], box[0][1] + half[1]]];
      if (isClear(leader[0], bend) && isClear(bend, leader[2])) return { box, leader };
    }
  return null;
}
