// Pen strokes, text, traps, lights, notes and the entrance. Violet marks what only the GM sees.
/** @import {Light, Mark, Note, Pen, Point, Trap} from "../core/types.js" */
/** @import {Box} from "../core/boxes.js" */
import { around, grown, meet } from "../core/boxes.js";
import { screenBox } from "../core/camera.js";
import { between, centre, distance, FEET } from "../core/grid.js";
import { state } from "../core/state.js";
import { caption, lettering, widthOf } from "./labels.js";
import { cached, disc, fillCells, fillPath, newPen, stroke, strokeOutline } from "./pen.js";

const SECRET = "#6b3fa0";
// Signs are drawn in a square from -10 to 10.
const FLAME = new Path2D("M0-7C1-3 5-2 5 2A5 5 0 0 1-5 2C-5 0-4-1-3-2L-1.5 0C-1-2-2-4 0-7Z");
const WRITING = new Path2D("M-4-4H4M-4 0H4M-4 4H1");
const TRIANGLE = new Path2D("M0-9L10 8H-10Z");
const WARNING = new Path2D("M0-2.5V1.5M0 5V5.01");
const SLASH = new Path2D("M-8 8L8-8");

/** The mark that is being typed over, and so is left out. */
export const covered = { mark: /** @type {string | null} */ (null) };

/** In cells. Small beside a token, yet never too small to find. */
export const pinRadius = () => Math.min(12, 5 + state.camera.scale / 5) / state.camera.scale;

const spreadOf = cached((/** @type {Mark | Trap} */ thing) => {
  if ("cells" in thing) return grown(around(thing.cells.map(centre)), 0.5);
  const { points, text, size } = thing;
  return grown(around(points), (text ? widthOf(text, size) : size) / 2, size / 2);
});
const curveOf = cached(curveThrough);
const pinFor = cached((/** @type {Note} */ note) => pinOf(note.label));

/** @param {Mark | Note | Trap | Light} thing @returns {Box} */
export const extentOf = (thing) =>
  "at" in thing ? grown([thing.at, thing.at], pinRadius()) : spreadOf(thing);

/** Gentle bends are rounded, and sharp corners kept. @param {Point[]} points */
function curveThrough(points) {
  const path = new Path2D();
  path.moveTo(...points[0]);
  for (let index = 1; index < points.length - 1; index++) {
    const [from, at, to] = points.slice(index - 1, index + 2);
    const sharp = (at[0] - from[0]) * (to[0] - at[0]) + (at[1] - from[1]) * (to[1] - at[1]) < 1e-3;
    /** @param {Point} end */
    const short = (end) => between(at, end, Math.min(0.5, (sharp ? 0.04 : 0.4) / distance(at, end)));
    path.lineTo(...short(from));
    path.quadraticCurveTo(...at, ...short(to));
  }
  const [x, y] = points[points.length - 1];
  // A line of no length is not drawn, and a dot should be.
  path.lineTo(x + 1e-3, y);
  return path;
}

/** One that sets the colour off from any ground. @param {string} colour */
function haloOf(colour) {
  const [red, green] = [1, 3].map((at) => Number.parseInt(colour.slice(at, at + 2), 16));
  return red + 2 * green > 510 ? "#2a2620" : "#f6f0dd";
}

/** @param {Pen} pen @param {Mark} mark */
export function drawMark(pen, { points, text, colour, size }) {
  if (text) return lettering(pen, points[0], text, size, colour, haloOf(colour));
  const curve = curveOf(points);
  stroke(pen, curve, `${haloOf(colour)}55`, size + 0.05);
  stroke(pen, curve, colour, size);
}

/** @param {Pen} pen @param {Point} at @param {number} radius @param {() => void} draw */
function sign(pen, at, radius, draw) {
  pen.save();
  pen.translate(...at);
  pen.scale(radius / 10, radius / 10);
  draw();
  pen.restore();
}

/** @param {Pen} pen @param {Trap} trap A player is told only of those that are shown. */
export function drawTrap(pen, { cells, armed, shown = true }) {
  const colour = shown ? "#c0322a" : SECRET;
  if (armed) fillCells(pen, cells, `${colour}38`);
  strokeOutline(pen, cells, colour, 0.045, shown ? [] : [0.14, 0.12]);
  sign(pen, centre(cells[cells.length >> 1]), 0.25, () => {
    stroke(pen, TRIANGLE, "#fff", 3);
    fillPath(pen, TRIANGLE, armed ? colour : "#8b8f99");
    stroke(pen, WARNING, "#fff", 2.4);
    if (!armed) stroke(pen, SLASH, "#2a2620", 2);
  });
}

/** @param {Pen} pen @param {Light} light */
export function drawLight(pen, { at, colour, on, magic }) {
  sign(pen, at, pinRadius(), () => {
    disc(pen, [0, 0], 10, "#2b1a45", "#c9b3ee", 1.4);
    if (magic === "darkness") disc(pen, [0, 0], 5, "#000", "#c9b3ee", 1);
    else fillPath(pen, FLAME, on ? colour : "#8b8f99");
    if (!on) stroke(pen, SLASH, "#fff", 1.6);
  });
}

/** @param {Pen} pen @param {Light} light */
export function drawRange(pen, { at, colour, range_ft, bright_ft, angle = 360, facing = 0 }) {
  const pixel = 1 / state.camera.scale;
  const [start, end] = [facing - angle / 2, facing + angle / 2].map((degrees) => (degrees * Math.PI) / 180);
  for (const feet of [range_ft, bright_ft ?? range_ft / 2]) {
    const path = new Path2D();
    if (angle < 360) path.moveTo(...at);
    path.arc(...at, Math.max(0, feet) / FEET, start, end);
    path.closePath();
    fillPath(pen, path, `${colour}22`);
    stroke(pen, path, SECRET, 1.5 * pixel, [6 * pixel, 6 * pixel]);
  }
}

/** Kept as pixels, since a dungeon has hundreds. @param {string} label */
function pinOf(label) {
  const half = Math.max(9, widthOf(label, 12) / 2 + 3);
  const pixels = 1.2 * Math.ceil(devicePixelRatio);
  const pen = newPen(Math.ceil((2 * half + 2) * pixels), Math.ceil(20 * pixels));
  const pin = pen.canvas;
  pen.setTransform(pixels, 0, 0, pixels, pin.width / 2, pin.height / 2);
  Object.assign(pen, { fillStyle: SECRET, strokeStyle: "#fff", lineWidth: 1.4, lineCap: "round" });
  pen.roundRect(-half, -9, 2 * half, 18, [9, 9, 9, 2]);
  pen.fill();
  pen.stroke();
  if (label) lettering(pen, [0, 0.8], label, 12, "#fff", "#0000");
  else stroke(pen, WRITING, "#fff", 1.6);
  return pin;
}

/** @param {Pen} pen @param {Note} note */
export function drawNote(pen, note) {
  const pin = pinFor(note);
  const [[x, y], high] = [note.at, pinRadius()];
  const wide = (high * pin.width) / pin.height;
  pen.drawImage(pin, x - wide, y - high, 2 * wide, 2 * high);
}

/** @param {Pen} pen */
export function drawMarkers(pen) {
  const { marks, traps, lights, notes } = state.view;
  const screen = grown(screenBox(), 1);
  /** @param {Mark | Note | Trap | Light} thing */
  const seen = (thing) => meet(screen, extentOf(thing));
  for (const [id, mark] of Object.entries(marks)) if (id !== covered.mark && seen(mark)) drawMark(pen, mark);
  for (const trap of Object.values(traps)) if (seen(trap)) drawTrap(pen, trap);
  for (const light of Object.values(lights)) if (seen(light)) drawLight(pen, light);
  for (const note of Object.values(notes)) if (seen(note)) drawNote(pen, note);
  drawEntrance(pen);
}

/** Only the GM is told where it is. @param {Pen} pen */
function drawEntrance(pen) {
  const { entrance } = state.view.scene;
  if (!entrance) return;
  const [x, y] = centre(entrance);
  disc(pen, [x, y], 0.42, "#4c94f544", "#2563c9", 0.05, [0.12, 0.12]);
  caption({
    at: [x, y],
    radius: 0.42,
    places: [[x, y]],
    text: "entrance",
    fill: "#1b4a9ccc",
    rank: 4,
    reach: 0,
  });
}
