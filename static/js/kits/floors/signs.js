// Passages on the mat. Violet marks what only the GM sees.
/** @import {Passage, Pen, Point} from "../../core/types.js" */
import { grown, holds } from "../../core/boxes.js";
import { screenBox } from "../../core/camera.js";
import { centre, key } from "../../core/grid.js";
import { state } from "../../core/state.js";
import { disc, fillPath, INK, stroke } from "../../draw/pen.js";

const [SECRET, STONE, WOOD, PAPER] = ["#6b3fa0", "#d9d2c1", "#a9783f", "#fffaf0"];
// Each is drawn in a square from -10 to 10.
const TILE = new Path2D("M-9-9H9V9H-9Z");
const STEPS = new Path2D("M-7 7V3H-3.5V-.5H0V-4H3.5V-7H7V7Z");
const RUNGS = new Path2D("M-4-8V8M4-8V8M-4-5H4M-4-1.7H4M-4 1.7H4M-4 5H4");
const PLANKS = new Path2D("M-4.5-9V9M0-9V9M4.5-9V9M-9-5.5H-3M-9 5.5H-3");
const SWIRL = new Path2D("M0 0A1.5 1.5 0 0 1 3 0A3.2 3.2 0 0 1-3.4 0A4.8 4.8 0 0 1 6.2 0");
const ARROWS = { up: new Path2D("M0-2.6L2.6 1.7H-2.6Z"), down: new Path2D("M0 2.6L2.6-1.7H-2.6Z") };
const PADLOCK = new Path2D("M-2.2-.6H2.2V2.6H-2.2Z");
const SHACKLE = new Path2D("M-1.3-.6V-1.5A1.3 1.3 0 0 1 1.3-1.5V-.6");

/** @type {Record<string, (pen: Pen) => void>} */
const KINDS = {
  stairs(pen) {
    fillPath(pen, TILE, STONE);
    fillPath(pen, STEPS, "#6f6756");
  },
  ladder(pen) {
    fillPath(pen, TILE, "#3b352b");
    stroke(pen, RUNGS, "#e0b273", 1.5);
  },
  trapdoor(pen) {
    fillPath(pen, TILE, WOOD);
    stroke(pen, PLANKS, "#5a3d1a", 0.8);
    disc(pen, [4.5, 0], 2, null, INK, 1);
  },
  portal(pen) {
    disc(pen, [0, 0], 9, "#1b5f8c", "#8fe3ff", 1.4);
    stroke(pen, SWIRL, "#d5f5ff", 1.3);
  },
};

/** @param {Pen} pen @param {Point} at @param {string} colour @param {() => void} draw */
function badge(pen, at, colour, draw) {
  pen.save();
  pen.translate(...at);
  disc(pen, [0, 0], 4.2, colour, PAPER, 0.8);
  draw();
  pen.restore();
}

/** @param {Pen} pen @param {Passage} passage @param {number} place Among those of its cell. */
export function drawPassage(pen, { at, kind, way, locked, secret, exit_only }, place = 0) {
  pen.save();
  pen.translate(...centre(at));
  pen.scale(0.047, 0.047);
  if (exit_only || secret) pen.globalAlpha *= 0.6;
  if (!place) KINDS[kind](pen);
  if (exit_only || secret) stroke(pen, TILE, SECRET, 1.6, [3, 3]);
  else if (kind !== "portal" && !place) stroke(pen, TILE, INK, 1);
  // In the corners, which a token that stands there leaves bare.
  if (way && kind !== "portal")
    badge(pen, [8, way === "up" ? -8 : 8], "#1c2028", () => fillPath(pen, ARROWS[way], PAPER));
  if (locked)
    badge(pen, [-8, 8], SECRET, () => {
      fillPath(pen, PADLOCK, PAPER);
      stroke(pen, SHACKLE, PAPER, 0.8);
    });
  pen.restore();
}

/** @param {Pen} pen */
export function drawPassages(pen) {
  const [screen, drawn] = [grown(screenBox(), 1), new Set()];
  for (const passage of Object.values(state.view.passages)) {
    if (holds(screen, centre(passage.at))) drawPassage(pen, passage, Number(drawn.has(key(passage.at))));
    drawn.add(key(passage.at));
  }
}
