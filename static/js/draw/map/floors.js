// Built floors. Their marks reach past a square cell, so that they fill a hex too.
/** @import {Pen} from "../../core/types.js" */
import { disc, line, polygon, stroke } from "../pen.js";

/** @typedef {(pen: Pen, random: () => number) => void} Marks */
/** @typedef {{fill?: string, marks: Marks, floor?: boolean}} Texture */

const REACH = 0.6;

/** Lighten or darken one stone or board a little. @param {Pen} pen @param {number} share @param {[number, number, number, number]} box */
function shade(pen, share, box) {
  pen.fillStyle =
    share < 0.5 ? `rgb(255 255 255 / ${share * 0.3})` : `rgb(80 55 20 / ${(share - 0.5) * 0.16})`;
  pen.fillRect(...box);
}

/** @type {Marks} */
function flagstones(pen, random) {
  const [seam, upper, lower] = [(random() - 0.5) * 0.2, (random() - 0.5) * 0.5, (random() - 0.5) * 0.5];
  shade(pen, random(), [-REACH, -REACH, upper + REACH, seam + REACH]);
  shade(pen, random(), [lower, seam, REACH - lower, REACH - seam]);
  const joints = [
    line(-REACH, seam, REACH, seam),
    line(upper, -REACH, upper, seam),
    line(lower, seam, lower, REACH),
  ];
  stroke(pen, joints, "#6b5b3a1c", 0.02);
}

/** @type {Marks} */
function planks(pen, random) {
  for (let top = -0.75; top < REACH; top += 0.25) {
    const joint = (random() - 0.5) * 1.6;
    shade(pen, 0.25 + random() * 0.5, [-REACH, top, 2 * REACH, 0.25]);
    stroke(pen, [line(-REACH, top, REACH, top), line(joint, top, joint, top + 0.25)], "#6b452045", 0.018);
  }
}

/** @type {Marks} */
function tiles(pen) {
  pen.fillStyle = "#5d76842b";
  for (let x = -2; x < 2; x++)
    for (let y = -2; y < 2; y++) if ((x + y) & 1) pen.fillRect(x / 2, y / 2, 0.5, 0.5);
}

/** @type {Marks} */
function carpet(pen) {
  for (const size of [0.5, 0.2]) {
    const diamond = [...line(-size, 0, 0, -size), ...line(size, 0, 0, size)];
    polygon(pen, diamond, "#6e1f1f14", "#ecc98059", 0.022);
  }
  disc(pen, [0, 0], 0.045, "#ecc98099");
}

/** @type {Record<string, Texture>} */
export const FLOORS = {
  flagstones: { fill: "#e6dec9", marks: flagstones, floor: true },
  planks: { fill: "#d3ae7a", marks: planks, floor: true },
  tiles: { fill: "#dfe2da", marks: tiles, floor: true },
  carpet: { fill: "#b0605a", marks: carpet, floor: true },
};
