// The map itself: paper, terrain, grid and objects.
/** @import {Cell, Ground, Painted, Pen, Point} from "../types.js" */
/** @import {Marks} from "./textures.js" */
import { bounds, cellsIn, centre, edges } from "../grid.js";
import { state } from "../state.js";
import { drawBackdrop } from "./backdrop.js";
import { lettering } from "./labels.js";
import { OBJECTS } from "./objects.js";
import { fillCells, polygon, stroke } from "./pen.js";
import { TEXTURES } from "./textures.js";

const PAPER = "#dbd4af";
const VARIANTS = 7;
// A sprite's side in cells, with room for a shadow.
const SPRITE = 1.5;
// Pixels to a cell below which marks are only noise.
const FINE = 10;

/** @type {Map<string, HTMLCanvasElement>} */
const sprites = new Map();

/** The same marks on every screen. @param {number} seed */
function seeded(seed) {
  let value = seed * 7919 + 104729;
  return () => {
    value = (value * 48271) % 2147483647;
    return value / 2147483647;
  };
}

/** @param {Pen} pen @param {string} name @param {Marks} marks @param {Point} at @param {number} variant */
function stamp(pen, name, marks, at, variant) {
  const pixels = 2 ** Math.ceil(Math.log2(Math.min(256, pen.getTransform().a)));
  const id = `${name} ${variant} ${pixels}`;
  let sprite = sprites.get(id);
  if (!sprite) {
    sprite = Object.assign(document.createElement("canvas"), {
      width: Math.ceil(pixels * SPRITE),
      height: Math.ceil(pixels * SPRITE),
    });
    const own = /** @type {Pen} */ (sprite.getContext("2d"));
    own.setTransform(pixels, 0, 0, pixels, sprite.width / 2, sprite.width / 2);
    own.lineCap = own.lineJoin = "round";
    marks(own, seeded(variant));
    sprites.set(id, sprite);
  }
  pen.drawImage(sprite, at[0] - SPRITE / 2, at[1] - SPRITE / 2, SPRITE, SPRITE);
}

/** @param {Cell} cell */
const variantOf = ([x, y]) => (Math.imul(x * 374761 + y * 668265, 1274126177) >>> 9) % VARIANTS;

/** @param {Pen} pen @param {Painted[]} painted @param {() => void} [grid] Drawn over the ground, under objects. */
export function drawTerrain(pen, painted, grid) {
  const fine = state.camera.scale >= FINE;
  for (const [feature, { fill, marks }] of Object.entries(TEXTURES)) {
    const cells = painted.filter(({ features }) => features.includes(feature)).flatMap((each) => each.cells);
    if (fill && cells.length) fillCells(pen, cells, fill);
    if (fine) for (const cell of cells) stamp(pen, feature, marks, centre(cell), variantOf(cell));
  }
  grid?.();
  for (const { cells, look, footing } of painted) {
    for (const cell of look || footing ? cells : []) {
      const [x, y] = centre(cell);
      if (look) stamp(pen, look, OBJECTS[look], [x, y], variantOf(cell));
      if (footing && fine) lettering(pen, [x + 0.24, y + 0.3], `⚠${footing}`, 0.24, "#8a3208");
    }
  }
}

/** @param {Pen} pen @param {Point} from @param {Point} to */
function drawGrid(pen, from, to) {
  const { width, height, grid } = state.view.scene;
  if (state.camera.scale < FINE) return;
  /** @type {Point[][]} */
  const lines = grid === "square" ? [] : cellsIn(from, to).flatMap((cell) => edges(cell).slice(0, 3));
  if (grid === "square") {
    for (let x = 0; x <= width; x++)
      lines.push([
        [x, 0],
        [x, height],
      ]);
    for (let y = 0; y <= height; y++)
      lines.push([
        [0, y],
        [width, y],
      ]);
  }
  stroke(pen, lines, grid === "square" ? "#4d42202b" : "#4d42203d", 1 / state.camera.scale);
}

/** Draw the part of the map between two points. @param {Pen} pen @param {Point} from @param {Point} to */
export function drawGround(pen, from, to) {
  const [[left, top], [right, bottom]] = bounds();
  polygon(
    pen,
    [
      [left, top],
      [right, top],
      [right, bottom],
      [left, bottom],
    ],
    PAPER,
  );
  drawBackdrop(pen, from, to);
  /** @param {Painted} each A block is 8 cells across, so one of its cells tells where it lies. */
  const near = (each) =>
    centre(each.cells[0]).every((part, axis) => part > from[axis] - 9 && part < to[axis] + 9);
  drawTerrain(pen, Object.values(state.view.terrain).flat().filter(near), () => drawGrid(pen, from, to));
}

/** @param {HTMLCanvasElement} canvas @param {Ground} ground */
export function drawSwatch(canvas, { features: [feature], look }) {
  const pen = /** @type {Pen} */ (canvas.getContext("2d"));
  pen.setTransform(canvas.width, 0, 0, canvas.width, canvas.width / 2, canvas.width / 2);
  for (const fill of [PAPER, TEXTURES[feature]?.fill ?? PAPER]) {
    pen.fillStyle = fill;
    pen.fillRect(-1, -1, 2, 2);
  }
  stamp(pen, look ?? feature, look ? OBJECTS[look] : TEXTURES[feature].marks, [0, 0], 1);
}
