// The looks of lasting areas. What is on a cell goes by that cell alone, so it stays put as more comes into sight.
/** @import {Cell, Pen, Point} from "../core/types.js" */

import { around } from "../core/boxes.js";
import { between, centre, distance, toward } from "../core/grid.js";
import { chanceAt } from "./noise.js";
import { disc, fillCells, fillPath, polygon, regionOf, stroke, TAU } from "./pen.js";

/** @import {Chance} from "./noise.js" */
/** @typedef {{edge: string, dash?: number[], haze?: string[], paint(pen: Pen, cells: Cell[]): void}} Look Its haze is the colour of its body, then two of its puffs. */

// Past this many cells, what is on each would be too small to see.
const MOST_DETAILED = 2500;
const WEB_SPACING = 2.7;

/**
 * So many things strewn over each cell, from the top down.
 * @param {Cell[]} cells @param {number} count @param {(at: Point, chance: Chance) => void} draw
 */
export function strew(cells, count, draw) {
  if (cells.length > MOST_DETAILED) return;
  const things = cells.flatMap((cell) => {
    const turn = chanceAt(cell)(0, TAU);
    return Array.from({ length: count }, (_, index) => {
      const chance = chanceAt([cell[0] * 8 + index, cell[1] * 3]);
      return { at: toward(centre(cell), turn + (index * TAU) / count, chance(0.12, 0.4)), chance };
    });
  });
  for (const { at, chance } of things.sort((a, b) => a.at[1] - b.at[1])) draw(at, chance);
}

/** @param {Pen} pen @param {Point} at @param {number} radius @param {string} colour @param {string} opacity */
export function glow(pen, at, radius, colour, opacity) {
  const fading = pen.createRadialGradient(...at, radius * 0.15, ...at, radius);
  fading.addColorStop(0, colour + opacity);
  fading.addColorStop(1, `${colour}00`);
  pen.fillStyle = fading;
  pen.fillRect(at[0] - radius, at[1] - radius, 2 * radius, 2 * radius);
}

/** @param {Pen} pen @param {Point} foot @param {number} tall @param {number} lean @param {string} colour */
function tongue(pen, [x, y], tall, lean, colour) {
  const [wide, path] = [tall * 0.42, new Path2D()];
  path.moveTo(x, y);
  path.bezierCurveTo(
    x - wide * 1.5,
    y - tall * 0.1,
    x - wide * 0.2,
    y - tall * 0.6,
    x + lean * tall,
    y - tall,
  );
  path.bezierCurveTo(x + wide * 0.2, y - tall * 0.55, x + wide * 1.5, y - tall * 0.15, x, y);
  fillPath(pen, path, colour);
}

/** @param {Pen} pen @param {Point} at @param {number} radius @param {string} colour */
function glint(pen, at, radius, colour) {
  const points = Array.from({ length: 8 }, (_, i) =>
    toward(at, (i * TAU) / 8, i % 2 ? radius / 4.5 : radius),
  );
  polygon(pen, points, colour);
}

/** Spokes from a hub, and threads that sag between them. @param {Path2D} path @param {Point} hub @param {Chance} chance */
function spin(path, hub, chance) {
  const [count, turn] = [Math.round(chance(11, 14)), chance(0, TAU)];
  const spokes = Array.from({ length: count }, (_, i) => turn + ((i + chance(-0.2, 0.2)) * TAU) / count);
  for (const angle of spokes) {
    path.moveTo(...hub);
    path.lineTo(...toward(hub, angle, chance(2, 2.7)));
  }
  for (let far = 0.26; far < 1.85; far += 0.24 + far * 0.07) {
    const knots = spokes.map((angle) => toward(hub, angle, far * chance(0.93, 1.07)));
    knots.forEach((knot, index) => {
      const next = knots[(index + 1) % count];
      if (far > 1.1 && chance() < 0.22) return;
      path.moveTo(...knot);
      path.quadraticCurveTo(...between(between(knot, next, 0.5), hub, 0.09), ...next);
    });
  }
}

/** @param {Pen} pen @param {Cell[]} cells */
function web(pen, cells) {
  fillCells(pen, cells, "#6f788566");
  if (cells.length > MOST_DETAILED) return;
  pen.clip(regionOf(cells));
  const [centres, path] = [cells.map(centre), new Path2D()];
  const [[left, top], [right, bottom]] = around(centres);
  const [columns, rows] = [right - left, bottom - top].map((side) => Math.ceil((side + 1) / WEB_SPACING));
  for (let row = 0; row < rows; row++)
    // Every other place, as on a chessboard, or the threads would be a mat.
    for (let column = columns > 1 && rows > 1 ? row % 2 : 0; column < columns; column += rows > 1 ? 2 : 1) {
      const chance = chanceAt([column, row]);
      /** @type {Point} */
      const hub = [
        left - 0.5 + ((right - left + 1) * (column + chance(0.42, 0.58))) / columns,
        top - 0.5 + ((bottom - top + 1) * (row + chance(0.42, 0.58))) / rows,
      ];
      if (centres.some((each) => distance(each, hub) < 2)) spin(path, hub, chance);
    }
  stroke(pen, path, "#1d160a38", 0.045);
  stroke(pen, path, "#ffffffe6", 0.02);
}

/** @param {Pen} pen @param {Point} at @param {Chance} chance */
function briar(pen, at, chance) {
  const [turn, bend] = [chance(0, TAU), chance(0.22, 0.4) * (chance() < 0.5 ? 1 : -1)];
  const stem = [toward(at, turn, -0.4)];
  for (let step = 0; step < 8; step++) stem.push(toward(stem[step], turn + (step - 3.5) * bend, 0.12));
  stroke(pen, [stem], "#241a0d", 0.07);
  for (let step = 1; step < 8; step++) {
    const way = turn + (step - 3.5) * bend;
    const tip = toward(stem[step], way + (step % 2 ? 1.3 : -1.3), 0.13);
    polygon(
      pen,
      [toward(stem[step], way, -0.04), tip, toward(stem[step], way, 0.04)],
      "#e3d3a2",
      "#241a0d",
      0.012,
    );
  }
  stroke(pen, [stem], chance() < 0.5 ? "#6b4a26" : "#55632a", 0.038);
}

/** @type {Record<string, Look>} */
const LOOKS = {
  fire: {
    edge: "#ff8a3d",
    paint(pen, cells) {
      fillCells(pen, cells, "#8f1d0a80");
      strew(cells, 2, (at) => glow(pen, at, 0.7, "#ff7a1a", "80"));
      strew(cells, 3, ([x, y], chance) => {
        const [tall, lean] = [chance(0.4, 0.68), chance(-0.22, 0.22)];
        for (const [index, colour] of ["#dd3f0ce6", "#ff9420", "#ffe27a"].entries())
          tongue(pen, [x, y + 0.22 - index * 0.015], tall * (1 - index * 0.29), lean, colour);
      });
      strew(cells, 2, ([x, y], chance) => disc(pen, [x, y - 0.2], chance(0.012, 0.028), "#ffe9a8"));
    },
  },
  web: { edge: "#ffffff", paint: web },
  fog: {
    edge: "#f4f6f899",
    dash: [0.12, 0.16],
    haze: ["#d5dbe2", "#97a2b0", "#fafbfc"],
    paint(pen, cells) {
      fillCells(pen, cells, "#c9d1d999");
      strew(cells, 1, ([x, y], chance) => glow(pen, [x + 0.15, y + 0.2], chance(0.5, 0.75), "#7d8998", "59"));
      strew(cells, 2, (at, chance) => glow(pen, at, chance(0.45, 0.8), "#f7f9fb", "8c"));
    },
  },
  ice: {
    edge: "#e6f7ff",
    paint(pen, cells) {
      fillCells(pen, cells, "#a5dcf5b3");
      pen.clip(regionOf(cells));
      strew(cells, 2, (at, chance) => {
        const turn = chance(0, TAU);
        const shard = [0, 1, 2, 3].map((i) =>
          toward(at, turn + i * 1.57 + chance(-0.5, 0.5), chance(0.25, 0.7)),
        );
        polygon(pen, shard, chance() < 0.6 ? "#ffffff33" : "#3d9bd126");
        stroke(pen, [shard.slice(0, 3)], "#ffffffa6", 0.014);
      });
      strew(cells, 1, (at, chance) => chance() < 0.4 && glint(pen, at, chance(0.08, 0.15), "#fff"));
    },
  },
  thorns: {
    edge: "#9a7b45",
    paint(pen, cells) {
      fillCells(pen, cells, "#2c3a1473");
      strew(cells, 2, (at, chance) => briar(pen, at, chance));
    },
  },
  holy: {
    edge: "#ffe18a",
    paint(pen, cells) {
      fillCells(pen, cells, "#ffe38f40");
      pen.clip(regionOf(cells));
      strew(cells, 1, (at, chance) => {
        glow(pen, at, chance(0.3, 0.55), "#fff6d0", "66");
        glint(pen, at, chance(0.07, 0.2), "#fffdf2");
      });
    },
  },
  dark: {
    edge: "#8f74d659",
    haze: ["#0d0819", "#45307c", "#05020d"],
    paint(pen, cells) {
      fillCells(pen, cells, "#120b24b8");
      strew(cells, 2, (at, chance) =>
        glow(pen, at, chance(0.45, 0.8), chance() < 0.35 ? "#5b3fa0" : "#05020d", "73"),
      );
    },
  },
};

/** @type {Look} */
const PLAIN = { edge: "#c3a8ff", paint: (pen, cells) => fillCells(pen, cells, "#7048c84d") };

/** @param {string | null | undefined} name */
export const lookOf = (name) => LOOKS[name ?? ""] ?? PLAIN;

export const LOOK_NAMES = Object.keys(LOOKS);
