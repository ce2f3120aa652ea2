// An area that has an effect: its look, its edge and its label. Fetched when a view first has one.
/** @import {Area, Cell, Pen} from "../core/types.js" */
import { around, grown, meet } from "../core/boxes.js";
import { screenBox } from "../core/camera.js";
import { centre } from "../core/grid.js";
import { drawHaze, isFaceOnly, obscures } from "./area_haze.js";
import { drawCaptions } from "./area_labels.js";
import { lookOf } from "./area_looks.js";
import { cached, newPen, setUp, strokeOutline } from "./pen.js";

export { labelAt } from "./area_labels.js";

// Pixels to a cell, and to the longer side of one area's picture.
const DENSITY = 128;
const MOST_PIXELS = 1024;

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

/** What is only a glow goes under what lies on the ground, and a cloud over both. @param {Area} area */
const layerOf = (area) => (obscures(area) ? 2 : area.look === "holy" || !area.look ? 0 : 1);

/** @param {Pen} pen @param {Area[]} areas */
export function draw(pen, areas) {
  for (const area of areas.sort((a, b) => layerOf(a) - layerOf(b))) {
    pen.globalAlpha = area.hidden ? 0.5 : 1;
    if (isFaceOnly(area)) drawHaze(pen, area);
    else drawLook(pen, area.look, area.cells);
  }
  pen.globalAlpha = 1;
  drawCaptions();
}
