// Finding room for a label: on the screen, and clear of every token and of the labels placed before it. All in pixels.
/** @import {Point} from "../core/types.js" */
/** @import {Box} from "../core/boxes.js" */
import { grown, meet } from "../core/boxes.js";

const BUCKET = 96;
// Turns from the side that is wanted, the nearest first.
const TURNS = [0, 4, 2, -2, 1, -1, 3, -3].map((eighths) => (eighths * Math.PI) / 4);

/** What is taken: a box, with corners rounded by so much that a disc is one too. @typedef {{box: Box, round: number, piece?: Piece}} Taken */
/** A token. Its `lane` is how far from its middle the gap between two rows of tokens runs. @typedef {{at: Point, radius: number, lane: number}} Piece */

/** @param {Box} a @param {Box} b */
export const gapBetween = (a, b) =>
  Math.hypot(
    Math.max(0, a[0][0] - b[1][0], b[0][0] - a[1][0]),
    Math.max(0, a[0][1] - b[1][1], b[0][1] - a[1][1]),
  );

/** One frame's room. @param {Box} screen */
export function newLayout(screen) {
  /** @type {Map<number, Taken[]>} */
  const buckets = new Map();

  /** Those of the squares of the screen that a box touches. @param {Box} box */
  function keysOf([low, high]) {
    const keys = [];
    const [right, bottom] = [0, 1].map((axis) => Math.min(high[axis], screen[1][axis]) / BUCKET);
    for (let x = Math.floor(Math.max(0, low[0]) / BUCKET); x <= right; x++)
      for (let y = Math.floor(Math.max(0, low[1]) / BUCKET); y <= bottom; y++) keys.push(x * 1024 + y);
    return keys;
  }

  return {
    /** @param {Box} box @param {number} round @param {Piece} [piece] */
    take(box, round = 0, piece = undefined) {
      for (const key of keysOf(grown(box, round))) {
        if (!buckets.has(key)) buckets.set(key, []);
        buckets.get(key)?.push({ box, round, piece });
      }
    },
    /** Some may come twice. @param {Box} box */
    piecesNear: (box) =>
      keysOf(box).flatMap((key) => (buckets.get(key) ?? []).flatMap((it) => it.piece ?? [])),
    /** @param {Box} box @param {number} margin */
    isFree: (box, margin) =>
      meet(screen, box) &&
      keysOf(grown(box, margin)).every((key) =>
        (buckets.get(key) ?? []).every((it) => gapBetween(it.box, box) >= it.round + margin),
      ),
    /** A label's box, moved as little as brings it all on the screen. @param {Point} middle @param {Point} half @returns {Box} */
    boxAt(middle, half) {
      const [x, y] = [0, 1].map((axis) =>
        Math.max(screen[0][axis] + half[axis], Math.min(screen[1][axis] - half[axis], middle[axis])),
      );
      return [
        [x - half[0], y - half[1]],
        [x + half[0], y + half[1]],
      ];
    },
  };
}

/**
 * The middles at which a label would touch ever wider circles round a point.
 * @param {Point} at @param {Point} half Its size. @param {number} side -1 above, 1 below.
 * @param {number} from The first circle's radius. @param {number} reach How much wider the last may be.
 * @returns {Generator<Point>}
 */
export function* placesRound([x, y], [across, down], side, from, reach) {
  for (let further = 0; further <= reach; further += 6 + further / 8)
    for (const turn of reach ? TURNS : TURNS.slice(0, 1)) {
      const [right, below] = [Math.sin(turn), side * Math.cos(turn)];
      const out = from + further;
      yield [x + right * out + Math.round(right) * across, y + below * out + Math.round(below) * down];
    }
}
