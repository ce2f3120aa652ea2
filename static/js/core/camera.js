/** @import {Point} from "./types.js" */

import { around, grown } from "./boxes.js";
import { find } from "./dom.js";
import { between, bounds } from "./grid.js";
import { changed, state } from "./state.js";

export const canvas = find("#mat", HTMLCanvasElement);
const { camera } = state;
const [MIN_SCALE, MAX_SCALE] = [1, 220];
// Pixels to a cell: below the first, tokens are hard to follow, so a look at them takes the second.
export const [COMFORTABLE, CLOSE] = [24, 40];
// Cells around a token, for its name, its dice and its words.
const ELBOW_ROOM = 1.6;
const BAR_PIXELS = 60;
// Cells shown past the map's sides, and past its top and bottom, where the banner and the bar lie.
const SURROUND = /** @type {const} */ ([1.5, 3.5]);

/**
 * A shared screen can fix the `scale`, and end the camera's own moves towards what happens.
 * `byHand` is false after one of those. `touchedAt` is when a pointer last panned or zoomed.
 */
export const rig = { scale: 0, roams: true, byHand: true, touchedAt: -Infinity };

/** @param {Point} point @returns {Point} Pixels from the canvas's top left. */
export const toScreen = ([x, y]) => [(x - camera.x) * camera.scale, (y - camera.y) * camera.scale];

/** @param {Point} pixel @returns {Point} */
export const toMat = ([x, y]) => [x / camera.scale + camera.x, y / camera.scale + camera.y];

/** @param {MouseEvent} event @returns {Point} */
export function pixelOf(event) {
  const box = canvas.getBoundingClientRect();
  return [event.clientX - box.left, event.clientY - box.top];
}

/** Keys work the mat unless something else has the focus. @param {EventTarget | null} target */
export const isOnMat = (target) => target === canvas || target === document.body;

/** @returns {Point} */
export const screenCentre = () => [canvas.clientWidth / 2, canvas.clientHeight / 2];

/** What the screen shows of the mat. @returns {[Point, Point]} */
export const screenBox = () => [toMat([0, 0]), toMat([canvas.clientWidth, canvas.clientHeight])];

/** Whether it is on the screen, and under no button or card. @param {Point} point */
export function isTappable(point) {
  const [[x, y], { left, top }] = [toScreen(point), canvas.getBoundingClientRect()];
  return document.elementFromPoint(left + x, top + y) === canvas;
}

/** Put a point of the mat under a pixel. @param {Point} point @param {Point} pixel @param {number} scale */
export function hold(point, pixel, scale = camera.scale, byHand = true) {
  camera.scale = rig.scale || Math.max(MIN_SCALE, Math.min(MAX_SCALE, scale));
  rig.byHand = byHand;
  const [low, high] = bounds();
  const half = screenCentre().map((pixels) => pixels / camera.scale);
  // The middle of the screen stays over the map, so that it cannot be lost.
  [camera.x, camera.y] = [0, 1].map((axis) => {
    const wanted = point[axis] - pixel[axis] / camera.scale;
    return Math.max(low[axis] - half[axis], Math.min(high[axis] - half[axis], wanted));
  });
  changed();
}

/** @param {number} factor @param {Point} pixel */
export const zoom = (factor, pixel = screenCentre()) => hold(toMat(pixel), pixel, camera.scale * factor);

export function fit() {
  const [low, high] = bounds();
  const fits = [canvas.clientWidth / (high[0] - low[0]), canvas.clientHeight / (high[1] - low[1])];
  // A map of nearly the screen's shape fills it, in place of leaving slivers.
  const scale = Math.max(...fits) < Math.min(...fits) * 1.03 ? Math.max(...fits) : Math.min(...fits);
  hold(between(low, high, 0.5), screenCentre(), Math.min(scale, 80));
}

/** Close in on a point, as near the middle as leaves the screen filled with map. @param {Point} point */
export function closeInOn(point) {
  const [low, high] = grown(bounds(), ...SURROUND);
  const [x, y] = screenCentre().map((pixels, axis) => {
    const half = Math.min(pixels / (rig.scale || CLOSE), (high[axis] - low[axis]) / 2);
    return Math.max(low[axis] + half, Math.min(high[axis] - half, point[axis]));
  });
  hold([x, y], screenCentre(), CLOSE);
}

/** The present scale, unless tokens are too small to follow at it. */
export const followable = () => (camera.scale < COMFORTABLE ? CLOSE : camera.scale);

/** @param {Point} point */
export function bringIntoView(point) {
  const [x, y] = toScreen(point);
  const inside = x > 60 && y > 80 && x < canvas.clientWidth - 60 && y < canvas.clientHeight - 100;
  if (!inside && rig.roams) hold(point, screenCentre(), camera.scale, false);
}

/**
 * Show all these points, close enough to follow, and move the camera no more than that takes.
 * @param {Point[]} points
 * @param {HTMLElement} cover Something that lies over the top of the mat.
 */
export function takeIn(points, cover) {
  const top = cover.getBoundingClientRect().bottom - canvas.getBoundingClientRect().top;
  contain(points, ELBOW_ROOM, followable(), top, BAR_PIXELS);
}

/**
 * Pan no more than it takes to show these points, at the scale wanted if they fit.
 * @param {Point[]} points
 * @param {number} elbowRoom In cells.
 * @param {number} wanted
 */
export function contain(points, elbowRoom, wanted, top = 0, bottom = 0) {
  if (!points.length) return;
  const [low, high] = grown(around(points), elbowRoom);
  const room = [canvas.clientWidth, canvas.clientHeight - top - bottom];
  if (room[1] < CLOSE || !rig.roams) return;
  const fits = Math.min(room[0] / (high[0] - low[0]), room[1] / (high[1] - low[1]));
  const scale = Math.min(fits, wanted);
  const centre = between(low, high, 0.5);
  /** @param {0 | 1} axis @param {number} edge */
  const nearest = (axis, edge) => {
    const half = ((high[axis] - low[axis]) * scale) / 2;
    return Math.max(edge + half, Math.min(edge + room[axis] - half, toScreen(centre)[axis]));
  };
  hold(centre, [nearest(0, 0), nearest(1, top)], scale, false);
}
