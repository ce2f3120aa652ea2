// An area that has an effect: its look, its edge and its label. Fetched when a view first has one.
/** @import {Area, Cell, Pen, Point, Spot} from "../core/types.js" */
import { around, grown, meet } from "../core/boxes.js";
import { screenBox } from "../core/camera.js";
import { countOf } from "../core/dom.js";
import { centre, corners, least } from "../core/grid.js";
import { lengthText } from "../core/scale.js";
import { state } from "../core/state.js";
import { lookOf } from "./area_looks.js";
import { label, widthOf } from "./labels.js";
import { cached, newPen, setUp, strokeOutline } from "./pen.js";

// Pixels to a cell, and to the longer side of one area's picture.
const DENSITY = 128;
const MOST_PIXELS = 1024;
// Half of a label's height and a little, so that it sits on the edge.
const RAISED_PIXELS = 14;

const boxOf = cached((/** @type {Cell[]} */ cells) => grown(around(cells.map(centre)), 1.2));

/** Painted once, so that a frame costs one picture however much is in it. @type {WeakMap<Cell[], {look: unknown, picture: HTMLCanvasElement, density: number}>} */
const pictures = new WeakMap();

/** @param {Area["look"]} look @param {Cell[]} cells */
function pictureOf(look, cells) {
  const kept = pictures.get(cells);
  if (kept && kept.look === look) return kept;
  const [[left, top], [right, bottom]] = boxOf(cells);
  const density = Math.min(DENSITY, MOST_PIXELS / Math.max(right - left, bottom - top));
  const pen = newPen(Math.ceil((right - left) * density), Math.ceil((bottom - top) * density));
  setUp(pen, density, [left * density, top * density]);
  lookOf(look).paint(pen, cells);
  const made = { look, picture: pen.canvas, density };
  pictures.set(cells, made);
  return made;
}

/** @param {Pen} pen @param {Area["look"]} look @param {Cell[]} cells */
export function drawLook(pen, look, cells, chosen = false) {
  if (!cells.length || !meet(screenBox(), boxOf(cells))) return;
  const { picture, density } = pictureOf(look, cells);
  pen.drawImage(picture, ...boxOf(cells)[0], picture.width / density, picture.height / density);
  const { edge, dash } = lookOf(look);
  strokeOutline(pen, cells, "#1d160a55", chosen ? 0.15 : 0.085, dash);
  strokeOutline(pen, cells, edge, chosen ? 0.1 : 0.045, dash);
}

/** The middle of its lower edge. */
const footOf = cached((/** @type {Area} */ { cells }) => {
  const [[left], [right]] = boxOf(cells);
  const across = (left + right) / 2;
  const lowest = least(cells, (cell) => Math.abs(centre(cell)[0] - across) - 4 * centre(cell)[1]);
  const [x] = centre(lowest);
  const y = Math.max(...corners(lowest).map((corner) => corner[1]));
  return /** @type {Point} */ ([Math.abs(x - across) <= 0.5 ? across : x, y]);
});

/** @param {Area} area */
export function captionOf({ name, rounds, altitude_ft, hidden }) {
  const parts = [name, rounds && countOf(rounds, "round"), altitude_ft && `▲ ${lengthText(altitude_ft)}`];
  return [...parts, hidden && "hidden"].filter(Boolean).join(" · ");
}

/** @param {Pen} pen @param {Area} area @param {Cell[]} cells Those that it reaches. */
export function draw(pen, area, cells) {
  pen.globalAlpha = area.hidden ? 0.5 : 1;
  drawLook(pen, area.look, cells);
  pen.globalAlpha = 1;
  const [x, y] = footOf(area);
  label([x, y - RAISED_PIXELS / state.camera.scale], captionOf(area), "plain", 1);
}

/** The area whose label is at a spot, if this seat may change it. @param {Spot} spot */
export function labelAt({ point, touch }) {
  const { scale } = state.camera;
  return Object.entries(state.view.areas).findLast(([, area]) => {
    if (!area.effect || !area.cells.length) return false;
    const [across, down] = footOf(area).map((at, axis) => Math.abs(at - point[axis]) * scale);
    return across <= widthOf(captionOf(area), 12) / 2 + 11 && down <= (touch ? 22 : 12);
  })?.[0];
}
