// Cliffs and slopes, along the outline of each height.
/** @import {Ground, Pen, Point} from "../../core/types.js" */
/** @import {Crossing, Style} from "../../draw/map/outlines.js" */
/** @import {Grounds, Plot} from "../../draw/map/plot.js" */
/** @import {Theme} from "../../draw/map/themes.js" */
import { grown } from "../../core/boxes.js";
import { between, boxOf, FEET, onMap } from "../../core/grid.js";
import { FLOORS, leadsUp, regionOf, rimOf } from "../../draw/map/built.js";
import { follow, loopsOf, outlineOf } from "../../draw/map/outlines.js";
import { FINE } from "../../draw/map/textures.js";
import { THEMES } from "../../draw/map/themes.js";
import { chanceAt } from "../../draw/noise.js";
import { fillPath, pathOf, ringsPath, stroke } from "../../draw/pen.js";

/** @typedef {{top: Point[], foot: Point[], drop: number}} Face From one cell's edge to the next. */

// The facets of each face.
const FACETS = 4;
const TOP = { grow: -0.15, ragged: 0.06 };

/** @param {Ground | undefined} ground */
const heightOf = (ground) => ground?.height_ft ?? 0;

/** @param {Ground | undefined} ground */
const isBuilt = (ground) => ground?.features.some((name) => name in FLOORS);

/** For each crossing, the points from it to the next. @param {Crossing[]} loop @param {Style} style */
function curveOf(loop, style) {
  /** @type {Point[][]} */
  const stretches = loop.map(() => []);
  follow(loop, style, FACETS, (x, y, index) => stretches[index].push([x, y]));
  return stretches;
}

/** The strip between a line and another beside it. @param {Point[]} line @param {Point[]} other */
const strip = (line, other) => [...line, ...other.toReversed()];

/** @param {Point[]} points @param {number} far @returns {Point[]} */
const cast = (points, far) => points.map(([x, y]) => [x + far * 0.5, y + far]);

/** Marks that point downhill, as on a survey map. @param {Pen} pen @param {Face[]} slopes @param {Theme} theme */
function drawSlopes(pen, slopes, { ink, line }) {
  for (const share of ink ? [] : [1, 0.5]) {
    const bands = slopes.map(({ top, foot }) =>
      strip(
        top,
        foot.map((point, at) => between(top[at], point, share)),
      ),
    );
    fillPath(pen, pathOf(bands), "#2b24101c");
  }
  const ticks = slopes.flatMap(({ top, foot }) =>
    top.slice(1).map((point, at) => [point, between(point, foot[at + 1], at % 2 ? 0.8 : 0.45)]),
  );
  stroke(pen, ticks, `${line}66`, 0.022);
  stroke(
    pen,
    slopes.map(({ top }) => top),
    ink ? line : "#fbf6d899",
    0.03,
  );
}

/** A taller one has a longer shadow. @param {Pen} pen @param {Face[]} cliffs @param {Theme} theme @param {boolean} fine */
function drawCliffs(pen, cliffs, { stone, ink, line, snowy }, fine) {
  for (const share of fine ? [1, 0.72, 0.44] : [0.7]) {
    const shadows = cliffs.flatMap(({ foot, drop }) => {
      const ends = cast(foot, share * (0.24 + Math.min(drop, 40) / 100));
      // Only the stretches that face away from the light.
      return foot
        .slice(1)
        .flatMap((b, at) =>
          foot[at][0] - b[0] > (foot[at][1] - b[1]) / 2 ? [[foot[at], b, ends[at + 1], ends[at]]] : [],
        );
    });
    fillPath(pen, pathOf(shadows), ink ? "#1d160a10" : fine ? "#141a0c22" : "#141a0c44");
  }
  const feet = pathOf(cliffs.map(({ foot }) => foot));
  if (!ink && fine) stroke(pen, feet, "#141a0c24", 0.2);
  fillPath(pen, pathOf(cliffs.map(({ top, foot }) => strip(top, foot))), stone[1]);
  if (fine) {
    const facets = cliffs.flatMap(({ top, foot }) =>
      top.slice(1).map((point, at) => {
        const chance = chanceAt(point);
        const [dx, dy] = [foot[at][0] - top[at][0], foot[at][1] - top[at][1]];
        const lit = -(dx * 0.5 + dy) / (Math.hypot(dx, dy) || 1);
        return {
          shape: [top[at], point, foot[at + 1], foot[at]],
          light: lit * 0.35 + chance(-1, 1),
          ledge: chance(0.35, 0.75),
          cracked: chance() < 0.6,
        };
      }),
    );
    fillPath(
      pen,
      pathOf(facets.filter(({ light }) => light > 0.3).map(({ shape }) => shape)),
      `${stone[2]}cc`,
    );
    fillPath(
      pen,
      pathOf(facets.filter(({ light }) => light < -0.5).map(({ shape }) => shape)),
      `${stone[0]}80`,
    );
    const lower = facets.map(({ shape: [a, b, c, d], ledge }) => [
      between(a, d, ledge),
      between(b, c, ledge),
      c,
      d,
    ]);
    fillPath(pen, pathOf(lower), `${stone[0]}66`);
    const cracks = facets
      .filter(({ cracked }) => ink || cracked)
      .map(({ shape: [a, , , d], ledge }) => [a, between(a, d, ledge + 0.25)]);
    stroke(pen, cracks, `${line}b0`, 0.022);
  }
  stroke(pen, feet, `${line}${ink ? "80" : "cc"}`, 0.03);
  const tops = pathOf(cliffs.map(({ top }) => top));
  stroke(pen, tops, ink ? line : snowy ? "#ffffff" : "#f1efc8d0", ink ? 0.07 : 0.05);
}

/** Where a floor ends over open air. A round one ends short of its cells' edges, and has none. @param {Pen} pen @param {Plot} plot */
function drawEaves(pen, plot) {
  const eaves = rimOf(plot, plot.where(heightOf), (ground, index) => !ground && onMap(plot.cell(index)));
  fillPath(
    pen,
    pathOf(
      eaves.map(([a, b]) =>
        strip(
          [a, b],
          [a, b].map(([x, y]) => [x + (b[1] - a[1]) * 0.16, y + (a[0] - b[0]) * 0.16]),
        ),
      ),
    ),
    "#1d2a3a33",
  );
  stroke(pen, eaves, "#3f382f", 0.05);
}

/** A built floor ends square: at a step, or at a wall of masonry. @param {Pen} pen @param {Plot} plot @param {(index: number) => boolean} counts */
function drawLedges(pen, plot, counts) {
  const { stone, line } = THEMES[plot.scene.theme];
  const built = plot.where(isBuilt);
  for (const steep of [false, true]) {
    const edges = built.flatMap((index) =>
      rimOf(plot, [index], (below, other) => {
        const drop = heightOf(plot.own[index]) - heightOf(below);
        const sheer = drop > FEET && !leadsUp(below) && !leadsUp(plot.own[index]);
        return drop > 0 && sheer === steep && counts(other) && onMap(plot.cell(other));
      }),
    );
    const [path, thick] = [pathOf(edges), steep ? 0.24 : 0.08];
    pen.save();
    if (plot.sides === 4) pen.lineCap = "square";
    stroke(
      pen,
      edges.map((edge) => cast(edge, thick * 0.8)),
      "#141a0c3d",
      thick,
    );
    stroke(pen, path, line, thick + 0.04);
    stroke(pen, path, stone[steep ? 1 : 2], thick);
    pen.lineCap = "butt";
    if (steep) stroke(pen, path, stone[0], thick, [0.025, 0.225]);
    pen.restore();
  }
}

/** Higher is lighter, and lower darker. Each height's tint lies on that of the last. @param {Pen} pen @param {Plot} plot @param {Grounds} grounds */
function drawTints(pen, plot, grounds) {
  const { backdrop, base, level_ft: level = 0, theme } = plot.scene;
  const most = backdrop ? 0.25 : THEMES[theme].ink ? 0.4 : 0.62;
  const lighter = THEMES[theme].cover === "grass" && !THEMES[theme].ink ? "255 252 214" : "255 253 246";
  /** @param {number} rise */
  const strengthOf = (rise) => (most * rise) / (rise + 35);
  /** @param {number} way Up or down. @param {number} alpha */
  const tintOf = (way, alpha) => `rgb(${way > 0 ? lighter : "30 24 14"} / ${alpha})`;
  pen.save();
  const built = plot.where(isBuilt);
  for (const feet of new Set(built.map((index) => heightOf(plot.own[index])))) {
    const cells = built.filter((index) => heightOf(plot.own[index]) === feet);
    fillPath(pen, regionOf(plot, cells), tintOf(feet - level, strengthOf(Math.abs(feet - level))), "evenodd");
  }
  const natural = regionOf(plot, base === "air" ? plot.where((ground) => !isBuilt(ground)) : built);
  if (base !== "air") natural.addPath(ringsPath([boxOf(...grown(plot.box, 3))]));
  if (built.length || base === "air") pen.clip(natural, "evenodd");
  for (const way of [1, -1]) {
    const rises = [0, ...plot.heights].map((feet) => (feet - level) * way).filter((rise) => rise > 0);
    let before = 0;
    for (const rise of rises.sort((a, b) => a - b)) {
      const loops = loopsOf(plot, grounds, (ground) => ground && (heightOf(ground) - level) * way >= rise);
      const strength = strengthOf(rise);
      fillPath(pen, outlineOf(plot, loops), tintOf(way, 1 - (1 - strength) / (1 - before)));
      before = strength;
    }
  }
  pen.restore();
}

/** @param {Pen} pen @param {Plot} plot */
export function drawRelief(pen, plot) {
  if (!plot.heights.size) return;
  const aloft = plot.scene.base === "air";
  const grounds = plot.carriedOn(aloft ? (ground) => !ground : undefined);
  /** Ground that has not been seen has no height, and neither has air. @param {number} index */
  const counts = (index) => !plot.unknown.has(index) && !(aloft && !plot.own[index]);
  /** @type {Face[][]} */
  const [cliffs, slopes] = [[], []];
  for (const feet of [0, ...plot.heights].sort((a, b) => a - b).slice(1))
    for (const loop of loopsOf(plot, grounds, (ground) => heightOf(ground) >= feet)) {
      const tops = curveOf(loop, TOP);
      const feetOf = curveOf(loop, { grow: 0.36, ragged: 0.11, salt: 1 });
      for (const [at, crossing] of loop.entries()) {
        const next = (at + 1) % loop.length;
        // Each edge belongs to the outline of its own upper cell's height.
        const own = [crossing, loop[next]].filter(
          ({ inner, outer }) =>
            heightOf(grounds[inner]) === feet && !isBuilt(grounds[inner]) && counts(inner) && counts(outer),
        );
        if (!own.length || tops[at].length < FACETS) continue;
        const drop = Math.max(...own.map(({ outer }) => feet - heightOf(grounds[outer])));
        const climbed = own.every(({ inner, outer }) => leadsUp(grounds[inner]) || leadsUp(grounds[outer]));
        const face = { top: [...tops[at], tops[next][0]], foot: [...feetOf[at], feetOf[next][0]], drop };
        (drop > FEET && !climbed ? cliffs : slopes).push(face);
      }
    }
  const theme = THEMES[plot.scene.theme];
  drawTints(pen, plot, grounds);
  if (aloft) drawEaves(pen, plot);
  drawLedges(pen, plot, counts);
  drawSlopes(pen, slopes, theme);
  drawCliffs(pen, cliffs, theme, plot.density >= FINE);
}
