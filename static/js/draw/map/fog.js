// The veil over the map. It is only a picture: what lies under it was never sent to a player.
/** @import {Box} from "../../core/boxes.js" */
/** @import {Pen, Point, Rings} from "../../core/types.js" */
/** @import {Colour, Shades} from "./light.js" */
import { grown, holds } from "../../core/boxes.js";
import { bounds, boxOf } from "../../core/grid.js";
import { isGM, state } from "../../core/state.js";
import { cached, fillPath, newPen, pathOf, ringsPath, setUp, TAU } from "../pen.js";
import { drawingOf } from "../props/drawings.js";
import { LAYERS } from "../props/painter.js";
import { explored, props, sight, veiling, walls } from "./dirty.js";
import { ASIDE, drawLight } from "./light.js";

// The map is multiplied by these. The GM sees through it all.
const PLAYER = { unknown: "#000", remembered: "#666d8c" };
const PLAYER_AT_NIGHT = { unknown: "#000", remembered: "#4d5478" };
const THROUGH_EYES = { unknown: "#2b2e40", remembered: "#2b2e40" };
const GM = { unknown: "#a3a9c0", remembered: "#d3d6e2" };
const GM_AT_NIGHT = { unknown: "#c2c5d4", remembered: "#dfe1ea" };

/** @param {Colour} unlit @returns {Shades} */
const shadesOf = (unlit) => ({ unlit, sensed: [140, 140, 142] });
/** By the scene's lighting: for ground that is in sight, and for a map that shows seen or not. @type {Record<string, Record<string, Shades>>} */
const SHADES = {
  seen: {
    bright: shadesOf([255, 255, 255]),
    dim: shadesOf([158, 162, 196]),
    dark: shadesOf([76, 82, 120]),
  },
  whole: {
    bright: shadesOf([255, 255, 255]),
    dim: shadesOf([172, 176, 206]),
    dark: shadesOf([108, 116, 156]),
  },
};
// What players see in the dark is at least this light on the GM's screen.
const WATCHED = "#a4a6b0";
const NIGHT = "#08090d";
// In cells. The veil stands back from a wall far enough to show all its thickness.
const [RIM, SOFT] = [0.17, 0.09];
// What lies round a known wall fades into the dark. A picture is not sent that far.
const [HALO, HALO_SOFT] = [0.6, 0.26];
const PADDING = 1.2;
// The share of a tree's width that its leaves surely cover, from its middle.
const CROWN = 0.46;
const TRUNK = 0.35;
// At night a share of the veil is added as well, so that light glows on dark ground.
const GLOW = 0.11;
// What is only remembered loses this much of its own colour to this one.
const [CHILL, COLD] = [0.75, "#8493b8"];
// The veil is soft, so it is drawn small and stretched.
const MOST_PIXELS = 16;

const pathFor = cached(ringsPath);
const [veil, lit, edge] = [newPen(1), newPen(1), newPen(1)];

/** The fog that this screen is drawn under. */
function fogNow() {
  const { scene, sight, explored } = state.view;
  if (state.eyes) return "sight";
  // Until the party is there, the scene is the GM's drawing board.
  const unseen = ![sight, explored].some((regions) => Object.keys(regions).length);
  return isGM() && scene.fog === "sight" && unseen ? "off" : scene.fog;
}

const isShaded = () => state.view.scene.lighting !== "bright" || Object.keys(veiling().light).length > 0;

/** A value that differs whenever the whole veil does. Empty if there is none. */
export function veilKind() {
  const fog = fogNow();
  return fog === "off" && !isShaded() ? "" : `${fog} ${Boolean(state.eyes)}`;
}

/** Outlines all run one way and holes the other, so that together they fill as their union. @param {Rings[]} regions */
function unionOf(regions) {
  const path = new Path2D();
  for (const rings of regions) path.addPath(pathFor(rings));
  // Chromium blurs a path of just two rectangles as a frame, so two heroes' views of one room would cancel out.
  if (regions.length === 2) path.addPath(pathFor(regions[0]));
  return path;
}

/** @param {Pen} pen @param {Path2D} path @param {string} colour @param {number} rim @param {number} soft */
function lift(pen, path, colour, rim = RIM, soft = SOFT, filled = true) {
  const density = pen.getTransform().a;
  pen.save();
  Object.assign(pen, { fillStyle: colour, strokeStyle: colour, lineWidth: 2 * rim });
  if (soft * density > 0.7) {
    pen.translate(-ASIDE / density, 0);
    Object.assign(pen, { shadowColor: colour, shadowBlur: 2 * soft * density, shadowOffsetX: ASIDE });
  }
  if (filled) pen.fill(path);
  if (rim) pen.stroke(path);
  pen.restore();
}

/** Blank, on pixels that the next square's veil shares. @param {Pen} pen @param {Box} box @param {number} density */
function prepare(pen, [low, high], density) {
  const [left, top] = low.map((at) => Math.floor(at * density));
  // In a few sizes, since a canvas is slow to resize.
  const [width, height] = [left, top].map(
    (start, axis) => 16 * Math.ceil((high[axis] * density - start) / 16),
  );
  if (pen.canvas.width !== width || pen.canvas.height !== height)
    Object.assign(pen.canvas, { width, height });
  pen.resetTransform();
  pen.clearRect(0, 0, width, height);
  pen.globalCompositeOperation = "source-over";
  setUp(pen, density, [left, top]);
  pen.imageSmoothingQuality = "low";
  return /** @type {const} */ ([left / density, top / density, width / density, height / density]);
}

/** @param {Box} box @param {number} density @param {Shades} shades @param {number} spreads */
function drawLighting(box, density, shades, spreads) {
  prepare(lit, box, density);
  fillPath(lit, ringsPath([boxOf(...grown(box, 1))]), `rgb(${shades.unlit})`);
  drawLight(lit, box, shades, "shade", spreads);
}

/** Lay another canvas on the veil. @param {Pen} other @param {GlobalCompositeOperation} how */
function lay(other, how) {
  veil.save();
  veil.resetTransform();
  veil.globalCompositeOperation = how;
  veil.drawImage(other.canvas, 0, 0);
  veil.restore();
}

/** The whole map, darkened where players do not see. @param {Box} box @param {string} fog */
function drawForGM(box, fog) {
  const night = state.view.scene.lighting === "dark";
  const { unknown, remembered } = night ? GM_AT_NIGHT : GM;
  const inSight = unionOf(sight.near(box));
  fillPath(veil, ringsPath([boxOf(...grown(box, 1))]), fog === "off" ? "#fff" : unknown);
  lift(veil, unionOf(explored.near(box)), fog === "manual" ? "#fff" : remembered, RIM, 0);
  lift(veil, inSight, "#fff", RIM, 0);
  if (isShaded()) lay(lit, "multiply");
  veil.globalCompositeOperation = "lighten";
  if (night) lift(veil, inSight, WATCHED);
}

/** The crowns of the trees whose trunks stand in a region. @param {Box} box @param {Path2D} region */
function crownsIn(box, region) {
  const [path, matrix] = [new Path2D(), veil.getTransform()];
  /** @param {Point} point */
  const isIn = ([x, y]) => veil.isPointInPath(region, x * matrix.a + matrix.e, y * matrix.d + matrix.f);
  for (const { kind, cover, at, size } of props.near(box)) {
    if (cover !== "full" || drawingOf(kind).layer !== LAYERS.canopy) continue;
    if (![at, ...boxOf(...grown([at, at], TRUNK))].some(isIn)) continue;
    const radius = Math.min(CROWN * Math.min(...size), PADDING - SOFT);
    path.moveTo(at[0] + radius, at[1]);
    path.arc(...at, radius, 0, TAU);
  }
  return path;
}

/** What is seen in its light, over what is remembered, over the dark. @param {Box} box @param {string} fog */
function drawForPlayer(box, fog) {
  const { lighting, backdrop } = state.view.scene;
  const { unknown, remembered } = state.eyes
    ? THROUGH_EYES
    : lighting === "bright"
      ? PLAYER
      : PLAYER_AT_NIGHT;
  const known = unionOf(explored.near(box));
  const seen = fog === "manual" ? known : unionOf(sight.near(box));
  const lines = pathOf(walls.near(box).map(({ points }) => points));
  // It stands back only at walls. Elsewhere that would show ground that is unknown as bare.
  prepare(edge, box, veil.getTransform().a);
  lift(edge, seen, "#000", 0);
  lift(edge, lines, "#000", RIM, 0, false);
  lift(veil, seen, "#fff", RIM + SOFT / 2, 0);
  lay(edge, "destination-in");
  // A tree is seen whole, though its trunk hides the ground behind it.
  const crowns = crownsIn(box, seen);
  for (const pen of [veil, edge]) fillPath(pen, crowns, "#fff");
  if (isShaded()) lay(lit, "source-in");
  veil.globalCompositeOperation = "destination-over";
  lift(veil, known, remembered, backdrop ? RIM - SOFT : 0);
  fillPath(veil, crownsIn(box, known), remembered);
  if (!backdrop && !state.eyes) lift(veil, lines, remembered, HALO, HALO_SOFT, false);
  fillPath(veil, ringsPath([boxOf(...grown(box, 1))]), unknown);
}

/** @param {Pen} pen Blank. @param {HTMLCanvasElement} ground The same pixels with no veil. @param {Box} box */
export function drawVeiled(pen, ground, box) {
  const [fog, padded, { lighting }] = [fogNow(), grown(box, PADDING), state.view.scene];
  const whole = fog === "off" || (isGM() && !state.eyes);
  const shades = SHADES[whole || fog === "manual" ? "whole" : "seen"][lighting];
  const density = Math.min(pen.getTransform().a, MOST_PIXELS);
  const spreads = whole || density < 8 ? 0 : 2;
  const place = prepare(veil, padded, density);
  if (isShaded()) drawLighting(padded, density, shades, spreads);
  (whole ? drawForGM : drawForPlayer)(padded, fog);
  // A pixel wider, or the map's own edge would show through.
  const map = ringsPath([boxOf(...grown(bounds(), 1 / pen.getTransform().a))]);
  pen.save();
  pen.resetTransform();
  pen.drawImage(ground, 0, 0);
  pen.restore();
  pen.clip(map);
  pen.imageSmoothingQuality = "low";
  if (!whole && fog === "sight" && explored.near(box).length) {
    // All but what is seen, which `drawForPlayer` has left there.
    edge.globalCompositeOperation = "source-out";
    fillPath(edge, ringsPath([boxOf(...grown(padded, 1))]), COLD);
    Object.assign(pen, { globalCompositeOperation: "color", globalAlpha: CHILL });
    pen.drawImage(edge.canvas, ...place);
  }
  Object.assign(pen, { globalCompositeOperation: "saturation", globalAlpha: 1 });
  drawLight(pen, box, shades, "grey", spreads / 2);
  pen.globalCompositeOperation = "multiply";
  pen.drawImage(veil.canvas, ...place);
  if (lighting === "dark") {
    Object.assign(pen, { globalCompositeOperation: "screen", globalAlpha: whole ? GLOW / 2 : GLOW });
    pen.drawImage(veil.canvas, ...place);
  }
  if (isShaded()) {
    prepare(edge, padded, density);
    drawLight(edge, padded, shades, "gloom", 0);
    Object.assign(pen, { globalCompositeOperation: "source-over", globalAlpha: whole ? 0.72 : 0.88 });
    pen.drawImage(edge.canvas, ...place);
  }
  Object.assign(pen, { globalCompositeOperation: "lighten", globalAlpha: 1 });
  fillPath(pen, map, NIGHT);
  if (box.every((corner) => holds(bounds(), corner))) return;
  pen.resetTransform();
  pen.globalCompositeOperation = "destination-in";
  pen.drawImage(ground, 0, 0);
}
