// Which cells a player has seen any of. The view lists only painted cells, so this is what tells plain ground
// from unknown ground.
/** @import {Cell, Point, Rings} from "../../core/types.js" */
import { around, grown } from "../../core/boxes.js";
import { cellsIn, centre } from "../../core/grid.js";
import { isGM, state } from "../../core/state.js";
import { cached } from "../pen.js";

// Lines across each cell, and how far from its centre one must be inside the rings, in cells.
const [LINES, REACH] = [[-0.4, -0.2, 0.01, 0.2, 0.4], 0.42];

export const isUnderFog = () => !isGM() && state.view.scene.fog !== "off";

/** Where a level line enters and leaves some rings, in order. @param {Rings} rings @param {number} y */
function crossingsAt(rings, y) {
  const found = [];
  for (const ring of rings)
    for (let index = 0; index < ring.length; index++) {
      const [a, b] = [ring[index], ring[(index + 1) % ring.length]];
      if (a[1] > y !== b[1] > y) found.push(a[0] + ((y - a[1]) * (b[0] - a[0])) / (b[1] - a[1]));
    }
  return found.sort((a, b) => a - b);
}

/** @param {Rings} rings @param {Point} point */
export const isInside = (rings, [x, y]) => crossingsAt(rings, y).filter((at) => at < x).length % 2 === 1;

/** @type {(rings: Rings) => Cell[]} */
export const cellsTouched = cached((rings) => {
  if (!rings.length) return [];
  /** @type {Map<number, number[][]>} */
  const rows = new Map();
  return cellsIn(...grown(around(rings.flat()), -0.5)).filter((cell) => {
    const [x, y] = centre(cell);
    const lines = rows.get(y) ?? LINES.map((dy) => crossingsAt(rings, y + dy));
    rows.set(y, lines);
    return lines.some((ends) =>
      ends.some((start, at) => at % 2 === 0 && start < x + REACH && ends[at + 1] > x - REACH),
    );
  });
});
