// Doors, portcullises and secret doors.
/** @import {Pen, Point, Wall} from "../../core/types.js" */
import { alongLine, distance, lengthOf } from "../../core/grid.js";
import { lettering } from "../labels.js";
import { disc, GOLD, INK, line, pathOf, stroke } from "../pen.js";

const WOOD = "#b8874d";
const SECRET = "#8d76b8";
// A wider door has two leaves.
const ONE_LEAF = 1.6;
const SWING = 1.25;

/** @param {Pen} pen @param {Point[]} points @param {string} colour @param {number} thick */
function board(pen, points, colour, thick) {
  const path = pathOf([points]);
  stroke(pen, path, INK, thick + 0.045);
  stroke(pen, path, colour, thick - 0.045);
}

/** @param {Pen} pen @param {Wall} wall @param {string} colour @param {number} thick */
function drawOpen(pen, { points }, colour, thick) {
  const [first, last] = [points[0], points[points.length - 1]];
  const width = distance(first, last);
  const heading = Math.atan2(last[1] - first[1], last[0] - first[0]);
  const leaf = Math.min(0.9, width - 0.07);
  /** @param {Point} hinge @param {number} angle */
  const swung = ([x, y], angle) =>
    board(pen, line(x, y, x + leaf * Math.cos(angle), y + leaf * Math.sin(angle)), colour, thick * 0.85);
  swung(first, heading - SWING);
  if (width > ONE_LEAF) swung(last, heading + Math.PI + SWING);
}

/** @param {Pen} pen @param {Wall} wall @param {string} colour @param {number} thick */
function drawShut(pen, { points }, colour, thick) {
  const length = lengthOf(points);
  board(pen, points, colour, thick);
  const double = length > ONE_LEAF;
  if (double) stroke(pen, [points], INK, thick, [0, length / 2 - 0.02, 0.04, length]);
  for (const at of double ? [length / 2 - 0.15, length / 2 + 0.15] : [length * 0.75])
    disc(pen, alongLine(points, at), 0.035, INK);
}

/** A row of bars, or the holes that they drop into. @param {Pen} pen @param {Wall} wall */
function drawGrate(pen, { points, open }) {
  const length = lengthOf(points);
  const gaps = Math.max(2, Math.round(length / 0.2));
  if (!open) board(pen, points, "#aeb4ba", 0.06);
  for (let bar = 1; bar < gaps; bar++) {
    const at = alongLine(points, (length * bar) / gaps);
    if (open) disc(pen, at, 0.035, "#2a262077");
    else disc(pen, at, 0.06, "#aeb4ba", INK, 0.035);
  }
}

/** @param {Pen} pen @param {Point} at */
function drawLock(pen, [x, y]) {
  disc(pen, [x, y], 0.21, INK);
  disc(pen, [x, y - 0.045], 0.06, null, GOLD, 0.035);
  pen.fillStyle = GOLD;
  pen.fillRect(x - 0.1, y - 0.035, 0.2, 0.15);
}

/** @param {Pen} pen @param {Wall} wall */
export function drawDoor(pen, wall) {
  const { points, open, locked, pictured } = wall;
  const secret = wall.kind === "secret_door";
  const colour = secret && !wall.found ? SECRET : WOOD;
  const thick = pictured ? 0.14 : 0.22;
  pen.save();
  pen.lineCap = "butt";
  if (pictured) pen.globalAlpha *= 0.85;
  if (wall.grate) drawGrate(pen, wall);
  else if (open) {
    stroke(pen, [points], "#2a262055", 0.03, [0.06, 0.08]);
    drawOpen(pen, wall, colour, thick);
  } else drawShut(pen, wall, colour, thick);
  // Full posts would hide a door as short as a hex's edge.
  const post = pictured || lengthOf(points) < 0.8 ? 0.08 : 0.125;
  for (const end of [points[0], points[points.length - 1]]) disc(pen, end, post, INK);
  pen.restore();
  const [middle, apart] = [lengthOf(points) / 2, secret && locked ? 0.19 : 0];
  if (secret) lettering(pen, alongLine(points, middle - apart), "S", 0.34, "#fff", "#3c2a66");
  if (locked) drawLock(pen, alongLine(points, middle + apart));
}
