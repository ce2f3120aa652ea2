// How each terrain and object looks, drawn in a cell around (0, 0). The number of marks shows the depth.
/** @import {Pen, Point} from "../../core/types.js" */
import { boxOf, toward } from "../../core/grid.js";
import { disc, INK, line, polygon, shadowed, stroke, TAU } from "../pen.js";

/** @typedef {(pen: Pen, random: () => number) => void} Marks */
/** @typedef {{fill?: string, marks: Marks, floor?: boolean}} Texture */

// A built floor's marks reach past a square cell, so that they fill a hex too.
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

/** Spread over the cell, so that marks do not pile up. @param {number} count @param {() => number} random @returns {Point[]} */
function scatter(count, random) {
  const turn = random() * TAU;
  return Array.from({ length: count }, (_, index) =>
    toward([0, 0], turn + index * 2.4, 0.38 * Math.sqrt((index + 0.4 + random() * 0.4) / count)),
  );
}

/** @param {number} count @param {string} colour @returns {Marks} */
const tufts = (count, colour) => (pen, random) => {
  for (const [x, y] of scatter(count, random)) {
    const blades = [-1, 0, 1].map((lean) =>
      line(x + lean * 0.015, y + 0.07, x + lean * 0.075, y - 0.09 + Math.abs(lean) * 0.04),
    );
    stroke(pen, blades, colour, 0.028);
  }
};

/** @param {number} count @param {string} fill @param {string} edge @returns {Marks} */
const bushes = (count, fill, edge) => (pen, random) => {
  for (const at of scatter(count, random)) {
    disc(pen, at, 0.1 + random() * 0.04, fill, edge, 0.025);
    disc(pen, [at[0] - 0.03, at[1] - 0.03], 0.04, "#ffffff26");
  }
};

/** @param {number} count @param {string} colour @param {(x: number) => number} curve @returns {Marks} */
const rows = (count, colour, curve) => (pen, random) => {
  for (let row = 0; row < count; row++) {
    const [x, y] = [
      (row % 2 ? 0.08 : -0.08) + (random() - 0.5) * 0.16,
      (row - (count - 1) / 2) * (0.7 / count) + (random() - 0.5) * 0.08,
    ];
    const points = Array.from(
      { length: 13 },
      (_, i) => /** @type {Point} */ ([x + (i - 6) * 0.035, y + curve((i - 6) / 6)]),
    );
    stroke(pen, [points], colour, 0.03);
  }
};

/** @param {number} x */
const wave = (x) => 0.035 * Math.sin(x * Math.PI);
/** @param {number} x */
const dune = (x) => 0.08 * x * x - 0.04;

/** @param {number} count @param {string} colour @returns {Marks} */
const bubbles = (count, colour) => (pen, random) => {
  for (const at of scatter(count, random)) disc(pen, at, 0.05 + random() * 0.05, "#ffffff1f", colour, 0.025);
};

/** @param {number} count @returns {Marks} */
const flakes = (count) => (pen, random) => {
  for (const [x, y] of scatter(count, random)) {
    const arms = [0, 1, 2].map((arm) => {
      const [dx, dy] = [0.08 * Math.cos((arm * TAU) / 6), 0.08 * Math.sin((arm * TAU) / 6)];
      return line(x - dx, y - dy, x + dx, y + dy);
    });
    stroke(pen, arms, "#8fa9c2", 0.022);
  }
};

/** @param {number} count @param {number} size @param {string} fill @param {string} [edge] @returns {Marks} */
const stones = (count, size, fill, edge) => (pen, random) => {
  for (const at of scatter(count, random))
    polygon(pen, lump(at, size * (0.7 + random() * 0.6), 5, random), fill, edge, 0.02);
};

/** @param {Point} at @param {number} radius @param {number} sides @param {() => number} random @returns {Point[]} */
function lump(at, radius, sides, random) {
  const turn = random() * TAU;
  return Array.from({ length: sides }, (_, side) =>
    toward(at, turn + (side * TAU) / sides, radius * (0.82 + random() * 0.22)),
  );
}

/** @type {Marks} */
function slope(pen) {
  for (const y of [-0.14, 0.16])
    stroke(pen, [[[-0.26, y + 0.1], ...line(0, y - 0.1, 0.26, y + 0.1)]], "#7a5c2f99", 0.045);
}

/** @type {Marks} */
function stairs(pen) {
  for (let step = 0; step < 5; step++) {
    const y = -0.45 + step * 0.18;
    polygon(pen, boxOf([-0.44, y], [0.44, y + 0.18]), `hsl(40 14% ${80 - step * 4}%)`, "#6c6455", 0.02);
  }
}

/** @type {Marks} */
function ladder(pen) {
  const rungs = [-0.3, -0.1, 0.1, 0.3].map((y) => line(-0.2, y, 0.2, y));
  stroke(pen, rungs, "#a9793f", 0.06);
  stroke(pen, [line(-0.2, -0.45, -0.2, 0.45), line(0.2, -0.45, 0.2, 0.45)], "#6b4520", 0.07);
}

/** From the ground up. @type {Record<string, Texture>} */
export const TEXTURES = {
  flagstones: { fill: "#e6dec9", marks: flagstones, floor: true },
  planks: { fill: "#d3ae7a", marks: planks, floor: true },
  tiles: { fill: "#dfe2da", marks: tiles, floor: true },
  carpet: { fill: "#b0605a", marks: carpet, floor: true },
  earth: { fill: "#c7ad86", marks: stones(7, 0.022, "#8a6f4e80"), floor: true },
  light_brush: { fill: "#b3c48b", marks: tufts(4, "#5b7639") },
  heavy_brush: {
    fill: "#93ad6f",
    marks: (pen, random) => {
      tufts(5, "#47622c")(pen, random);
      bushes(3, "#6e9150", "#47622c")(pen, random);
    },
  },
  impenetrable_brush: { fill: "#5f8049", marks: bushes(13, "#476b39", "#2b4524") },
  sand_knee: { fill: "#ecd9a0", marks: rows(1, "#b8974d", dune) },
  sand_waist: { fill: "#e4ca82", marks: rows(2, "#a9853c", dune) },
  sand_shoulder: { fill: "#d9b866", marks: rows(3, "#92702b", dune) },
  snow_knee: { fill: "#eceee8", marks: flakes(1) },
  snow_waist: { fill: "#eef3f6", marks: flakes(2) },
  snow_shoulder: { fill: "#f8fbff", marks: flakes(4) },
  water_knee: { fill: "#a5c8d3", marks: rows(1, "#5590a8", wave) },
  water_waist: { fill: "#85b4c9", marks: rows(2, "#447e9b", wave) },
  water_shoulder: { fill: "#6199b8", marks: rows(3, "#d3e8f1", wave) },
  heavy_liquid_knee: { fill: "#a39c6c", marks: bubbles(1, "#5f5a33") },
  heavy_liquid_waist: { fill: "#878253", marks: bubbles(2, "#4a4724") },
  heavy_liquid_shoulder: { fill: "#6a6840", marks: bubbles(3, "#c9c592") },
  submerged: { fill: "#3a3d2c", marks: bubbles(6, "#a3a67e") },
  buried_half: { fill: "#ab8f6b", marks: stones(4, 0.1, "#8a6f4e", "#5d4830") },
  buried: { fill: "#725a40", marks: stones(11, 0.12, "#5d4830", "#3a2c1c") },
  road: { fill: "#cbb48b", marks: stones(3, 0.028, "#a48c6299") },
  rough: { fill: "#8a7a5a26", marks: stones(5, 0.08, "#aaa28d", "#6c6455") },
  steep_slope: { fill: "#a8792e2b", marks: slope },
  stairs: { marks: stairs },
  ladder: { marks: ladder },
};

/** @param {number} x @param {number} y */
const box = (x, y) => boxOf([-x, -y], [x, y]);

/** @type {Record<string, Marks>} */
export const OBJECTS = {
  tree(pen, random) {
    shadowed(pen, 0.07, () => disc(pen, [0, 0], 0.5, "#2f4d28"));
    const turn = random() * TAU;
    for (const [count, ring, size, fill] of /** @type {const} */ ([
      [8, 0.34, 0.2, "#48713d"],
      [5, 0.17, 0.17, "#5b8749"],
    ])) {
      for (let leaf = 0; leaf < count; leaf++) {
        const angle = turn + (leaf * TAU) / count;
        const edge = count > 5 ? "#2b4524" : "#3e6435";
        disc(pen, toward([0, 0], angle, ring), size, fill, edge, 0.028);
      }
    }
    disc(pen, [-0.02, -0.03], 0.17, "#6b9855");
  },
  rock(pen, random) {
    shadowed(pen, 0.06, () => polygon(pen, lump([0, 0], 0.47, 8, random), "#8f8b80", "#45413a"));
    polygon(pen, lump([-0.05, -0.06], 0.27, 6, random), "#aeaa9d");
  },
  pillar(pen) {
    shadowed(pen, 0.06, () => disc(pen, [0, 0], 0.41, "#8d897c"));
    disc(pen, [0, 0], 0.41, null, INK, 0.06);
    disc(pen, [0, 0], 0.27, "#b0ac9d", "#767265", 0.02);
  },
  crate(pen) {
    shadowed(pen, 0.04, () => polygon(pen, box(0.38, 0.38), "#b8874d"));
    stroke(pen, [line(-0.3, -0.3, 0.3, 0.3), line(0.3, -0.3, -0.3, 0.3)], "#6b4520", 0.035);
    polygon(pen, box(0.3, 0.3), "#0000", "#6b4520", 0.025);
    polygon(pen, box(0.38, 0.38), "#0000", "#4a2f14", 0.045);
  },
  table(pen) {
    shadowed(pen, 0.04, () => polygon(pen, box(0.44, 0.34), "#a06f3c"));
    stroke(pen, [line(-0.44, -0.11, 0.44, -0.11), line(-0.44, 0.11, 0.44, 0.11)], "#6b4520", 0.02);
    polygon(pen, box(0.44, 0.34), "#0000", "#4a2f14", 0.045);
    disc(pen, [0.15, -0.05], 0.1, "#e9e2cf", "#6c6455", 0.02);
  },
};
