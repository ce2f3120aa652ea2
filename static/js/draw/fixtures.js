// A rule set's hazards, and the objects that lie on the mat.
/** @import {Button, Cell, Pen, Point} from "../types.js" */
import { centre, distance, key, least } from "../grid.js";
import { state } from "../state.js";
import { lettering } from "./labels.js";
import { fillCells, INK, line, once, pathOf, polygon, regionOf, stroke, strokeOutline } from "./pen.js";

/**
 * @typedef {object} Fixture
 * @property {string} kind
 * @property {Cell[]} cells None, if it is everywhere on the scene.
 * @property {string} name
 * @property {string} note
 * @property {string} colour
 * @property {boolean} painted
 * @property {boolean} [hidden]
 * @property {Record<string, unknown>} [details]
 * @property {Button[]} [buttons]
 */

/** @returns {Record<string, Fixture>} */
export const fixtures = () => Reflect.get(state.view, "fixtures");

/** @type {WeakMap<Cell[], Path2D>} */
const hatches = new WeakMap();

/** @param {Pen} pen @param {Cell[]} cells @param {string} colour */
export function drawHazard(pen, cells, colour, hidden = false) {
  fillCells(pen, cells, colour + (hidden ? "14" : "33"));
  const marks = () => pathOf(cells.map(centre).map(([x, y]) => line(x - 0.2, y + 0.2, x + 0.2, y - 0.2)));
  pen.save();
  pen.clip(regionOf(cells));
  stroke(pen, once(hatches, cells, marks), `${colour}88`, 0.05);
  pen.restore();
  strokeOutline(pen, cells, colour, 0.05, hidden ? [0.04, 0.14] : []);
}

/** @param {Pen} pen @param {Fixture} object @param {number} below How many lie on the cell already. */
function drawObject(pen, { cells, colour, name }, below) {
  const [x, y] = centre(cells[0]);
  /** @type {Point[]} */
  const shape = [
    [x, y - 0.22],
    [x + 0.22, y],
    [x, y + 0.22],
    [x - 0.22, y],
  ];
  const height = 11 / state.camera.scale;
  polygon(pen, shape, colour, INK);
  lettering(pen, [x, y + 0.36 + below * height * 1.1], name, height);
}

/** @param {Pen} pen */
export function drawFixtures(pen) {
  const placed = Object.values(fixtures()).filter(({ cells }) => cells.length);
  for (const { cells, colour, hidden, name, painted } of placed) {
    if (!painted) continue;
    drawHazard(pen, cells, colour, hidden);
    const top = centre(least(cells, (cell) => distance(cell, cells[0])));
    lettering(pen, top, name, 12 / state.camera.scale, colour);
  }
  /** @type {Map<string, number>} */
  const piles = new Map();
  for (const object of placed.filter(({ painted }) => !painted)) {
    const below = piles.get(key(object.cells[0])) ?? 0;
    piles.set(key(object.cells[0]), below + 1);
    drawObject(pen, object, below);
  }
}
