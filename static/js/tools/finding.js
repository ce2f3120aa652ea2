// The note, light, mark, trap or hazard under the pointer.
/** @import {Cell, Point, Spot} from "../types.js" */
import { grown, holds } from "../boxes.js";
import { extentOf, pinRadius } from "../draw/dressing.js";
import { distance, least, nearestOn, same } from "../grid.js";
import { state } from "../state.js";

/** @typedef {Pick<Spot, "point" | "cell" | "touch">} Aim */
/** @typedef {{kind: "notes" | "lights" | "marks" | "traps" | "fixtures", id: string}} Found */

/** @param {Aim} spot @returns {Found | undefined} The nearest note or light. */
export function pinAt({ point, touch }) {
  const reach = Math.max(pinRadius(), (touch ? 20 : 8) / state.camera.scale);
  const hits = /** @type {const} */ (["notes", "lights"])
    .flatMap((kind) =>
      Object.entries(state.view[kind]).map(([id, { at }]) => ({ kind, id, gap: distance(at, point) })),
    )
    .filter(({ gap }) => gap <= reach);
  return hits.length ? least(hits, ({ gap }) => gap) : undefined;
}

/** @param {Aim} spot @returns {Found | undefined} */
export function markAt({ point, touch }) {
  const margin = (touch ? 14 : 5) / state.camera.scale;
  /** @param {Point} end @param {number} index @param {Point[]} points */
  const gap = (end, index, points) => distance(point, nearestOn(point, points[index - 1] ?? end, end));
  const hits = Object.entries(state.view.marks).filter(
    ([, mark]) =>
      holds(grown(extentOf(mark), margin), point) &&
      (mark.text || mark.points.map(gap).some((away) => away <= margin + mark.size / 2)),
  );
  return hits.length ? { kind: "marks", id: hits[hits.length - 1][0] } : undefined;
}

/** @param {"traps" | "fixtures"} kind @returns {(spot: Aim) => Found | undefined} */
const covering =
  (kind) =>
  ({ cell }) => {
    const hit = Object.entries(state.view[kind]).find(([, { cells }]) =>
      cells.some((/** @type {Cell} */ each) => same(each, cell)),
    );
    return hit && { kind, id: hit[0] };
  };

export const trapAt = covering("traps");
export const fixtureAt = covering("fixtures");
