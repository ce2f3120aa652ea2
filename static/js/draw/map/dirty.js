// Where each part of the map lies, and so what a change to the view leaves to be drawn again.
/** @import {Box} from "../../core/boxes.js" */
/** @import {Rings, View} from "../../core/types.js" */
import { around, grown, meet } from "../../core/boxes.js";
import { centre } from "../../core/grid.js";
import { state } from "../../core/state.js";
import { takeLight } from "./light.js";

// In cells: how far a door's leaf, an object's shadow or the veil's rim may reach past its points.
export const OVERHANG = 1.2;
// A cell's height bends the cliffs of its neighbours, and their shadows.
export const CLIFF_OVERHANG = 2;
/** @type {Box} */
export const EVERYWHERE = [
  [-Infinity, -Infinity],
  [Infinity, Infinity],
];

/**
 * A section of the view with a box round each entry.
 * @template T
 * @param {(view: View) => Record<string, T>} sectionOf
 * @param {(entry: T) => Rings} pointsOf
 */
function boxed(sectionOf, pointsOf, overhang = OVERHANG) {
  /** @type {Map<string, {entry: T, box: Box}>} */
  const placed = new Map();
  /** @type {Record<string, T> | null} */
  let section = null;
  return {
    /** @param {Box} box */
    near(box) {
      const found = [];
      for (const each of placed.values()) if (meet(box, each.box)) found.push(each.entry);
      return found;
    },
    forget() {
      placed.clear();
      section = null;
    },
    /** Catch up with the view. @returns {Box[]} Where entries have come or gone. */
    update() {
      if (section === sectionOf(state.view)) return [];
      section = sectionOf(state.view);
      const boxes = [];
      for (const [id, { entry, box }] of placed) {
        if (section[id] === entry) continue;
        placed.delete(id);
        boxes.push(box);
      }
      for (const id of Object.keys(section)) {
        const points = placed.has(id) ? null : pointsOf(section[id]).flat();
        if (!points?.length) continue;
        const box = grown(around(points), overhang);
        placed.set(id, { entry: section[id], box });
        boxes.push(box);
      }
      return boxes;
    },
  };
}

export const terrain = boxed(
  (view) => view.terrain,
  (chunk) => chunk.map(({ cells }) => cells.map(centre)),
  CLIFF_OVERHANG,
);
export const walls = boxed(
  (view) => view.walls,
  ({ points, back = [] }) => [points, back],
);
/** What the veil is drawn from. */
export const veiling = () => state.eyes ?? state.view;

export const explored = boxed(
  () => veiling().explored,
  (rings) => rings,
);
export const sight = boxed(
  () => veiling().sight,
  (rings) => rings,
);

/** Where the ground has changed since the last call, and where the veil has. @param {boolean} afresh @param {boolean} otherScene */
export function takeDirty(afresh, otherScene) {
  if (afresh) for (const each of [terrain, walls, explored, sight]) each.forget();
  const ground = [terrain, walls].flatMap((each) => each.update());
  const veil = [explored, sight].flatMap((each) => each.update());
  veil.push(...takeLight(veiling().light, otherScene));
  return afresh ? { ground: [EVERYWHERE], veil: [] } : { ground, veil };
}
