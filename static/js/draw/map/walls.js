// Under fog these are drawn again on most moves: each kind is one path, and no shadow is blurred.
/** @import {Box} from "../../core/boxes.js" */
/** @import {Pen, Wall} from "../../core/types.js" */
import { grown, stretchesNear } from "../../core/boxes.js";
import { isGM, state } from "../../core/state.js";
import { INK, pathOf, stroke } from "../pen.js";
import { EVERYWHERE, OVERHANG } from "./dirty.js";
import { drawDoor } from "./doors.js";

const THICK = 0.17;
const GLASS = "#bfe3f2";

/** @param {Pen} pen @param {Path2D} path @param {number} depth */
function shadow(pen, path, depth) {
  pen.save();
  pen.translate(depth * 0.4, depth);
  for (const spread of [3, 1]) stroke(pen, path, "#1d160a1c", THICK + depth * spread);
  pen.restore();
}

/** @param {Pen} pen @param {Wall[]} walls @param {Box} box Only what is in this need be right. */
export function drawWalls(pen, walls, box = EVERYWHERE) {
  const near = grown(box, OVERHANG);
  /** A cave's one wall may run round the whole map. Dashes go by a line's start, so those stay whole. @param {Wall} wall */
  const linesOf = ({ kind, points }) => (kind === "wall" ? stretchesNear(near, points) : [points]);
  /** A replay may have a scene whose picture is gone. @param {Wall} wall */
  const inPicture = (wall) => Boolean(wall.pictured && state.view.scene.backdrop);
  /** @param {string} kind */
  const path = (kind, pictured = false) =>
    pathOf(walls.filter((wall) => wall.kind === kind && inPicture(wall) === pictured).flatMap(linesOf));
  const [solid, low, glass] = [path("wall"), path("low_wall"), path("window")];
  pen.save();
  pen.lineCap = "round";
  shadow(pen, solid, 0.06);
  pen.lineCap = "butt";
  shadow(pen, low, 0.025);
  stroke(pen, low, "#565041", THICK);
  stroke(pen, low, "#b9b29c", THICK - 0.07, [0.27, 0.0633]);
  stroke(pen, glass, INK, THICK);
  stroke(pen, glass, GLASS, THICK - 0.07, [0.46, 0.04]);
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
  for (const wall of walls) {
    if (wall.kind.endsWith("door")) drawDoor(pen, wall);
    if (wall.back) drawDoor(pen, { ...wall, points: wall.back });
  }
  pen.restore();
}
