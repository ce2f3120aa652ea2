// Mouse, pen and touch: one pointer works the tool or pans, and two zoom. A right click or a long press asks for a menu.
/** @import {Point, Spot} from "../core/types.js" */
import { canvas, hold, pixelOf, rig, toMat, zoom } from "../core/camera.js";
import { between, cellAt, distance } from "../core/grid.js";
import { changed, state } from "../core/state.js";
import { pointAt, TAP_PIXELS } from "./picking.js";
import { tool, withTool } from "./toolbox.js";

/** @type {Map<number, Point>} */
const pointers = new Map();
/** @type {{point: Point, from: Point, spread: number, scale: number, tap: boolean} | null} */
let panning = null;
/** The pointer that the tool has taken. @type {number | null} */
let working = null;

const LONG_MS = 500;
/** A press that asks for a menu, unless it moves. @type {{from: Point, at: number, right: boolean, timer: number, long?: boolean} | null} */
let asking = null;

/** Set by whoever has the menus. */
export const menus = { open(/** @type {Spot} */ _) {}, close() {} };

/** @param {PointerEvent} event */
const slackOf = ({ pointerType }) => TAP_PIXELS[pointerType === "mouse" ? "mouse" : "touch"];

/** A Mac's Control and click is a right click. @param {PointerEvent} event */
const isRight = ({ button, ctrlKey }) =>
  button === 2 || (button === 0 && ctrlKey && /Mac/.test(navigator.platform));

/** With any other tool, a finger that rests is about to draw or aim. @param {PointerEvent} event */
function beginAsking(event) {
  const [right, spot] = [isRight(event), spotOf(event)];
  if (!right && (event.pointerType === "mouse" || state.tool !== "select")) return;
  const held = () => {
    if (asking) asking.long = true;
    menus.open(spot);
  };
  asking = { from: pixelOf(event), at: event.timeStamp, right, timer: right ? 0 : setTimeout(held, LONG_MS) };
}

/** It was a drag or a pan after all, which goes on as if there had been no menu. */
function stopAsking() {
  clearTimeout(asking?.timer);
  if (asking?.long) menus.close();
  asking = null;
}

/** Whether the press was for a menu. It goes by the events' own times, which a busy page does not stretch. @param {PointerEvent} event */
function endAsking(event) {
  const wanted = asking && (asking.right || event.timeStamp - asking.at >= LONG_MS);
  if (wanted && !asking?.long && event.type === "pointerup") menus.open(spotOf(event));
  if (wanted && asking) asking.long = false;
  stopAsking();
  return Boolean(wanted);
}

/** A tablet has no keys, so the GM's Shift is on the screen. */
const shiftIsOn = () => document.getElementById("shift")?.ariaPressed === "true";

/** @param {PointerEvent} event @returns {Spot} */
function spotOf(event) {
  const point = toMat(pixelOf(event));
  const [shift, alt, touch] = [event.shiftKey || shiftIsOn(), event.altKey, event.pointerType === "touch"];
  return { point, cell: cellAt(point), free: alt || shift, shift, alt, touch };
}

function grip() {
  const [a, b = a] = [...pointers.values()];
  return { pixel: between(a, b, 0.5), spread: distance(a, b) || 1 };
}

/** @param {boolean} tap */
function startPan(tap) {
  const { pixel, spread } = grip();
  panning = { point: toMat(pixel), from: pixel, spread, scale: state.camera.scale, tap };
}

/** @param {PointerEvent} event */
function down(event) {
  if (document.activeElement instanceof HTMLElement) document.activeElement.blur();
  stopAsking();
  if (working !== null && tool().waypoint?.()) return;
  if (working !== null) tool().cancel?.();
  // The pointer of an event that was held back may be gone.
  if (event.eventPhase !== Event.NONE) canvas.setPointerCapture(event.pointerId);
  pointers.set(event.pointerId, pixelOf(event));
  const primary = pointers.size === 1 && event.button === 0 && !isRight(event);
  if (pointers.size === 1) beginAsking(event);
  working = primary && tool().down(spotOf(event)) ? event.pointerId : null;
  if (working === null) startPan(primary);
  changed();
}

/** @param {PointerEvent} event */
function move(event) {
  if (pointers.has(event.pointerId)) pointers.set(event.pointerId, pixelOf(event));
  pointAt(pointers.size ? null : spotOf(event));
  if (asking && distance(pixelOf(event), asking.from) >= slackOf(event)) stopAsking();
  if (panning) {
    rig.touchedAt = performance.now();
    const { pixel, spread } = grip();
    panning.tap &&= distance(pixel, panning.from) < slackOf(event);
    if (!panning.tap && !asking) hold(panning.point, pixel, (panning.scale * spread) / panning.spread);
  } else if (working === null || working === event.pointerId) {
    // A second mouse button arrives as a move.
    if (event.button === 2 && event.buttons & 2) tool().waypoint?.();
    tool().move?.(spotOf(event), working !== null);
  }
}

/** @param {PointerEvent} event */
function up(event) {
  if (!pointers.delete(event.pointerId)) return;
  const finished = !endAsking(event) && event.type === "pointerup";
  if (working !== null && finished) tool().up?.(spotOf(event));
  else if (working !== null) tool().cancel?.();
  else if (panning?.tap && finished) tool().tap?.(spotOf(event));
  working = panning = null;
  if (pointers.size) startPan(false);
  changed();
}

/** A finger leaves whenever it lifts, and its tool goes on from there. @param {PointerEvent} event */
function leave({ pointerType }) {
  pointAt(null);
  if (pointerType === "touch" || !tool().leave) return;
  tool().leave?.();
  changed();
}

/** @param {WheelEvent} event */
function wheel(event) {
  event.preventDefault();
  rig.touchedAt = performance.now();
  // A trackpad's pinch arrives as small steps with Ctrl held.
  const pixels = event.deltaY * (event.deltaMode ? 30 : 1) * (event.ctrlKey ? 5 : 1);
  zoom(Math.exp(-Math.max(-200, Math.min(200, pixels)) / 600), pixelOf(event));
}

export function watchPointers() {
  canvas.addEventListener("pointerdown", withTool(down));
  canvas.addEventListener("pointermove", withTool(move));
  canvas.addEventListener("pointerup", withTool(up));
  canvas.addEventListener("pointercancel", withTool(up));
  canvas.addEventListener("pointerleave", leave);
  canvas.addEventListener("wheel", wheel, { passive: false });
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
}
