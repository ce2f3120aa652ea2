// Trees, rocks, pillars, crates and tables, each around (0, 0).
/** @import {Marks} from "./textures.js" */

import { boxOf, toward } from "../../core/grid.js";
import { disc, INK, line, polygon, shadowed, stroke, TAU } from "../pen.js";
import { lump } from "./textures.js";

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
