// A camera with nobody at it, for a shared screen or a replay.
/** @import {Cue, Point, View} from "../core/types.js" */
import { around, grown, holds } from "../core/boxes.js";
import { canvas, hold, rig, screenBox, screenCentre, toMat } from "../core/camera.js";
import { between, centre } from "../core/grid.js";
import { state } from "../core/state.js";
import { stillness } from "../draw/effects.js";
import { whereItHappens } from "./follow.js";

const GLIDE_MS = 600;
// Cells round the action, and the most pixels that a cell is given.
const [MARGIN, CLOSEST] = [3, 110];
let gliding = 0;

/** Miniatures stand on the glass, so at life size the grid moves by whole cells. @param {Point} from @param {Point} to @returns {Point} */
function inWholeCells(from, to) {
  const [origin, stride] = [centre([0, 0]), centre([2, 2])];
  const [x, y] = [0, 1].map((axis) => {
    const step = stride[axis] - origin[axis] === 2 ? 1 : stride[axis] - origin[axis];
    return from[axis] + Math.round((to[axis] - from[axis]) / step) * step;
  });
  return [x, y];
}

/** Fill the screen with a box, or at life size put its middle in the middle. @param {[Point, Point]} box */
export function glideTo([low, high], closest = CLOSEST) {
  const [from, start, scale] = [toMat(screenCentre()), performance.now(), state.camera.scale];
  const to = rig.scale ? inWholeCells(from, between(low, high, 0.5)) : between(low, high, 0.5);
  const fits = Math.min(
    canvas.clientWidth / (high[0] - low[0]),
    canvas.clientHeight / (high[1] - low[1]),
    closest,
  );
  function frame() {
    const share =
      stillness.matches || document.hidden ? 1 : Math.min(1, (performance.now() - start) / GLIDE_MS);
    const eased = 1 - (1 - share) ** 3;
    hold(between(from, to, eased), screenCentre(), scale * (fits / scale) ** eased, false);
    if (share < 1) gliding = requestAnimationFrame(frame);
  }
  cancelAnimationFrame(gliding);
  frame();
}

/**
 * It moves only for what is off the screen or too small to follow.
 * @param {View | null} before @param {Cue[]} cues @param {number} wanted Pixels to a cell.
 */
export function followAction(before, cues, wanted) {
  const points = whereItHappens(before, cues);
  if (!points.length) return;
  const box = grown(around(points), MARGIN);
  const inSight = points.every((point) => holds(grown(screenBox(), -1.5), point));
  if (!inSight || (!rig.scale && state.camera.scale < wanted * 0.75)) glideTo(box, wanted);
}
