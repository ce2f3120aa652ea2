/** @import {Pen, Point, Wall} from "../types.js" */
import { between, distance } from "../grid.js";
import { lettering } from "./labels.js";
import { disc, INK, pathOf, shadowed, stroke } from "./pen.js";

const THICK = 0.17;

/** @param {Pen} pen @param {Point} hinge @param {Point} post @param {Wall} wall */
function drawDoor(pen, hinge, post, wall) {
  const width = distance(hinge, post);
  pen.save();
  pen.translate(...hinge);
  pen.rotate(Math.atan2(post[1] - hinge[1], post[0] - hinge[0]));
  const leaf = wall.open ? Math.min(width, 1) : width;
  if (wall.open) {
    stroke(
      pen,
      [
        [
          [0, 0],
          [width, 0],
        ],
      ],
      "#2a262055",
      0.03,
      [0.06, 0.08],
    );
    pen.rotate(-1.25);
  }
  const board = new Path2D();
  board.roundRect(0.07, -0.11, leaf - 0.14, 0.22, 0.03);
  pen.fillStyle = wall.kind === "secret_door" ? "#8d76b8" : "#b8874d";
  shadowed(pen, 0.04, () => pen.fill(board));
  stroke(pen, board, INK, 0.045);
  disc(pen, [leaf - 0.22, 0], 0.035, INK);
  pen.restore();
  for (const end of [hinge, post]) disc(pen, end, 0.1, INK);
  if (wall.kind === "secret_door") lettering(pen, between(hinge, post, 0.5), "S", 0.34, "#fff", "#3c2a66");
}

/** @param {Pen} pen @param {Wall[]} walls */
export function drawWalls(pen, walls) {
  /** @param {string} kind */
  const path = (kind) => pathOf(walls.filter((wall) => wall.kind === kind).map((wall) => wall.points));
  const [low, glass] = [path("low_wall"), path("window")];
  pen.save();
  pen.lineCap = "butt";
  shadowed(pen, 0.025, () => stroke(pen, low, "#565041", THICK));
  stroke(pen, low, "#b9b29c", THICK - 0.07, [0.27, 0.0633]);
  stroke(pen, glass, INK, THICK);
  stroke(pen, glass, "#bfe3f2", THICK - 0.07, [0.46, 0.04]);
  pen.lineCap = "round";
  shadowed(pen, 0.06, () => stroke(pen, path("wall"), INK, THICK));
  for (const wall of walls.filter(({ kind }) => kind.endsWith("door"))) {
    for (let index = 1; index < wall.points.length; index++)
      drawDoor(pen, wall.points[index - 1], wall.points[index], wall);
  }
  pen.restore();
}
