// Under fog these are drawn again on most moves: each kind is one path, and no shadow is blurred.
/** @import {Pen, Wall} from "../types.js" */
import { isGM } from "../state.js";
import { drawDoor } from "./doors.js";
import { INK, pathOf, stroke } from "./pen.js";

const THICK = 0.17;
const GLASS = "#bfe3f2";

/** Those that may show on the pen's canvas. @param {Pen} pen @param {Wall[]} walls */
function inView(pen, walls) {
  const { a: scale, e, f } = pen.getTransform();
  const [left, top] = [-e / scale - 1, -f / scale - 1];
  const [right, bottom] = [left + pen.canvas.width / scale + 2, top + pen.canvas.height / scale + 2];
  return walls.filter(
    ({ points }) =>
      points.some(([x]) => x > left) &&
      points.some(([x]) => x < right) &&
      points.some(([, y]) => y > top) &&
      points.some(([, y]) => y < bottom),
  );
}

/** @param {Pen} pen @param {Path2D} path @param {number} depth */
function shadow(pen, path, depth) {
  pen.save();
  pen.translate(depth * 0.4, depth);
  for (const spread of [3, 1]) stroke(pen, path, "#1d160a1c", THICK + depth * spread);
  pen.restore();
}

/** @param {Pen} pen @param {Wall[]} walls */
export function drawWalls(pen, walls) {
  const shown = inView(pen, walls);
  /** @param {string} kind */
  const path = (kind, pictured = false) =>
    pathOf(
      shown.filter((wall) => wall.kind === kind && !!wall.pictured === pictured).map((wall) => wall.points),
    );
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
  for (const wall of shown) if (wall.kind.endsWith("door")) drawDoor(pen, wall);
  pen.restore();
}
