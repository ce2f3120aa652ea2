// The ground of the map, layer by layer.
/** @import {Ground, Painted, Pen, Point, Prop} from "../../core/types.js" */
/** @import {Box} from "../../core/boxes.js" */
import { around, grown, meet, stretchesNear } from "../../core/boxes.js";
import { bounds, boxOf, cellAt, cellsIn, centre, edges } from "../../core/grid.js";
import { state } from "../../core/state.js";
import { lettering } from "../labels.js";
import { disc, fillPath, line, ringsPath, stroke } from "../pen.js";
import { drawProps } from "../props/index.js";
import { drawBackdrop } from "./backdrop.js";
import { drawBridges, drawFloors, drawWaysUp, FLOORS, regionOf, rimOf } from "./built.js";
import { clipToSeen, floorSlivers, hexesCut, mayBeCut } from "./cut_hexes.js";
import { explored, OVERHANG, terrain, walls } from "./dirty.js";
import { cellsTouched, isUnderFog } from "./known.js";
import { cover } from "./marks.js";
import { loopsOf, outlineOf } from "./outlines.js";
import { drawPatches, NATURAL } from "./patches.js";
import { BEND, Plot } from "./plot.js";
import { drawRockFaces, pointsAlong } from "./rock.js";
import { FINE, mottling, toned } from "./textures.js";
import { THEMES } from "./themes.js";

const AIR = "#c9dcea";
const BEHIND_A_PICTURE = "#2c2e34";
// A preview is drawn on every frame. Past this many cells it has no marks.
const MOST_MARKED = 300;

/** The prop that each painted object is drawn as: its kind and size. @type {Record<string, [string, Point]>} */
const OBJECTS = {
  rock: ["boulder", [1, 1]],
  tree: ["tree", [1.4, 1.4]],
  pillar: ["pillar", [0.9, 0.9]],
  crate: ["crate", [0.8, 0.8]],
  table: ["table", [0.95, 0.8]],
};

/** Cliffs and slopes, once their kit has come. @type {{draw?(pen: Pen, plot: Plot): void}} */
export const relief = {};

/** Solid rock or open air, unless the base is a field. @param {Ground | undefined} ground @param {string} base */
const isVoid = (ground, base) =>
  !ground || (base === "rock" && ground.features.every((name) => name.endsWith("obstacle")));

/** @param {Plot} plot */
const isNatural = (plot) => [...plot.features].some((name) => NATURAL.has(name));

/** @param {Plot} plot @returns {Prop[]} */
export const objectsOn = (plot) =>
  plot
    .where(({ look }) => look)
    .map((index) => {
      const [kind, size] = OBJECTS[plot.own[index]?.look ?? ""];
      const at = plot.centre(index);
      return {
        kind,
        size,
        at,
        turn: 0,
        cover: "none",
        cost: 0,
        height_ft: null,
        bridge: false,
        picture: null,
      };
    });

/** What lies where nothing else is painted. @param {Pen} pen @param {Plot} plot @param {Path2D} region */
export function drawPlainGround(pen, plot, region) {
  const theme = THEMES[plot.scene.theme];
  fillPath(pen, region, theme.ground, "evenodd");
  fillPath(pen, region, mottling(pen, theme.mottle, 0.8), "evenodd");
  if (plot.density < 1.6 * FINE) return;
  const { base } = plot.scene;
  const bare = plot
    .within(0.3)
    .filter(
      (index) => !plot.own[index]?.features.length && (base === "field" || !isVoid(plot.own[index], base)),
    );
  cover(
    pen,
    bare.map((index) => plot.centre(index)),
    theme,
    1,
  );
}

/** The cells that walls run through or along. @param {Plot} plot @param {Point[][]} lines */
function cellsAlong(plot, lines) {
  const points = pointsAlong(lines, 0.5).flatMap((point) => boxOf(...grown([point, point], 0.1)));
  return new Set(points.map((point) => plot.indexOf(cellAt(point))));
}

/** @param {Pen} pen @param {Plot} plot @param {Point[][]} lines The walls. */
export function drawLayers(pen, plot, lines = []) {
  const { base, backdrop, theme } = plot.scene;
  const drawBuilt = () => {
    // A room's floor of earth runs into its corners.
    if (plot.features.has("earth") && (base === "field" || backdrop)) {
      const walled = cellsAlong(plot, lines);
      const earth = plot.where(({ features }) => features.includes("earth"));
      const crisp = earth.filter((index) => backdrop || walled.has(index) || plot.own[index]?.part);
      for (const fill of [
        THEMES[theme].earth,
        mottling(pen, ["#fff8e0", "#3a2c18"], THEMES[theme].ink ? 0 : 0.2),
      ])
        fillPath(pen, regionOf(plot, crisp), fill, "evenodd");
    }
    drawFloors(pen, plot);
  };
  if (isNatural(plot))
    drawPatches(
      pen,
      plot,
      plot.carriedOn(base === "field" ? undefined : (ground) => isVoid(ground, base)),
      drawBuilt,
    );
  else drawBuilt();
  drawBridges(pen, plot);
}

/** The natural edge of a cave's floor, which lies under its walls where it has any. @param {Plot} plot @param {Set<number>} walled */
function caveFloorOf(plot, walled) {
  const loops = loopsOf(plot, plot.carriedOn(), (ground) => !isVoid(ground, "rock") && !ground?.part);
  for (const crossing of loops.flat()) if (walled.has(crossing.inner)) crossing.out = 0;
  return outlineOf(plot, loops, { grow: ({ inner }) => (walled.has(inner) ? 0 : 0.12), ragged: 0.07 });
}

/** @param {Pen} pen @param {Plot} plot */
function stopAtWalls(pen, { box, cut }) {
  if (cut.length) clipToSeen(pen, box, cut, explored.near(box));
}

/** Rock or air, and the ground that lies in it. @param {Pen} pen @param {Plot} plot @param {Point[][]} lines The walls. */
function drawEnclosed(pen, plot, lines) {
  const { base, backdrop, theme } = plot.scene;
  /** @param {Path2D} region */
  const paint = (region) => {
    pen.save();
    pen.clip(region, "evenodd");
    if (!backdrop) drawPlainGround(pen, plot, region);
    drawLayers(pen, plot);
    pen.restore();
  };
  /** @param {number} index */
  const floored = (index) => plot.own[index]?.features.some((name) => name in FLOORS);
  let crisp = plot.where((ground) => !isVoid(ground, base));
  if (base === "rock" && !backdrop) {
    const walled = cellsAlong(plot, lines);
    /** @param {number} index */
    const unwalled = (index) =>
      rimOf(
        plot,
        [index],
        (ground, other) => isVoid(ground, base) && !(walled.has(index) && walled.has(other)),
      );
    drawRockFaces(pen, plot, [...lines, ...crisp.flatMap(unwalled)]);
    const ragged = new Set(
      THEMES[theme].rugged ? crisp.filter((index) => !floored(index) && unwalled(index).length) : [],
    );
    if (ragged.size) paint(caveFloorOf(plot, walled));
    crisp = crisp.filter((index) => !ragged.has(index));
  }
  stopAtWalls(pen, plot);
  // Most of a dungeon is only floor, which needs no clip and nothing under it.
  if (!isNatural(plot) && crisp.every(floored)) drawFloors(pen, plot);
  else paint(regionOf(plot, crisp));
}

/** @param {Pen} pen @param {Plot} plot @param {string} [pale] Its colour on dark rock. */
function drawGrid(pen, { box: [from, to], density, scene }, pale) {
  const { width, height, grid, backdrop } = scene;
  if (density < FINE) return;
  /** @type {Point[][]} */
  const lines = grid === "square" ? [] : cellsIn(from, to).flatMap((cell) => edges(cell).slice(0, 3));
  if (grid === "square") {
    for (let x = Math.max(0, Math.ceil(from[0])); x <= Math.min(width, to[0]); x++)
      lines.push(line(x, Math.max(0, from[1]), x, Math.min(height, to[1])));
    for (let y = Math.max(0, Math.ceil(from[1])); y <= Math.min(height, to[1]); y++)
      lines.push(line(Math.max(0, from[0]), y, Math.min(width, to[0]), y));
  }
  const colour = backdrop ? "#00000022" : grid === "square" ? "#26200f26" : "#26200f33";
  stroke(pen, lines, pale ?? colour, Math.max(1 / density, 0.016));
}

/** The view's ground round a box, as this seat knows it. @param {Pen} pen @param {Box} box */
export function plotOf(pen, box) {
  const reach = grown(box, BEND);
  const plot = new Plot(box, terrain.near(reach).flat(), pen.getTransform().a);
  if (mayBeCut() && Object.keys(FLOORS).some((name) => plot.features.has(name))) {
    const cut = hexesCut(walls.near(box), box);
    floorSlivers(plot, cut, explored.near(grown(box, 2)));
    plot.cut = cut.filter((cell) => plot.own[plot.indexOf(cell)]);
  }
  if (!isUnderFog() || !(isNatural(plot) || plot.heights.size || plot.features.has("carpet"))) return plot;
  const known = new Uint8Array(plot.own.length);
  for (const rings of explored.near(reach))
    for (const cell of cellsTouched(rings)) known[Math.max(0, plot.indexOf(cell))] = 1;
  for (const [index, ground] of plot.own.entries()) if (!ground && !known[index]) plot.unknown.add(index);
  return plot;
}

/** @param {Pen} pen @param {Plot} plot @param {boolean} grid */
export function drawGround(pen, plot, grid) {
  const { scene, box } = plot;
  const theme = THEMES[scene.theme];
  const map = ringsPath([boxOf(...bounds())]);
  const standing = scene.base === "rock" || plot.features.has("earth") ? walls.near(grown(box, 1)) : [];
  const lines = standing.flatMap(({ kind, points }) =>
    kind === "low_wall" ? [] : stretchesNear(grown(box, 2), points),
  );
  pen.save();
  pen.imageSmoothingQuality = "low";
  if (scene.base === "field" && !scene.backdrop) drawPlainGround(pen, plot, map);
  else fillPath(pen, map, { rock: theme.rock[0], air: toned(theme, AIR) }[scene.base] ?? BEHIND_A_PICTURE);
  if (grid && scene.base === "rock") drawGrid(pen, plot, "#ffffff0d");
  drawBackdrop(pen, ...box);
  if (scene.base === "field") stopAtWalls(pen, plot);
  (scene.base === "field" ? drawLayers : drawEnclosed)(pen, plot, lines);
  if (grid) drawGrid(pen, plot);
  relief.draw?.(pen, plot);
  drawWaysUp(pen, plot);
  pen.restore();
  for (const index of plot.density < FINE ? [] : plot.where(({ footing }) => footing)) {
    const [x, y] = plot.centre(index);
    lettering(pen, [x + 0.24, y + 0.3], `⚠${plot.own[index]?.footing}`, 0.24, "#8a3208");
  }
}

/** The earth round campfires, where there is only grass or brush to wear away. @param {Pen} pen @param {Plot} plot @param {Prop[]} props */
export function drawTrodden(pen, plot, props) {
  const { base, backdrop, theme } = plot.scene;
  if (base !== "field" || backdrop || THEMES[theme].ink) return;
  for (const { kind, at, size } of props) {
    if (kind !== "campfire") continue;
    const radius = Math.min(size[0], size[1], 1.5) * 1.05;
    const under = [at, ...boxOf(...grown([at, at], radius * 0.7))].map((point) =>
      plot.indexOf(cellAt(point)),
    );
    if (under.some((index) => plot.own[index]?.features.some((name) => !name.endsWith("brush")))) continue;
    for (const share of [1, 0.92, 0.84, 0.74]) disc(pen, at, radius * share, "#a8936250");
  }
}

/** Ground that is not on the map: a stroke in hand, or a swatch. @param {Pen} pen @param {Painted[]} painted */
export function drawTerrain(pen, painted, scene = state.view.scene) {
  const centres = painted.flatMap(({ cells }) => cells.map(centre));
  if (!centres.length) return;
  const { a: density, e, f } = pen.getTransform();
  const [all, { width, height }] = [grown(around(centres), OVERHANG), pen.canvas];
  const seen = around([
    [-e / density, -f / density],
    [(width - e) / density, (height - f) / density],
  ]);
  if (!meet(all, seen)) return;
  /** @type {Box} */
  const box = [
    [Math.max(all[0][0], seen[0][0]), Math.max(all[0][1], seen[0][1])],
    [Math.min(all[1][0], seen[1][0]), Math.min(all[1][1], seen[1][1])],
  ];
  const plot = new Plot(box, painted, centres.length > MOST_MARKED ? FINE - 1 : density, {
    ...scene,
    base: "field",
  });
  pen.save();
  pen.imageSmoothingQuality = "low";
  drawLayers(pen, plot);
  drawWaysUp(pen, plot);
  drawProps(pen, objectsOn(plot), scene.theme);
  pen.restore();
}
