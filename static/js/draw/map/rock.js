// The solid rock around a dungeon: dark, with bundles of hatching.
/** @import {Pen} from "../../core/types.js" */
import { line, newPen, stroke, TAU } from "../pen.js";

export const ROCK = "#565046";
// The pattern repeats after this many cells.
const SIDE = 4;
const BUNDLES = 8;

/** By pixels to a cell. @type {Map<number, HTMLCanvasElement>} */
const sheets = new Map();

/** @param {number} pixels @param {() => number} random */
function sheetOf(pixels, random) {
  const pen = newPen(SIDE * pixels);
  const sheet = pen.canvas;
  pen.fillStyle = ROCK;
  pen.fillRect(0, 0, sheet.width, sheet.height);
  pen.lineCap = "round";
  const bundles = Array.from({ length: BUNDLES ** 2 }, () => [random(), random(), random()]);
  const strokes = [-0.13, 0, 0.13].map((y) => line(-0.2, y, 0.2, y));
  // One ring more than fits, so that the edges of the sheet match.
  for (let column = -1; column <= BUNDLES; column++) {
    for (let row = -1; row <= BUNDLES; row++) {
      const [dx, dy, turn] = bundles[((column + BUNDLES) % BUNDLES) * BUNDLES + ((row + BUNDLES) % BUNDLES)];
      const [x, y] = [column + dx * 0.3, row + dy * 0.3].map((at) => (at * sheet.width) / BUNDLES);
      pen.setTransform(pixels, 0, 0, pixels, x, y);
      pen.rotate(turn * TAU);
      stroke(pen, strokes, "#47423a", 0.03);
    }
  }
  return sheet;
}

/** A fill for a pen in cell units. @param {Pen} pen @param {number} pixels To a cell. @param {() => number} random */
export function hatching(pen, pixels, random) {
  const sheet = sheets.get(pixels) ?? sheetOf(pixels, random);
  sheets.set(pixels, sheet);
  const pattern = /** @type {CanvasPattern} */ (pen.createPattern(sheet, "repeat"));
  pattern.setTransform(new DOMMatrix().scale(1 / pixels));
  return pattern;
}
