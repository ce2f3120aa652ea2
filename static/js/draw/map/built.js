// What is built keeps the crisp edges of its cells: floors, bridges, stairs and ladders.
/** @import {Ground, Pen, Point} from "../../core/types.js" */
/** @import {Plot} from "./plot.js" */
/** @import {Theme} from "./themes.js" */
import { grown } from "../../core/boxes.js";
import { boxOf, cellAt } from "../../core/grid.js";
import { chanceAt, hash } from "../noise.js";
import { disc, fillPath, line, pathOf, polygon, ringsPath, stroke } from "../pen.js";
import { FINE, mottling, patternOf, stamp, toned } from "./textures.js";
import { THEMES } from "./themes.js";

// In cells, after which a floor's pattern repeats.
const SIDE = 4;
// In cells: how far along a bridge its banks are looked for, and how far its deck runs onto them.
const [LOOK, LANDING] = [4, 2];

/**
 * Courses of stones or boards, each a little lighter or darker.
 * @param {number} high @param {number} long @param {string} joint @param {number} inset For stones that are rounded.
 * @returns {(pen: Pen) => void}
 */
const courses =
  (high, long, joint, inset = 0) =>
  (pen) => {
    const count = Math.round(SIDE / long);
    for (let row = 0; row < SIDE / high; row++) {
      const start = ((row % 2) / 2 + hash(row, 0) * 0.3) * long;
      /** @param {number} piece */
      const endOf = (piece) =>
        start + ((piece + (hash((piece + count) % count, row, 1) - 0.5) * 0.5) * SIDE) / count;
      for (let piece = -2; piece < count; piece++) {
        const share = hash((piece + count) % count, row, 2);
        const [x, y, wide] = [endOf(piece), row * high, endOf(piece + 1) - endOf(piece)];
        const path = new Path2D();
        path.roundRect(x + inset, y + inset, wide - 2 * inset, high - 2 * inset, inset * 7);
        fillPath(
          pen,
          path,
          share < 0.5 ? `rgb(255 250 235 / ${share * 0.3})` : `rgb(70 50 25 / ${(share - 0.5) * 0.24})`,
        );
        if (!inset) stroke(pen, [line(x + 0.03, y + 0.025, x + wide - 0.03, y + 0.025)], "#ffffff2b", 0.018);
        stroke(pen, path, joint, 0.02);
      }
    }
  };

/** @param {Pen} pen */
export const cobbles = (pen) => patternOf(pen, "cobbles", SIDE, courses(0.25, 0.33, "#40382c59", 0.012));

/** @param {Pen} pen */
function tiles(pen) {
  for (let x = 0; x < SIDE; x += 0.5)
    for (let y = 0; y < SIDE; y += 0.5) {
      const shade = ((x + y) % 1 ? 0.2 : 0) + hash(x * 2, y * 2) * 0.07;
      polygon(pen, boxOf([x, y], [x + 0.5, y + 0.5]), `rgb(78 104 120 / ${shade})`, "#4e687826", 0.015);
    }
}

/** @param {Pen} pen */
function weave(pen) {
  for (let x = 0.5; x < SIDE; x++)
    for (let y = 0.5; y < SIDE; y++) {
      for (const size of [0.5, 0.2])
        polygon(
          pen,
          [...line(x - size, y, x, y - size), ...line(x + size, y, x, y + size)],
          "#4e12121a",
          "#ecc98045",
          0.02,
        );
      disc(pen, [x, y], 0.045, "#ecc98099");
    }
}

/** @type {Record<string, {fill: string, pattern: (pen: Pen) => void, hem?: string}>} */
export const FLOORS = {
  flagstones: { fill: "#dcd3bd", pattern: courses(0.5, 0.8, "#5a4c3333") },
  planks: { fill: "#c9a06a", pattern: courses(0.25, 2, "#5d3a184d") },
  tiles: { fill: "#dfe2da", pattern: tiles },
  carpet: { fill: "#9c4340", pattern: weave, hem: "#d9b25f" },
};

/** @param {Plot} plot @param {number[]} cells */
export const regionOf = (plot, cells) => ringsPath(cells.flatMap((index) => plot.rings(index)));

/** The edges of some cells that face a neighbour of some kind. @param {Plot} plot @param {number[]} cells @param {(ground: Ground | undefined, index: number) => unknown} faces */
export function rimOf(plot, cells, faces) {
  const rim = [];
  for (const index of cells)
    for (let side = 0; side < plot.sides && !plot.own[index]?.part; side++) {
      const other = plot.beside(index, side);
      if (!plot.unknown.has(other) && faces(plot.own[other], other)) rim.push(plot.edge(index, side));
    }
  return rim;
}

/** @param {Pen} pen @param {Plot} plot */
export function drawFloors(pen, plot) {
  const theme = THEMES[plot.scene.theme];
  for (const [name, { fill, pattern, hem }] of Object.entries(FLOORS)) {
    const cells = plot.features.has(name)
      ? plot.where(({ features, bridge }) => !bridge && features.includes(name))
      : [];
    if (!cells.length) continue;
    const region = regionOf(plot, cells);
    fillPath(pen, region, theme.ink && !hem ? theme.mottle[0] : toned(theme, fill), "evenodd");
    if (plot.density < FINE) continue;
    fillPath(pen, region, patternOf(pen, name, SIDE, pattern), "evenodd");
    if (!theme.ink) fillPath(pen, region, mottling(pen, ["#fff8e0", "#3a2c18"], 0.2), "evenodd");
    const rim = pathOf(rimOf(plot, cells, (ground) => !ground?.features.includes(name)));
    if (hem) stroke(pen, rim, toned(theme, hem), 0.09);
    stroke(pen, rim, `${theme.line}80`, 0.025);
  }
}

/** @param {Ground | undefined} ground */
const isPlanks = (ground) => Boolean(ground?.features.includes("planks"));

/** @param {Ground | undefined} ground */
const isOpenWater = (ground) =>
  !ground?.bridge && ground?.features.some((name) => /water|liquid|submerged/.test(name));

/** The cells of the bridges' decks, with their ends on the banks, by the axis that they run along. @param {Plot} plot */
function decksOf(plot) {
  /** The planks that lie one way from a cell, and the first cell past them. @param {number} index @param {number} axis @param {number} way */
  const run = (index, axis, way, most = LOOK) => {
    const point = plot.centre(index);
    /** @type {number[]} */
    const planks = [];
    // Off the centre, where a line between hexes' centres would run along an edge.
    point[1 - axis] += 0.1;
    while (planks.length < most) {
      point[axis] += way;
      const next = plot.indexOf(cellAt(point));
      if (!isPlanks(plot.own[next])) return { planks, end: next };
      planks.push(next);
    }
    return { planks, end: -1 };
  };
  const decks = [new Set(), new Set()];
  for (const [index, ground] of plot.own.entries()) {
    if (!ground?.bridge || !plot.reaches(plot.centre(index), LANDING + 1)) continue;
    const [across, down] = [0, 1].map(
      (axis) => [1, -1].filter((way) => isOpenWater(plot.own[run(index, axis, way).end])).length,
    );
    const axis = across > down ? 1 : 0;
    decks[axis].add(index);
    for (const way of [1, -1]) {
      const { planks, end } = run(index, axis, way, LANDING + 1);
      if (end >= 0) for (const each of planks) if (!plot.own[each]?.bridge) decks[axis].add(each);
    }
  }
  return decks.map((deck) => [...deck]);
}

/** @param {Pen} pen @param {Plot} plot */
export function drawBridges(pen, plot) {
  if (!plot.features.has("planks") || !plot.own.some((ground) => ground?.bridge)) return;
  const theme = THEMES[plot.scene.theme];
  const decks = decksOf(plot);
  pen.translate(0.08, 0.16);
  fillPath(pen, regionOf(plot, decks.flat()), "#10202c47", "evenodd");
  pen.translate(-0.08, -0.16);
  /** @type {Point[][]} */
  const rails = [];
  for (const [axis, cells] of decks.entries()) {
    const region = regionOf(plot, cells);
    // The boards lie across the way over.
    const boards = patternOf(pen, `boards ${axis}`, SIDE, (own) => {
      if (!axis) own.transform(0, 1, 1, 0, 0, 0);
      courses(0.25, SIDE, "#3f260f8c")(own);
    });
    for (const fill of [toned(theme, "#ae8450"), boards]) fillPath(pen, region, fill, "evenodd");
    const rim = rimOf(plot, cells, (ground) => !isPlanks(ground));
    stroke(pen, rim, "#3f260f", 0.035);
    if (plot.sides === 4) rails.push(...rim.filter(([a, b]) => a[1 - axis] === b[1 - axis]));
    else rails.push(...rimOf(plot, cells, isOpenWater));
  }
  drawRails(pen, rails, rails.flat(), theme, 0.11);
}

/** Of a bridge or a fence. @param {Pen} pen @param {Point[][]} rails @param {Point[]} posts @param {Theme} theme @param {number} thick */
export function drawRails(pen, rails, posts, theme, thick) {
  const path = pathOf(rails);
  const caps = pathOf(
    posts.map((at) => boxOf(...grown([at, at], 0.075))),
    true,
  );
  pen.translate(0.04, 0.08);
  stroke(pen, path, "#1d160a38", thick + 0.04);
  pen.translate(-0.04, -0.08);
  stroke(pen, path, "#33200e", thick + 0.05);
  stroke(pen, path, toned(theme, "#96693a"), thick);
  stroke(pen, caps, "#33200e", 0.05);
  fillPath(pen, caps, theme.snowy ? "#f1f6f9" : toned(theme, "#b98c55"));
}

/** @type {Record<string, (pen: Pen, theme: Theme) => void>} */
const WAYS_UP = {
  stairs(pen, theme) {
    for (let step = 0; step < 5; step++) {
      const y = -0.5 + step * 0.2;
      const tread = ["#ddd6c5", "#d0c9b7", "#c2baa8", "#b3ab99", "#a49c8a"][step];
      polygon(pen, boxOf([-0.5, y], [0.5, y + 0.2]), toned(theme, tread), "#5c5547", 0.02);
      polygon(pen, boxOf([-0.5, y], [0.5, y + 0.05]), "#1d160a30");
    }
  },
  ladder(pen, theme) {
    const chance = chanceAt([0, 0]);
    const rungs = [-0.3, -0.1, 0.1, 0.3].map((y) => line(-0.24, y + chance(-0.015, 0.015), 0.24, y));
    for (const lines of [rungs, [line(-0.18, -0.45, -0.18, 0.45), line(0.18, -0.45, 0.18, 0.45)]]) {
      stroke(pen, lines, "#33200e", 0.09);
      stroke(pen, lines, toned(theme, "#b4844a"), 0.05);
    }
  },
};

/** @param {Ground | undefined} ground */
export const leadsUp = (ground) => Boolean(ground?.features.some((name) => name in WAYS_UP));

/** @param {Pen} pen @param {Plot} plot */
export function drawWaysUp(pen, plot) {
  const theme = THEMES[plot.scene.theme];
  for (const [name, draw] of Object.entries(WAYS_UP))
    for (const index of plot.features.has(name)
      ? plot.where(({ features }) => features.includes(name))
      : []) {
      pen.save();
      if (plot.sides === 6 || plot.own[index]?.part) pen.clip(regionOf(plot, [index]), "evenodd");
      stamp(pen, `${name} ${theme.name}`, plot.centre(index), plot.density, (own) => draw(own, theme));
      pen.restore();
    }
}
