// Natural ground: each kind is a patch with a rounded outline, painted in layers from the bottom up.
/** @import {Ground, Pen} from "../../core/types.js" */
/** @import {Marks} from "./marks.js" */
/** @import {Crossing, Style} from "./outlines.js" */
/** @import {Grounds, Plot} from "./plot.js" */
/** @import {Theme} from "./themes.js" */
import { fillPath, stroke } from "../pen.js";
import { cobbles } from "./built.js";
import { bubbles, chevrons, drawGrowth, dunes, flakes, grit, ripples, stones } from "./marks.js";
import { loopsOf, outlineOf } from "./outlines.js";
import { FINE, mottling, toned } from "./textures.js";
import { THEMES } from "./themes.js";

/**
 * @typedef {object} Kind
 * @property {string[]} features From the shallowest.
 * @property {(theme: Theme) => string[]} colours One for each of those.
 * @property {(pen: Pen, patch: Patch) => void} paint
 * @property {Marks} [marks]
 * @property {(theme: Theme) => string} [bank] Of a liquid.
 * @property {boolean} [underRoad]
 *
 * @typedef {{plot: Plot, theme: Theme, colours: string[], depths: Crossing[][][], holds(index: number): boolean, outline(style?: Style, depth?: number): Path2D}} Patch
 */

/** @param {string} name */
const byDepth = (name) => ["knee", "waist", "shoulder"].map((depth) => `${name}_${depth}`);

/** @param {...string} colours @returns {(theme: Theme) => string[]} */
const fixed =
  (...colours) =>
  (theme) =>
    colours.map((colour) => toned(theme, colour));

/** @param {Pen} pen @param {Path2D} path @param {Patch} patch */
function mottle(pen, path, { theme, plot }, strength = 0.2) {
  if (!theme.ink && plot.density >= FINE)
    fillPath(pen, path, mottling(pen, ["#fff8e0", "#3a2c18"], strength));
}

/** Trodden ground, which wears away into what is round it. @type {Kind["paint"]} */
function worn(pen, patch) {
  const { colours, outline, theme, plot } = patch;
  const body = outline({ grow: -0.04, ragged: 0.06 });
  if (theme.ink) stroke(pen, body, `${theme.line}b0`, 0.05);
  else if (plot.density >= FINE) {
    fillPath(pen, outline({ grow: 0.26, ragged: 0.11, salt: 1 }), `${colours[0]}47`);
    fillPath(pen, outline({ grow: 0.1, ragged: 0.09, salt: 2 }), `${colours[0]}80`);
  }
  fillPath(pen, body, colours[0]);
  mottle(pen, body, patch);
}

/** @type {Kind["paint"]} */
function road(pen, patch) {
  const { outline, theme, plot, colours } = patch;
  if (!theme.cobbled) {
    worn(pen, patch);
    if (!theme.ink && plot.density >= FINE)
      fillPath(pen, outline({ grow: -0.3, ragged: 0.1, salt: 3 }), "#fff3d61f");
    return;
  }
  const body = outline({ ragged: 0.03 });
  fillPath(pen, outline({ grow: 0.2, ragged: 0.1, salt: 1 }), `${theme.earth}90`);
  stroke(pen, body, `${theme.stone[0]}99`, 0.06);
  fillPath(pen, body, colours[0]);
  if (plot.density >= FINE) fillPath(pen, body, cobbles(pen));
  mottle(pen, body, patch);
}

/** A thin colour with no edge, under what grows or lies there. @param {string} alpha Of each of two coats. @param {string} coarse Of one that does for both. @returns {Kind["paint"]} */
const stained =
  (alpha, coarse) =>
  (pen, { colours, outline, depths, plot }) => {
    for (const depth of depths.keys())
      for (const [salt, grow] of (plot.density < FINE ? [0] : [0.2, -0.02]).entries())
        fillPath(
          pen,
          outline({ grow, ragged: 0.09, salt }, depth),
          colours[depth] + (plot.density < FINE ? coarse : alpha),
        );
  };

/** Heaped up, each depth on the last. @param {string} shade @returns {Kind["paint"]} */
const heaped =
  (shade) =>
  (pen, { colours, outline, depths, theme, plot }) => {
    const bodies = depths.map((_, depth) =>
      outline({ grow: -0.07 * depth, salt: depth, ragged: 0.03 }, depth),
    );
    for (const [depth, body] of bodies.entries()) {
      for (const far of theme.ink ? [] : [0.11, 0.05]) {
        pen.translate(far / 2, far);
        fillPath(pen, body, `${shade}30`);
        pen.translate(-far / 2, -far);
      }
      if (plot.density >= FINE || theme.ink) stroke(pen, body, theme.ink ? theme.line : `${shade}66`, 0.035);
      fillPath(pen, body, colours[depth]);
    }
    if (!theme.ink && plot.density >= FINE) fillPath(pen, bodies[0], mottling(pen, ["#ffffff", shade], 0.24));
  };

/** Dark where it is deep, and pale along the bank. @param {(theme: Theme) => string} shallows @param {string} foam @returns {Kind["paint"]} */
const liquid = (shallows, foam) => (pen, patch) => {
  const { colours, outline, depths, theme, plot, holds } = patch;
  const [body, fine] = [outline(), plot.density >= FINE];
  if (fine || theme.ink) stroke(pen, body, theme.ink ? theme.line : "#33463c80", theme.ink ? 0.09 : 0.055);
  // What lies under shallow water shows a little, as a road does at a ford.
  fillPath(pen, body, `${shallows(theme)}c0`);
  const bed = outline({ grow: -0.17, ragged: 0.06, salt: 9 });
  fillPath(pen, bed, `${colours[0]}c0`);
  /** Where deep water meets the bank, it leaves room for the shallows. @param {number} grow @param {number} atBank @returns {Style["grow"]} */
  const inset =
    (grow, atBank) =>
    ({ outer }) =>
      holds(outer) ? grow : atBank;
  pen.save();
  if (depths.length > 1) pen.clip(bed);
  for (let depth = 1; depth < depths.length; depth++) {
    if (fine)
      fillPath(
        pen,
        outline({ grow: inset(0.3, -0.22), ragged: 0.08, salt: depth + 4 }, depth),
        `${colours[depth]}66`,
      );
    fillPath(
      pen,
      outline({ grow: inset(0.02, -0.26 - 0.06 * depth), ragged: 0.06, salt: depth }, depth),
      colours[depth],
    );
  }
  pen.restore();
  if (fine)
    stroke(pen, theme.ink ? bed : outline({ grow: -0.025 }), theme.ink ? `${theme.line}80` : foam, 0.026);
};

/** @type {Kind} */
const EARTH = { features: ["earth"], colours: ({ earth }) => [earth], paint: worn, marks: grit };
/** @type {Kind} */
const BRUSH = {
  features: ["light_brush", "heavy_brush", "impenetrable_brush"],
  colours: ({ leaves, ink, stone }) =>
    ink ? [stone[1], stone[1], stone[0]] : [leaves[2], leaves[1], leaves[0]],
  paint: stained("48", "7c"),
  underRoad: true,
};

/** From the ground up. Built floors lie on the first. @type {Kind[]} */
const KINDS = [
  EARTH,
  {
    features: ["steep_slope"],
    colours: fixed("#96702f"),
    paint: stained("2a", "4d"),
    marks: chevrons,
    underRoad: true,
  },
  BRUSH,
  {
    features: ["rough"],
    colours: fixed("#7d7058"),
    paint: stained("38", "64"),
    marks: stones(5, 0.115),
    underRoad: true,
  },
  { features: ["road"], colours: (theme) => [theme.road], paint: road, marks: grit },
  {
    features: byDepth("sand"),
    colours: fixed("#f0dca2", "#ebce85", "#e2bb68"),
    paint: heaped("#8d6428"),
    marks: dunes,
  },
  {
    features: byDepth("snow"),
    colours: fixed("#eaf1f7", "#f4f8fc", "#ffffff"),
    paint: heaped("#5b7ca6"),
    marks: flakes,
  },
  {
    features: ["buried_half", "buried"],
    colours: fixed("#9a7f5e", "#6c553d"),
    paint: heaped("#2e2114"),
    marks: stones(4, 0.11),
  },
  {
    features: byDepth("heavy_liquid"),
    colours: fixed("#847848", "#696037", "#4c4829"),
    paint: liquid(() => "#77683f", "#f3f0d026"),
    marks: bubbles,
    bank: (theme) => toned(theme, "#6f5b3c"),
  },
  {
    features: [...byDepth("water"), "submerged"],
    colours: (theme) => [...theme.water.slice(1), toned(theme, "#234a70")],
    paint: liquid(({ water }) => water[0], "#ffffff99"),
    marks: ripples,
    bank: ({ shore }) => shore,
  },
];

const FORD_STONES = stones(3, 0.13);

export const NATURAL = new Set(KINDS.flatMap(({ features }) => features));

/** The outlines that a cell of some ground lies inside, one for each depth, by its feature. @param {Ground} ground */
export const outlinesRound = (ground) =>
  KINDS.flatMap((kind) => kind.features.slice(0, depthOf(kind, ground)));

/** From 1, or 0 if it is not of that kind. @param {Kind} kind @param {Ground} ground */
function depthOf(kind, { features }) {
  if (kind.underRoad && features.includes("road")) return 0;
  for (let depth = kind.features.length; depth; depth--)
    if (features.includes(kind.features[depth - 1])) return depth;
  return 0;
}

/** @param {Plot} plot @param {Grounds} grounds @param {Kind} kind @returns {Patch | null} */
function patchOf(plot, grounds, kind) {
  const deepest = kind.features.findLastIndex((feature) => plot.features.has(feature));
  // On a field, a room's floor of earth ends at its wall.
  const ends = kind === EARTH && plot.scene.base === "field";
  const depths = Array.from({ length: deepest + 1 }, (_, depth) =>
    loopsOf(plot, grounds, (ground) => ground && depthOf(kind, ground) > depth && !(ends && ground.part)),
  );
  if (!depths[0]?.length) return null;
  const theme = THEMES[plot.scene.theme];
  /** @type {Patch["outline"]} */
  const outline = (style, depth = 0) => outlineOf(plot, depths[depth], style);
  /** @param {number} index */
  const holds = (index) => Boolean(grounds[index] && depthOf(kind, grounds[index]));
  return { plot, theme, colours: kind.colours(theme), depths, holds, outline };
}

/** @param {Pen} pen @param {Kind} kind @param {Patch} patch */
function drawMarks(pen, kind, { plot, theme, outline }) {
  if (!kind.marks || plot.density < (kind.marks === grit ? 2 : 1.2) * FINE) return;
  pen.save();
  if (kind.bank || kind.marks === dunes) pen.clip(outline({ grow: kind.bank ? -0.1 : 0 }));
  for (const depth of kind.features.keys()) {
    const centres = plot
      .where((ground) => depthOf(kind, ground) === depth + 1, 0.5)
      .map((index) => plot.centre(index));
    if (centres.length) kind.marks(pen, centres, theme, depth + 1);
  }
  pen.restore();
}

/**
 * Over a picture, terrain only marks what the picture shows.
 * @param {Pen} pen @param {Kind} kind @param {Patch} patch
 */
function drawThinly(pen, kind, patch) {
  const alpha = pen.globalAlpha;
  for (const depth of patch.depths.keys()) {
    pen.globalAlpha = alpha * (depth ? 0.15 : 0.4);
    fillPath(pen, patch.outline({}, depth), patch.colours[depth]);
  }
  pen.globalAlpha = alpha * 0.6;
  drawMarks(pen, kind, patch);
  pen.globalAlpha = alpha;
}

/** @param {Pen} pen @param {Plot} plot @param {Grounds} grounds @param {() => void} drawFloors */
export function drawPatches(pen, plot, grounds, drawFloors) {
  const { backdrop } = plot.scene;
  // Over a picture, earth is a floor like any other.
  const patches = new Map(
    KINDS.map((kind) => [kind, backdrop && kind === EARTH ? null : patchOf(plot, grounds, kind)]),
  );
  for (const [kind, patch] of patches) {
    if (patch && backdrop) drawThinly(pen, kind, patch);
    else if (patch) {
      kind.paint(pen, patch);
      drawMarks(pen, kind, patch);
    }
    if (kind !== EARTH) continue;
    // Under the floors, so that a pool in a hall has no beach.
    for (const [{ bank }, wet] of backdrop ? [] : patches) {
      if (!bank || !wet || wet.theme.ink) continue;
      const shore = wet.outline({ grow: 0.24, salt: 7 });
      if (plot.density >= FINE) fillPath(pen, wet.outline({ grow: 0.32, salt: 7 }), "#3b3a1c2b");
      fillPath(pen, shore, bank(wet.theme));
    }
    drawFloors();
  }
  if (!backdrop && plot.density >= FINE && plot.features.has("road") && plot.features.has("water_knee")) {
    const ford = plot.where(({ features }) => features.includes("road") && features.includes("water_knee"));
    FORD_STONES(
      pen,
      ford.map((index) => plot.centre(index)),
      THEMES[plot.scene.theme],
      1,
    );
  }
  const brush = patches.get(BRUSH);
  if (!brush) return;
  pen.save();
  if (backdrop) pen.globalAlpha *= 0.4;
  for (const depth of [1, 2, 3])
    drawGrowth(
      pen,
      plot,
      plot.where((ground) => depthOf(BRUSH, ground) === depth),
      brush.theme,
      depth,
    );
  pen.restore();
}
