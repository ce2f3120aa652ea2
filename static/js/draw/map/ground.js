// The map itself: paper, terrain, grid and objects.
/** @import {Cell, Ground, Painted, Pen, Point, Rings} from "../../core/types.js" */
/** @import {Box} from "../../core/boxes.js" */
/** @import {Marks} from "./textures.js" */
import { grown, meet } from "../../core/boxes.js";
import { bounds, boxOf, cellsIn, centre, corners, edges } from "../../core/grid.js";
import { state } from "../../core/state.js";
import { lettering } from "../labels.js";
import { fillPath, line, newPen, ringsPath, stroke } from "../pen.js";
import { drawBackdrop } from "./backdrop.js";
import { OVERHANG, terrain } from "./dirty.js";
import { hatching, ROCK } from "./rock.js";
import { OBJECTS, TEXTURES } from "./textures.js";

const PAPER = "#dbd4af";
const AIR = "#c9dcea";
const VARIANTS = 7;
// A sprite's side in cells, with room for a shadow.
const SPRITE = 1.5;
// Pixels to a cell below which marks are only noise.
const FINE = 10;

/** @type {Map<string, HTMLCanvasElement>} */
const sprites = new Map();

/** Cliffs and slopes, once their kit has come. @type {{draw?(pen: Pen, box: Box): void, heedsVeil?(box: Box): boolean}} */
export const relief = {};

/** The same marks on every screen. @param {number} seed */
function seeded(seed) {
  let value = seed * 7919 + 104729;
  return () => {
    value = (value * 48271) % 2147483647;
    return value / 2147483647;
  };
}

/** Sprites come in a few sizes, each at least as sharp as the pen. @param {Pen} pen */
const sharpness = (pen) => 2 ** Math.ceil(Math.log2(Math.min(256, pen.getTransform().a)));

/** @param {string} name @param {Marks} marks @param {number} variant @param {number} pixels To a cell. */
function spriteOf(name, marks, variant, pixels) {
  const id = `${name} ${variant} ${pixels}`;
  let sprite = sprites.get(id);
  if (!sprite) {
    const own = newPen(Math.ceil(pixels * SPRITE));
    sprite = own.canvas;
    own.setTransform(pixels, 0, 0, pixels, sprite.width / 2, sprite.width / 2);
    own.lineCap = own.lineJoin = "round";
    marks(own, seeded(variant));
    sprites.set(id, sprite);
  }
  return sprite;
}

/** @param {Pen} pen @param {HTMLCanvasElement} sprite @param {Point} at */
const stamp = (pen, sprite, [x, y]) => pen.drawImage(sprite, x - SPRITE / 2, y - SPRITE / 2, SPRITE, SPRITE);

/** @param {Cell} cell */
const variantOf = ([x, y]) => (Math.imul(x * 374761 + y * 668265, 1274126177) >>> 9) % VARIANTS;

/** @param {Cell} cell @param {Rings} [part] @returns {Rings} */
function ringsOf(cell, part) {
  const [x, y] = centre(cell);
  return part?.map((ring) => ring.map(([dx, dy]) => [x + dx, y + dy])) ?? [corners(cell)];
}

/** @param {Pen} pen @param {string} feature @param {Painted[]} painted Those that have it. */
function drawFeature(pen, feature, painted) {
  const { fill, marks, floor } = TEXTURES[feature];
  const { base, grid } = state.view.scene;
  // Outside a floor's edge lies solid rock or open air, or else more of the same brush or water.
  const spots = painted.flatMap(({ cells, part }) =>
    cells.map((cell) => ({ cell, part: floor || base !== "field" ? part : undefined })),
  );
  if (fill) fillPath(pen, ringsPath(spots.flatMap(({ cell, part }) => ringsOf(cell, part))), fill, "evenodd");
  if (state.camera.scale < FINE) return;
  const pixels = sharpness(pen);
  // A floor's marks run to the cell's edge, which on hexes is not the sprite's.
  /** @type {Marks} */
  const trimmed = (own, random) => {
    const [x, y] = centre([0, 0]);
    own.clip(ringsPath([corners([0, 0]).map((corner) => [corner[0] - x, corner[1] - y])]));
    marks(own, random);
  };
  for (const { cell, part } of spots) {
    if (part) {
      pen.save();
      pen.clip(ringsPath(ringsOf(cell, part)), "evenodd");
    }
    const sprite = spriteOf(`${feature} ${grid}`, floor ? trimmed : marks, variantOf(cell), pixels);
    stamp(pen, sprite, centre(cell));
    if (part) pen.restore();
  }
}

/** @param {Pen} pen @param {Painted[]} painted @param {() => void} [grid] Drawn over the ground, under objects. */
export function drawTerrain(pen, painted, grid) {
  for (const [feature, { floor }] of Object.entries(TEXTURES)) {
    const having = painted.filter(({ features }) => features.includes(feature));
    // A floor is something built over a picture. Other terrain only marks what the picture shows.
    pen.globalAlpha = state.view.scene.backdrop && !floor ? 0.4 : 1;
    if (having.length) drawFeature(pen, feature, having);
  }
  pen.globalAlpha = 1;
  const bridges = painted.filter(({ bridge }) => bridge);
  if (bridges.length) drawFeature(pen, "planks", bridges);
  grid?.();
  const [fine, pixels] = [state.camera.scale >= FINE, sharpness(pen)];
  for (const { cells, look, footing } of painted) {
    for (const cell of look || footing ? cells : []) {
      const [x, y] = centre(cell);
      if (look) stamp(pen, spriteOf(look, OBJECTS[look], variantOf(cell), pixels), [x, y]);
      if (footing && fine) lettering(pen, [x + 0.24, y + 0.3], `⚠${footing}`, 0.24, "#8a3208");
    }
  }
}

/** @param {Pen} pen @param {Point} from @param {Point} to */
function drawGrid(pen, from, to) {
  const { width, height, grid, backdrop } = state.view.scene;
  if (state.camera.scale < FINE) return;
  /** @type {Point[][]} */
  const lines = grid === "square" ? [] : cellsIn(from, to).flatMap((cell) => edges(cell).slice(0, 3));
  if (grid === "square") {
    for (let x = Math.max(0, Math.ceil(from[0])); x <= Math.min(width, to[0]); x++)
      lines.push(line(x, 0, x, height));
    for (let y = Math.max(0, Math.ceil(from[1])); y <= Math.min(height, to[1]); y++)
      lines.push(line(0, y, width, y));
  }
  const colour = backdrop ? "#00000022" : grid === "square" ? "#4d42202b" : "#4d42203d";
  stroke(pen, lines, colour, 1 / state.camera.scale);
}

/** Draw the part of the map in a box. @param {Pen} pen @param {Box} box */
export function drawGround(pen, box, grid = true) {
  const { scene } = state.view;
  const hatched = scene.base === "rock" && state.camera.scale >= FINE;
  fillPath(
    pen,
    ringsPath([boxOf(...bounds())]),
    hatched ? hatching(pen, sharpness(pen), seeded(1)) : ({ rock: ROCK, air: AIR }[scene.base] ?? PAPER),
  );
  drawBackdrop(pen, ...box);
  const reach = grown(box, OVERHANG);
  /** @param {Cell} cell */
  const near = (cell) => meet(reach, [centre(cell), centre(cell)]);
  const painted = terrain
    .near(box)
    .flat()
    .map((each) => ({ ...each, cells: each.cells.filter(near) }))
    .filter(({ cells }) => cells.length);
  drawTerrain(pen, painted, () => {
    if (grid) drawGrid(pen, ...box);
    relief.draw?.(pen, box);
  });
}

/** @param {HTMLCanvasElement} canvas @param {Ground} ground */
export function drawSwatch(canvas, { features: [feature], look }) {
  const pen = /** @type {Pen} */ (canvas.getContext("2d"));
  pen.setTransform(canvas.width, 0, 0, canvas.width, canvas.width / 2, canvas.width / 2);
  for (const fill of [PAPER, TEXTURES[feature]?.fill ?? PAPER]) {
    pen.fillStyle = fill;
    pen.fillRect(-1, -1, 2, 2);
  }
  const marks = look ? OBJECTS[look] : TEXTURES[feature].marks;
  stamp(pen, spriteOf(look ?? feature, marks, 1, sharpness(pen)), [0, 0]);
}
