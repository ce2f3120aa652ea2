// The map, kept as pixels in squares. A pan draws only the squares that it uncovers, and a patch
// only the part of them that it changes.
/** @import {Box} from "../../core/boxes.js" */
/** @import {Pen, Point, Prop, Scene} from "../../core/types.js" */
import { around, grown, meet } from "../../core/boxes.js";
import { screenBox } from "../../core/camera.js";
import { bounds } from "../../core/grid.js";
import { changed, isGM, state } from "../../core/state.js";
import { stillness } from "../effects.js";
import { newPen, setUp } from "../pen.js";
import { drawProps, takePropArrivals } from "../props/index.js";
import { fetchBackdrop, takeArrivals } from "./backdrop.js";
import { EVERYWHERE, props, takeDirty } from "./dirty.js";
import { drawVeiled, veilKind } from "./fog.js";
import { paintMap } from "./paint.js";
import { drawTorches } from "./torches.js";

/**
 * @typedef {object} Square
 * @property {Point} corner In the sheet's pixels.
 * @property {Box} box In cells.
 * @property {{ground: Pen, veiled?: Pen, fading?: Pen}} pens Sight changes far more often than what lies under it.
 * @property {{start: number, duration: number}} [fade] Of the veil as it was, over the new one.
 * @property {{ground: Box | null, veiled: Box | null}} stale
 * @property {boolean} [putOff] The canvas has been given a strip that it has not yet turned into pixels.
 * @property {boolean} [whole] It has been drawn once, and so may be shown.
 *
 * @typedef {object} Sheet The squares of one zoom.
 * @property {number} density Pixels to a cell.
 * @property {Map<string, Square>} squares
 * @property {boolean} [outdated]
 * @property {Prop[]} [unmet] Those nearby that may have no sprite yet.
 */

const SIDE = 256;
// How long the zoom rests before a sharp redraw.
const SETTLE_MS = 90;
// How far into a frame work that could wait should be over. The browser needs the rest.
const SPARE_MS = 5.8;
// After a zoom out, until the parts of the screen that the stand-in does not reach are drawn.
const HURRIED_MS = 50;
// Such work is done a strip at a time. A strip has about this many cells, or is this share of a square.
const [STRIP_CELLS, MOST_STRIPS] = [15, 6];
// In squares a frame: how fast a pan is expected to start, in any direction.
const CREEP = 0.02;
// Rings of squares round the screen: drawn ahead of a pan, and kept behind one.
const [AHEAD, KEPT] = [2, 2.5];
// And those whose props have their sprites made ahead.
const SPRITES_AHEAD = 8;
// Pixels by which a hairline may reach past what it marks.
const BLEED = 4;
const MOST_SPARES = 64;
// At night the light changes no faster than this, or than whoever is walking.
const FADE_MS = 220;

/** @type {Sheet} */
let sheet = { density: 0, squares: new Map() };
/** The last zoom's, stretched to stand in until the screen is sharp again. @type {Sheet | null} */
let blurred = null;
/** What the squares show. */
let shown = { scene: /** @type {Scene | null} */ (null), veiled: "" };
/** Making a canvas costs about as much as drawing a square on it. @type {Pen[]} */
const spares = [];
const sink = newPen(1);
/** The screen's top left in the frame before, in squares. */
let lastCorner = [0, 0];
/** What a step of that work has lately taken. */
let stepMs = 1;
let zoom = { density: 0, settled: true, timer: 0 };

/** Draw it all again, when there is a new way to draw it. */
export function redrawMap() {
  shown = { ...shown, scene: shown.scene && { ...shown.scene } };
}

/** Pixels to a cell, as they were when the zoom last rested. */
export const restingDensity = () => sheet.density;

/** Columns and rows: those on the screen, and so many rings more. @param {number} rings */
function placesWithin(rings) {
  const [low, high] = grown(screenBox(), (rings * SIDE) / sheet.density).map((point) =>
    point.map((at) => Math.floor((at * sheet.density) / SIDE)),
  );
  /** @type {Point[]} */
  const places = [];
  for (let row = low[1]; row <= high[1]; row++)
    for (let column = low[0]; column <= high[0]; column++) places.push([column, row]);
  return places;
}

const sparePen = () => spares.pop() ?? newPen(SIDE);

/** @param {Pen} pen */
function spare(pen) {
  if (spares.length < MOST_SPARES) spares.push(pen);
  // Safari caps the memory of canvases, and is slow to collect them.
  else pen.canvas.width = 0;
}

/** @param {Square} square */
const discard = ({ pens }) => Object.values(pens).forEach(spare);

/** Draw part of a square afresh. @param {Pen} pen @param {Square} square @param {Box} part @param {(box: Box) => void} draw */
function redraw(pen, { corner }, part, draw) {
  const { density } = sheet;
  const bleed = BLEED / state.camera.scale;
  // On whole pixels, so that no seam shows.
  const [low, high] = [Math.floor, Math.ceil].map((round, end) =>
    corner.map((start, axis) =>
      Math.max(0, Math.min(SIDE, round(grown(part, bleed)[end][axis] * density) - start)),
    ),
  );
  const pixels = /** @type {const} */ ([low[0], low[1], high[0] - low[0], high[1] - low[1]]);
  pen.save();
  pen.beginPath();
  pen.rect(...pixels);
  pen.clip();
  pen.clearRect(...pixels);
  setUp(pen, density, corner);
  const box = around([low, high].map(([x, y]) => [(corner[0] + x) / density, (corner[1] + y) / density]));
  draw(grown(box, bleed));
  pen.restore();
}

/** @param {Square} square */
function keepToFade(square) {
  const { pens, stale, box } = square;
  const night = state.view.scene.lighting !== "bright";
  if (!pens.veiled || pens.fading || !night || stillness.matches || !meet(box, screenBox())) return;
  if (stale.ground && isGM()) return; // what the GM draws shows at once
  const now = performance.now();
  const walks = [...state.motions.values()].map(({ start, duration }) => start + duration - now);
  square.fade = { start: now, duration: Math.max(FADE_MS, ...walks) };
  pens.fading = sparePen();
  pens.fading.clearRect(0, 0, SIDE, SIDE);
  pens.fading.drawImage(pens.veiled.canvas, 0, 0);
}

/** How much of the old veil still shows. @param {Square} square */
function fadeOf(square) {
  const { pens, fade } = square;
  if (!pens.fading || !fade) return 0;
  changed();
  const share = (performance.now() - fade.start) / fade.duration;
  if (share < 1) return 1 - share * share * (3 - 2 * share);
  spare(pens.fading);
  delete pens.fading;
  return 0;
}

/** @param {Square} square */
function mend(square) {
  const { pens, stale } = square;
  if (stale.ground) redraw(pens.ground, square, stale.ground, (box) => paintMap(pens.ground, box));
  if (shown.veiled && stale.veiled) {
    keepToFade(square);
    pens.veiled ??= sparePen();
    const pen = pens.veiled;
    redraw(pen, square, stale.veiled, (box) => drawVeiled(pen, pens.ground.canvas, box));
  }
  stale.ground = stale.veiled = null;
  square.putOff = false;
  square.whole = true;
}

/** Do a little of what a square needs, so that no frame is long. @param {Square} square */
function advance(square) {
  const { pens, stale, box } = square;
  const side = SIDE / sheet.density;
  const strips = Math.min(MOST_STRIPS, Math.ceil(side ** 2 / STRIP_CELLS));
  if (square.putOff) {
    // A canvas puts its drawing off until it is read, which would bring all the strips into one frame.
    sink.drawImage(pens.ground.canvas, 0, 0);
    sink.clearRect(0, 0, 1, 1);
    square.putOff = false;
    return;
  }
  if (!stale.ground || square.whole) return mend(square);
  const top = Math.max(stale.ground[0][1], box[0][1]);
  const bottom = top + side / strips;
  const [[left], [right]] = box;
  redraw(
    pens.ground,
    square,
    [
      [left, top],
      [right, bottom],
    ],
    (part) => paintMap(pens.ground, part),
  );
  square.putOff = true;
  stale.ground = bottom < box[1][1] - 1e-6 ? [[left, bottom], box[1]] : null;
}

/** In cells. @param {Point} place */
const boxAt = ([column, row]) =>
  around(
    [0, 1].map((far) => [((column + far) * SIDE) / sheet.density, ((row + far) * SIDE) / sheet.density]),
  );

/** @param {Point} place */
function squareAt(place) {
  const corner = /** @type {Point} */ (place.map((index) => index * SIDE));
  const box = boxAt(place);
  const square = sheet.squares.get(`${place}`) ?? {
    corner,
    box,
    pens: { ground: sparePen() },
    stale: { ground: box, veiled: box },
  };
  sheet.squares.set(`${place}`, square);
  return square;
}

/** @param {Point} place */
const isGood = (place) => sheet.squares.get(`${place}`)?.stale.veiled === null;

function noteDirty() {
  const now = { scene: state.view.scene, veiled: veilKind() };
  const { ground, veil } = takeDirty(now.scene !== shown.scene, now.scene.id !== shown.scene?.id);
  ground.push(...takeArrivals(), ...takePropArrivals());
  if (now.veiled !== shown.veiled) veil.push(EVERYWHERE);
  shown = now;
  if (veil.length) for (const each of [sheet, blurred]) if (each) each.outdated = true;
  if (!ground.length && !veil.length) return;
  for (const { box, stale } of sheet.squares.values()) {
    const reached = grown(box, BLEED / state.camera.scale);
    /** @param {Box | null} before @param {Box[]} more */
    const joined = (before, more) => {
      const points = [before ?? [], ...more.filter((each) => meet(reached, each))].flat();
      return points.length ? around(points) : null;
    };
    stale.ground = joined(stale.ground, ground);
    stale.veiled = joined(stale.veiled, stale.ground ? [stale.ground, ...veil] : veil);
  }
}

/** False while the zoom is still changing. @param {number} density */
function hasSettled(density) {
  if (density !== zoom.density) {
    clearTimeout(zoom.timer);
    const timer = setTimeout(() => {
      zoom.settled = true;
      changed();
    }, SETTLE_MS);
    zoom = { density, settled: false, timer };
  }
  return zoom.settled;
}

/** If the pan goes on as it is, and else the nearest first. @param {Point[]} places */
function bySoonestSeen(places) {
  const [low, high] = screenBox().map((point) => point.map((at) => (at * sheet.density) / SIDE));
  const speeds = low.map((at, axis) => at - lastCorner[axis]);
  lastCorner = low;
  /** @param {number} gap @param {number} speed Towards it. */
  const frames = (gap, speed) => gap / Math.max(speed, CREEP);
  /** @param {Point} place */
  const away = (place) =>
    Math.max(
      ...place.flatMap((at, axis) => [
        frames(at - high[axis], speeds[axis]),
        frames(low[axis] - at - 1, -speeds[axis]),
      ]),
    );
  return places.sort((a, b) => away(a) - away(b));
}

/** What a pan or a patch needs is drawn at once. */
function fill() {
  // A stand-in with an old veil would show half of a move.
  if (blurred?.outdated) dropBlurred();
  sheet.outdated = false;
  fetchBackdrop(grown(screenBox(), SIDE / sheet.density), sheet.density);
  const onScreen = placesWithin(0);
  const urgent = onScreen.filter(
    (place) => !isGood(place) && (!blurred || sheet.squares.get(`${place}`)?.whole),
  );
  urgent.map(squareAt).forEach(mend);
  if (onScreen.every(isGood)) dropBlurred();
  const kept = new Set(placesWithin(KEPT).map(String));
  for (const [place, square] of sheet.squares)
    if (!kept.has(place) && sheet.squares.delete(place)) discard(square);
}

/** Have its sprite made. @param {Prop} prop */
function drawUnseen(prop) {
  const { density } = sheet;
  setUp(sink, density, [prop.at[0] * density, prop.at[1] * density]);
  drawProps(sink, [prop]);
  sink.resetTransform();
  sink.clearRect(0, 0, 1, 1);
}

/** The steps that can wait, the most pressing first. */
function* spareWork() {
  // Past the map's edge there is next to nothing to draw.
  const [map, seen] = [bounds(), screenBox()];
  const waiting = placesWithin(AHEAD).filter(
    (place) => !isGood(place) && [map, seen].some((box) => meet(box, boxAt(place))),
  );
  for (const place of bySoonestSeen(waiting)) while (!isGood(place)) yield () => advance(squareAt(place));
  // A new sprite takes a whole frame, which would show in the middle of a pan.
  sheet.unmet ??= props.near(grown(seen, (SPRITES_AHEAD * SIDE) / sheet.density)).filter((it) => !it.picture);
  const { unmet } = sheet;
  while (unmet.length) yield () => unmet.splice(-1).forEach(drawUnseen);
}

/** Spend what is left of a frame on that. @param {number} started When the frame began. */
export function paintAhead(started) {
  if (state.camera.scale * devicePixelRatio !== sheet.density) return;
  const until = started + (blurred && blurred.density > sheet.density ? HURRIED_MS : SPARE_MS);
  for (const step of spareWork()) {
    const before = performance.now();
    step();
    const now = performance.now();
    stepMs += (Math.min(now - before, SPARE_MS) - stepMs) / 4;
    if (now + stepMs > until) return changed();
  }
  // What has just been finished may be on the screen.
  if (blurred) changed();
}

function dropBlurred() {
  blurred?.squares.forEach(discard);
  blurred = null;
}

/** @param {number} density @param {boolean} standIn Whether what is drawn so far may be shown meanwhile. */
function startSheet(density, standIn) {
  if (!standIn) dropBlurred();
  if (standIn && !blurred) blurred = sheet;
  else sheet.squares.forEach(discard);
  sheet = { density, squares: new Map() };
}

/** @param {Pen} screen @param {Sheet} source @param {boolean} veiled */
function copy(screen, { density, squares }, veiled = Boolean(shown.veiled)) {
  const seen = screenBox();
  const stretch = (state.camera.scale * devicePixelRatio) / density;
  const origin = seen[0].map((at) => Math.round(at * density * stretch));
  for (const square of squares.values()) {
    const { corner, box, pens } = square;
    if (!square.whole || !meet(box, seen)) continue;
    const [[left, top], [right, bottom]] = [0, SIDE].map((far) =>
      corner.map((start, axis) => Math.round((start + far) * stretch) - origin[axis]),
    );
    const { canvas } = (veiled && pens.veiled) || pens.ground;
    screen.drawImage(canvas, left, top, right - left, bottom - top);
    screen.globalAlpha = veiled ? fadeOf(square) : 0;
    if (veiled && pens.fading) screen.drawImage(pens.fading.canvas, left, top, right - left, bottom - top);
    screen.globalAlpha = 1;
  }
}

/** @param {Pen} screen */
export function drawMap(screen) {
  const density = state.camera.scale * devicePixelRatio;
  if (shown.scene?.id !== state.view.scene.id) startSheet(density, false);
  noteDirty();
  if (hasSettled(density) && density !== sheet.density) startSheet(density, true);
  if (density === sheet.density) fill();
  screen.save();
  screen.resetTransform();
  screen.imageSmoothingQuality = "low";
  if (blurred) copy(screen, blurred);
  copy(screen, sheet);
  screen.restore();
  drawTorches(screen, (pen) => copy(pen, sheet, false));
}
