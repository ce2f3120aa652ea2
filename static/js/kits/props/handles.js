// The frame round the selected prop, by which it is moved, turned and resized.
/** @import {Pen, Point, Prop, Spot} from "../../core/types.js" */
import { distance, least } from "../../core/grid.js";
import { state } from "../../core/state.js";
import { disc, GOLD, INK, pathOf, stroke } from "../../draw/pen.js";
import { forKeys } from "../../tools/toolbox.js";
import {
  bearing,
  cornersOf,
  covers,
  onMat,
  onProp,
  scaled,
  sized,
  snapped,
  tidied,
  wrapped,
} from "./shape.js";

/** @typedef {{job: "move" | "turn" | "resize", at: Point, side: Point}} Handle `side` is which way it lies from the middle. */

// Pixels: how near a handle a press must be, and so how far apart they stand.
const REACH = forKeys("mouse") ? 11 : 22;

/** Round a small prop the frame stands off, to leave its middle free. @param {Prop} prop */
const halfOf = ({ size }) => size.map((side) => Math.max(side / 2, (REACH * 1.5) / state.camera.scale));

/** @param {Prop} prop @returns {Handle} */
export const bodyOf = ({ at }) => ({ job: "move", at, side: [0, 0] });

/** The one that turns it comes first. @param {Prop} prop @returns {Handle[]} */
function handlesOf(prop) {
  const [long, wide] = halfOf(prop);
  /** @type {Handle[]} */
  const handles = [
    { job: "turn", at: onMat(prop, [0, -wide - (REACH * 2.4) / state.camera.scale]), side: [0, -1] },
  ];
  // Eight would hide a small one, which has only its corners.
  const roomy = Math.max(long, wide) * state.camera.scale > REACH * 2.5;
  for (const x of [-1, 0, 1])
    for (const y of [-1, 0, 1])
      if (roomy ? x || y : x && y)
        handles.push({ job: "resize", at: onMat(prop, [x * long, y * wide]), side: [x, y] });
  return handles;
}

/** @param {Prop} prop @param {Spot} spot @returns {Handle | null} */
export function handleAt(prop, { point }) {
  const reach = REACH / state.camera.scale;
  const nearest = least([bodyOf(prop), ...handlesOf(prop)], ({ at }) => distance(at, point));
  return distance(nearest.at, point) <= reach ? nearest : null;
}

/** @param {Prop} prop @param {Spot} spot */
export const isOn = (prop, { point }) => covers(prop, point, (REACH * 1.5) / state.camera.scale);

/** A corner keeps its shape, and an edge stretches it. The far side stays put. @param {Prop} prop @param {Point} side @param {Point} from @param {Spot} to */
function resized(prop, side, from, to) {
  const [start, end] = [onProp(prop, from), onProp(prop, to.point)];
  const [long, wide] = prop.size;
  const wanted = prop.size.map((length, axis) => length + side[axis] * (end[axis] - start[axis]));
  const step = to.free ? 0.01 : 0.1;
  const [kept, stepped] = [
    (wanted[0] * long + wanted[1] * wide) / (long ** 2 + wide ** 2),
    sized(wanted, step),
  ];
  const size =
    side[0] && side[1]
      ? scaled(prop.size, (Math.round((kept * long) / step) * step) / long)
      : sized(stepped.map((length, axis) => (side[axis] ? length : prop.size[axis])));
  return {
    size,
    at: tidied(
      onMat(
        prop,
        side.map((way, axis) => (way * (size[axis] - prop.size[axis])) / 2),
      ),
    ),
  };
}

/** What a drag of a handle changes. @param {Prop} prop @param {Handle} handle @param {Point} from @param {Spot} to @returns {Partial<Prop>} */
export function pulled(prop, { job, side }, from, to) {
  if (job === "turn") return { turn: wrapped(bearing(prop.at, to) + 90) };
  if (job === "resize") return resized(prop, side, from, to);
  const [x, y] = prop.at.map((at, axis) => at + to.point[axis] - from[axis]);
  return { at: snapped(prop, [x, y], to.free) };
}

/** @param {Pen} pen @param {Prop} prop */
export function drawHandles(pen, prop) {
  const [pixel, half, handles] = [1 / state.camera.scale, halfOf(prop), handlesOf(prop)];
  const frame = pathOf([cornersOf(prop, half)], true);
  frame.addPath(pathOf([[onMat(prop, [0, -half[1]]), handles[0].at]]));
  stroke(pen, frame, INK, 3.5 * pixel);
  stroke(pen, frame, GOLD, 1.5 * pixel);
  for (const { job, at } of handles)
    disc(pen, at, (job === "turn" ? 9 : 5) * pixel, job === "turn" ? GOLD : "#fff", INK, 1.5 * pixel);
  const arrow = new Path2D();
  const matrix = { a: pixel, d: pixel, e: handles[0].at[0], f: handles[0].at[1] };
  arrow.addPath(new Path2D("M4 2A4.5 4.5 0 1 1 4-2M4.5-5V-2H1.5"), matrix);
  stroke(pen, arrow, INK, 1.5 * pixel);
}
