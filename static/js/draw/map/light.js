// The light that the server says falls on each block, as small pictures to shade the map with.
/** @import {Box} from "../../core/boxes.js" */
/** @import {Pen, Point} from "../../core/types.js" */
import { grown, meet } from "../../core/boxes.js";
import { changed } from "../../core/state.js";
import { newPen } from "../pen.js";

/** @typedef {[red: number, green: number, blue: number]} Colour */
/** What the map is multiplied by where no lamp shines. @typedef {{unlit: Colour, sensed: Colour}} Shades */
/** @typedef {{box: Box, planes: Uint8Array, painted?: {shades: Shades, shade: Pen, grey: Pen | null, gloom: Pen | null}}} Tile */

const [BLOCK, PER_CELL] = [16, 4];
const SIDE = BLOCK * PER_CELL;
const PLANE = SIDE * SIDE;
const [SENSED, DARKNESS] = [2, 3];
const GLOOM = [40, 20, 72, 255];
const GAIN = 1.12;
// How far a tile's colours are spread, in cells.
const SPREAD = 1;
// In pixels: far enough that only a shape's shadow is on the canvas.
export const ASIDE = 8192;

/** @type {Map<string, Tile>} */
const tiles = new Map();
/** @type {Record<string, string>} */
let wanted = {};
/** @type {Box[]} */
const arrivals = [];

/** @param {string} text */
async function unpack(text) {
  const packed = new Blob([Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0))]);
  const stream = packed.stream().pipeThrough(new DecompressionStream("deflate"));
  return new Uint8Array(await new Response(stream).arrayBuffer());
}

/** What was last unpacked stays until all of the new is, so that the light moves as one. @param {Record<string, string>} section */
async function catchUp(section) {
  const fresh = Object.entries(section).filter(([id, text]) => shown[id] !== text);
  const planes = await Promise.all(fresh.map(([, text]) => unpack(text)));
  if (section !== wanted) return;
  for (const [id, { box }] of tiles) if (!section[id] && tiles.delete(id)) arrivals.push(box);
  for (const [index, [id]] of fresh.entries()) {
    const corner = /** @type {Point} */ (id.split(":").map((number) => Number(number) * BLOCK));
    /** @type {Box} */
    const box = [corner, [corner[0] + BLOCK, corner[1] + BLOCK]];
    tiles.set(id, { box, planes: planes[index] });
    arrivals.push(box);
  }
  shown = section;
  if (arrivals.length) changed();
}

let shown = wanted;

/** Where the light has changed since the last call. @param {Record<string, string>} section @param {boolean} afresh */
export function takeLight(section, afresh) {
  if (afresh) {
    tiles.clear();
    shown = wanted = {};
  }
  if (section !== wanted) {
    wanted = section;
    catchUp(section);
  }
  return arrivals.splice(0).map((box) => grown(box, SPREAD));
}

/** @param {Tile} tile @param {Shades} shades */
function paint({ planes }, shades) {
  const [shade, grey, gloom] = [0, 1, 2].map(() => new ImageData(SIDE, SIDE));
  const kinds = planes.subarray(3 * PLANE);
  for (let at = 0; at < PLANE; at++) {
    const kind = kinds[at];
    if (kind === DARKNESS) gloom.data.set(GLOOM, 4 * at);
    if (!kind) continue;
    const base = kind === SENSED ? shades.sensed : shades.unlit;
    const strength = Math.max(planes[at], planes[PLANE + at], planes[2 * PLANE + at]) / 255;
    for (let channel = 0; channel < 3; channel++)
      shade.data[4 * at + channel] = base[channel] * (1 - strength) + planes[channel * PLANE + at] * GAIN;
    shade.data[4 * at + 3] = 255;
    if (kind === SENSED) grey.data[4 * at + 3] = 255 * (1 - 3 * strength);
  }
  /** @param {ImageData} image */
  const held = (image) => {
    const pen = newPen(SIDE);
    pen.putImageData(image, 0, 0);
    return pen;
  };
  /** @param {number} kind @param {ImageData} image */
  const ifAny = (kind, image) => (kinds.includes(kind) ? held(image) : null);
  return { shades, shade: held(shade), grey: ifAny(SENSED, grey), gloom: ifAny(DARKNESS, gloom) };
}

const scratch = newPen(1);

/**
 * Draws the shade, where colour is lost, or magical darkness, over a box. A pixel that a wall or the edge of sight
 * cuts is not sent, so its neighbours are spread over it.
 * @param {Pen} pen @param {Box} box @param {Shades} shades @param {"shade" | "grey" | "gloom"} layer @param {number} spreads
 */
export function drawLight(pen, box, shades, layer, spreads) {
  const reach = grown(box, SPREAD);
  const images = [];
  for (const tile of tiles.values()) {
    if (!meet(reach, tile.box)) continue;
    if (tile.painted?.shades !== shades) tile.painted = paint(tile, shades);
    const image = tile.painted[layer]?.canvas;
    if (image) images.push({ image, at: tile.box[0] });
  }
  if (!images.length) return;
  const [left, top] = reach[0].map(Math.floor);
  const [width, height] = [Math.ceil(reach[1][0]) - left, Math.ceil(reach[1][1]) - top];
  const { canvas } = scratch;
  Object.assign(canvas, { width: width * PER_CELL, height: height * PER_CELL });
  for (const { image, at } of images)
    scratch.drawImage(image, (at[0] - left) * PER_CELL, (at[1] - top) * PER_CELL);
  scratch.globalCompositeOperation = "destination-over";
  for (let pass = 0; pass < spreads; pass++)
    for (const way of [1, -1]) {
      scratch.drawImage(canvas, way, 0);
      scratch.drawImage(canvas, 0, way);
    }
  if (layer === "gloom") {
    // Only its shadow, which is blurred.
    const { a } = pen.getTransform();
    pen.save();
    Object.assign(pen, {
      shadowColor: `rgb(${GLOOM.slice(0, 3)})`,
      shadowBlur: 0.4 * a,
      shadowOffsetX: ASIDE,
    });
    pen.drawImage(canvas, left - ASIDE / a, top, width, height);
    return pen.restore();
  }
  // Half of each pixel's neighbour, which takes the steps out of a shadow's edge.
  Object.assign(scratch, { globalCompositeOperation: "source-atop", globalAlpha: 0.5 });
  scratch.drawImage(canvas, 1, 0);
  scratch.drawImage(canvas, 0, 1);
  pen.drawImage(canvas, left - 0.5 / PER_CELL, top - 0.5 / PER_CELL, width, height);
}
