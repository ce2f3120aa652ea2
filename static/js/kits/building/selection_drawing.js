// What the Arrange tool has picked out, and where it would land.
/** @import {Box} from "../../core/boxes.js" */
/** @import {Contents} from "./selection.js" */
/** @import {Pen, Point} from "../../core/types.js" */
import { grown } from "../../core/boxes.js";
import { boxOf, middle } from "../../core/grid.js";
import { state } from "../../core/state.js";
import { drawHazard } from "../../draw/fixtures.js";
import { drawTerrain } from "../../draw/map/ground.js";
import { drawWalls } from "../../draw/map/walls.js";
import {
  drawLight,
  drawMark,
  drawNote,
  drawRange,
  drawTrap,
  extentOf,
  pinRadius,
} from "../../draw/markers.js";
import { cached, disc, fillCells, fillPath, pathOf, stroke, strokeOutline } from "../../draw/pen.js";
import { drawPiece, radiusOf } from "../../draw/tokens.js";

const BLUE = "#2f81f7";
// More than this, and only outlines keep up with the pointer.
const DETAILED = 1500;

const wallLines = cached((/** @type {Contents} */ { walls }) =>
  pathOf(walls.flat().map(({ points }) => points)),
);

/** @param {Pen} pen @param {Box} box @param {string} [fill] */
export function drawFrame(pen, box, fill) {
  const [path, pixel] = [pathOf([boxOf(...box)], true), 1 / state.camera.scale];
  if (fill) fillPath(pen, path, fill);
  stroke(pen, path, "#fff", 3 * pixel);
  stroke(pen, path, BLUE, 2 * pixel, [6 * pixel, 6 * pixel]);
}

/** @param {Pen} pen @param {Contents} contents */
export function drawSelected(pen, contents) {
  const { cells, tokens, marks, notes, traps, lights, fixtures, frame } = contents;
  const width = 2.5 / state.camera.scale;
  if (lights.length === 1 && !cells.length) drawRange(pen, lights[0]);
  fillCells(pen, cells, `${BLUE}38`);
  stroke(pen, wallLines(contents), BLUE, Math.max(0.09, width));
  for (const each of [...traps, ...fixtures]) strokeOutline(pen, each.cells, BLUE, width);
  for (const mark of marks) stroke(pen, pathOf([boxOf(...extentOf(mark))], true), BLUE, width / 2);
  for (const { at } of [...notes, ...lights]) disc(pen, at, pinRadius() * 1.35, null, BLUE, width);
  for (const token of tokens) disc(pen, middle(token), radiusOf(token) + 0.05, "#fff", BLUE, width * 2);
  drawFrame(pen, grown(frame, 0.2));
}

/** @param {Pen} pen @param {Contents} contents @param {Point} by */
export function drawGhost(pen, contents, by) {
  const { walls, cells, painted, tokens, marks, notes, traps, lights, fixtures } = contents;
  pen.save();
  pen.translate(...by);
  pen.globalAlpha = 0.8;
  if (cells.length + walls.flat().length <= DETAILED) {
    drawTerrain(pen, painted);
    drawWalls(pen, walls.flat());
    for (const mark of marks) drawMark(pen, mark);
    for (const fixture of fixtures) drawHazard(pen, fixture);
    for (const trap of traps) drawTrap(pen, trap);
    for (const light of lights) drawLight(pen, light);
    for (const note of notes) drawNote(pen, note);
    for (const token of tokens) drawPiece(pen, token, middle(token));
    drawFrame(pen, grown(contents.frame, 0.2));
  } else drawSelected(pen, contents);
  pen.restore();
}
