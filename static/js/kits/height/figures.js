// The height of each stretch of ground, and of what has a top, in figures on the mat.
/** @import {Painted, Point, View} from "../../core/types.js" */
import { holds } from "../../core/boxes.js";
import { screenBox } from "../../core/camera.js";
import { alongLine, centre, distance, least, lengthOf } from "../../core/grid.js";
import { lengthText } from "../../core/scale.js";
import { state } from "../../core/state.js";
import { caption } from "../../draw/labels.js";
import { cached } from "../../draw/pen.js";

/** @typedef {{at: Point, feet: number, ground: boolean}} Figure */

// Pixels between two figures that say the same, and between any two.
const [ALIKE, CLEAR] = [300, 44];
// Pixels to a cell below which they would hide the map.
const FINE = 9;

/** One for each height in a chunk, in the middle of its cells. */
const figuresOf = cached((/** @type {Painted[]} */ chunk) =>
  /** @type {const} */ (["height_ft", "obstacle_ft"]).flatMap((field) =>
    [...new Set(chunk.map((each) => each[field] ?? 0))].filter(Boolean).map((feet) => {
      const points = chunk.flatMap((each) => (each[field] === feet ? each.cells.map(centre) : []));
      const [x, y] = [0, 1].map((axis) => points.reduce((sum, at) => sum + at[axis], 0) / points.length);
      const at = least(points, (point) => distance(point, [x, y]));
      const ground = field === "height_ft";
      return {
        at: /** @type {Point} */ (ground ? at : [at[0], at[1] + 0.7]),
        feet,
        ground,
        cells: points.length,
      };
    }),
  ),
);

/** Those of the widest stretches come first, so they are the ones that stay. */
const onGround = cached((/** @type {View["terrain"]} */ terrain) =>
  Object.values(terrain)
    .flatMap(figuresOf)
    .sort((a, b) => b.cells - a.cells),
);

const onWalls = cached((/** @type {View["walls"]} */ walls) =>
  Object.values(walls).flatMap(({ points, height_ft: feet, kind }) =>
    feet && kind === "wall" ? [{ at: alongLine(points, lengthOf(points) / 2), feet, ground: false }] : [],
  ),
);

let kept = { from: /** @type {unknown[]} */ ([]), figures: /** @type {Figure[]} */ ([]) };

/** Over the whole map, so that none comes or goes in a pan. */
function thinned() {
  const { terrain, walls, scene } = state.view;
  const scale = 2 ** (Math.floor(2 * Math.log2(state.camera.scale)) / 2);
  const from = [terrain, walls, scale];
  if (from.every((each, index) => each === kept.from[index])) return kept.figures;
  /** @type {Figure[]} */
  const figures = [];
  for (const figure of [...onGround(terrain), ...onWalls(walls)]) {
    /** @param {Figure} other */
    const crowds = ({ at, feet, ground }) =>
      distance(at, figure.at) * scale < (feet === figure.feet && ground === figure.ground ? ALIKE : CLEAR);
    // An upper floor's own level needs no telling.
    const usual = figure.ground && figure.feet === scene.level_ft;
    if (!usual && !figures.some(crowds)) figures.push(figure);
  }
  kept = { from, figures };
  return figures;
}

export function drawHeights() {
  const seen = screenBox();
  for (const { at, feet, ground } of state.camera.scale < FINE ? [] : thinned()) {
    if (!holds(seen, at)) continue;
    const length = lengthText(Math.abs(feet));
    const text = ground ? `${feet > 0 ? "+" : "−"}${length}` : `${length} high`;
    caption({ at, places: [at], text, fill: "#3a3426b3", rank: 4, reach: 40 });
  }
}
