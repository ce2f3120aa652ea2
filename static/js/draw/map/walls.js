// Walls, windows and doors. Under fog these are drawn again on most moves: each kind is one path, and no
// shadow is blurred.
/** @import {Pen, Point, Wall} from "../../core/types.js" */
/** @import {Box} from "../../core/boxes.js" */

import { grown, holds, stretchesNear } from "../../core/boxes.js";
import { alongLine, distance, lengthOf } from "../../core/grid.js";
import { isGM, state } from "../../core/state.js";
import { lettering } from "../labels.js";
import { disc, GOLD, INK, line, pathOf, stroke } from "../pen.js";
import { drawRails } from "./built.js";
import { EVERYWHERE, OVERHANG } from "./dirty.js";
import { drawBoulders, pointsAlong } from "./rock.js";
import { FINE, toned } from "./textures.js";
import { theme } from "./themes.js";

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
function drawDoor(pen, wall) {
  const { points, open, locked, pictured } = wall;
  const secret = wall.kind === "secret_door";
  const colour = secret && !wall.found ? SECRET : toned(theme(), WOOD);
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

const THICK = 0.17;
const GLASS = "#bfe3f2";

/** @param {Pen} pen @param {Path2D} path @param {number} depth */
function shadow(pen, path, depth) {
  if (pen.getTransform().a < 2 * FINE) return;
  pen.save();
  pen.translate(depth * 0.4, depth);
  stroke(pen, path, "#1d160a2e", THICK + depth * 2);
  pen.restore();
}

/** @param {Pen} pen @param {Wall[]} walls @param {Box} box Only what is in this need be right. */
export function drawWalls(pen, walls, box = EVERYWHERE) {
  const near = grown(box, OVERHANG);
  /** A cave's one wall may run round the whole map. Dashes go by a line's start, so those stay whole. @param {Wall} wall */
  const linesOf = ({ kind, fence, points }) =>
    kind === "wall" || fence ? stretchesNear(near, points) : [points];
  /** A replay may have a scene whose picture is gone. @param {Wall} wall */
  const inPicture = (wall) => Boolean(wall.pictured && state.view.scene.backdrop);
  /** @param {string} kind */
  const lines = (kind, pictured = false) =>
    walls
      .filter((wall) => (wall.fence ? "fence" : wall.kind) === kind && inPicture(wall) === pictured)
      .flatMap(linesOf);
  /** @param {string} kind */
  const path = (kind, pictured = false) => pathOf(lines(kind, pictured));
  /** @param {Point} point */
  const shows = (point) => holds(near, point);
  const [solid, low, glass] = [path("wall"), path("low_wall"), path("window")];
  pen.save();
  pen.lineCap = "round";
  // A wall in hand has no hatching round it yet, and would not show on dark rock.
  if (box === EVERYWHERE && state.view.scene.base === "rock")
    stroke(pen, solid, theme().rock[1], THICK * 2.5);
  shadow(pen, solid, 0.06);
  const fences = [...lines("fence"), ...lines("fence", true)];
  if (fences.length) drawRails(pen, fences, pointsAlong(fences, 1).filter(shows), theme(), 0.055);
  pen.lineCap = "butt";
  shadow(pen, low, 0.025);
  stroke(pen, low, "#565041", THICK);
  stroke(pen, low, "#b9b29c", THICK - 0.07, [0.27, 0.0633]);
  stroke(pen, glass, INK, THICK);
  stroke(pen, glass, toned(theme(), GLASS), THICK - 0.07, [0.46, 0.04]);
  /** Over a picture, which may be light or dark. @param {Path2D} lines @param {string} colour @param {number} width @param {number[]} dash */
  const trace = (lines, colour, width, dash = []) => {
    stroke(pen, lines, "#15181e99", width * 2);
    stroke(pen, lines, colour, width, dash);
  };
  trace(path("window", true), GLASS, 0.06);
  if (isGM()) {
    const thin = Math.max(0.03, (1.3 * devicePixelRatio) / pen.getTransform().a);
    trace(path("wall", true), "#7fe0ff", thin);
    trace(path("low_wall", true), "#7fe0ff", thin, [0.2, 0.13]);
  }
  pen.lineCap = "round";
  stroke(pen, solid, INK, THICK);
  if (theme().rugged && pen.getTransform().a >= 1.5 * FINE) drawBoulders(pen, lines("wall"), shows, theme());
  for (const wall of walls) {
    if (wall.kind.endsWith("door")) drawDoor(pen, wall);
    if (wall.back) drawDoor(pen, { ...wall, points: wall.back });
  }
  pen.restore();
}
