// The note, light, mark, trap or prop under the pointer.
/** @import {Point, Prop, Spot} from "../../core/types.js" */
import { grown, holds } from "../../core/boxes.js";
import { distance, least, nearestOn, same } from "../../core/grid.js";
import { state } from "../../core/state.js";
import { extentOf, pinRadius } from "../../draw/markers.js";
import { byHeight } from "../../draw/props/index.js";
import { covers } from "../props/shape.js";

/** @typedef {Pick<Spot, "point" | "cell" | "touch">} Aim */
/** @typedef {{kind: "notes" | "lights" | "marks" | "traps" | "props", id: string}} Found */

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

/** @param {Aim} spot @returns {Found | undefined} */
export function trapAt({ cell }) {
  const hit = Object.entries(state.view.traps).find(([, { cells }]) =>
    cells.some((each) => same(each, cell)),
  );
  return hit && { kind: "traps", id: hit[0] };
}

/** @param {Pick<Spot, "point" | "touch">} spot @param {(prop: Prop) => boolean} counts @returns {Found | undefined} The topmost. */
export function propAt({ point, touch }, counts = () => true) {
  const smallest = (touch ? 18 : 6) / state.camera.scale;
  const hit = Object.entries(state.view.props)
    .filter(([, prop]) => covers(prop, point, smallest) && counts(prop))
    .sort(([, a], [, b]) => byHeight(a, b))
    .at(-1);
  return hit && { kind: "props", id: hit[0] };
}
