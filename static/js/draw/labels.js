// Text on the mat. A label keeps its size at any zoom, and goes on top of everything else, but never on a token.
/** @import {Pen, Point} from "../core/types.js" */
/** @import {Box} from "../core/boxes.js" */

import { grown, holds } from "../core/boxes.js";
import { canvas, toMat, toScreen } from "../core/camera.js";
import { all } from "../core/dom.js";
import { distance } from "../core/grid.js";
import { state } from "../core/state.js";
import { newLayout, placesRound } from "./label_layout.js";
import { disc, newPen, stroke } from "./pen.js";

const FONT = 'Inter, system-ui, "Segoe UI", Roboto, sans-serif';
const LETTERS = `700 16px ${FONT}`;
export const TONES = { plain: "#1c2028", route: "#2563c9", good: "#187a4b", bad: "#c0322a", fire: "#b8430e" };
/** No text on the mat is smaller. */
export const TEXT_PIXELS = 12;
const LINE = 15;
const GAP = 2;
// How far a label that must be read may go to find room, and from how far a line leads back.
const [FAR, LEADS] = [600, 12];
const OVER_THE_MAT = "#stage :is(#actions, #amount, .notices p, .zoom, .options)";

/** @typedef {keyof typeof TONES} Tone */

/**
 * @typedef {object} Label
 * @property {Point} at What it speaks of.
 * @property {string} text
 * @property {number} [radius] Of that, in cells.
 * @property {number} [side] -1 above, 1 below.
 * @property {Point[]} [places] Where its middle should rather be, the best first.
 * @property {number} [reach] Pixels that it may stray. With no room that near it is left out.
 * @property {number} [margin] Pixels that it keeps clear.
 * @property {number} [rank] The lowest choose first.
 * @property {string} [fill]
 * @property {boolean} [bold] With more padding.
 * @property {string} [id] By which to find it again.
 */

/** @type {Label[]} */
let queued = [];
/** @type {{at: Point, radius: number, square: boolean}[]} */
let pieces = [];
/** Those of the latest frame, with their boxes in cells. @type {{id?: string, text: string, box: Box}[]} */
export let placed = [];

/** Have it drawn at the end of this frame. @param {Label} wanted */
export function caption(wanted) {
  if (wanted.text) queued.push(wanted);
}

/** What the user is waiting to read, and so gets the best place. @param {Point} at @param {string} text @param {Tone} tone @param {number} side -1 above, 1 below. */
export const label = (at, text, tone = "plain", side = -1) =>
  caption({ at, text, side, fill: TONES[tone], rank: 0, bold: true });

/** No label of this frame will cover it. @param {Point} at @param {number} radius */
export function keepClear(at, radius, square = false) {
  pieces.push({ at, radius, square });
}

/** With all that labels must keep off. @param {Box} screen */
function layoutOn(screen) {
  const layout = newLayout(screen);
  for (const { at, radius, square } of pieces) {
    const [pixel, pixels] = [toScreen(at), radius * state.camera.scale];
    layout.take(grown([pixel, pixel], square ? pixels : 0), square ? 0 : pixels);
  }
  const { left, top } = canvas.getBoundingClientRect();
  for (const each of all(OVER_THE_MAT)) {
    const box = each.getBoundingClientRect();
    if (box.width && getComputedStyle(each).visibility === "visible")
      layout.take([
        [box.left - left, box.top - top],
        [box.right - left, box.bottom - top],
      ]);
  }
  return layout;
}

/** One, unless the screen is too narrow. @param {string} text @param {number} most Pixels. */
function linesOf(text, most) {
  if (widthOf(text, TEXT_PIXELS) <= most) return [text];
  const lines = [""];
  for (const word of text.split(" ")) {
    const longer = `${lines.at(-1)} ${word}`.trim();
    if (widthOf(longer, TEXT_PIXELS) <= most || longer === word) lines[lines.length - 1] = longer;
    else lines.push(word);
  }
  return lines;
}

/** @param {ReturnType<typeof newLayout>} layout @param {Label} wanted @param {Point} half Its size. */
function roomFor(layout, { at, radius = 0, side = 1, places = [], reach = FAR, margin = GAP }, half) {
  const from = radius * state.camera.scale + margin + 0.5;
  for (const middles of [places.map(toScreen), placesRound(toScreen(at), half, side, from, reach)])
    for (const middle of middles) {
      const box = layout.boxAt(middle, half);
      if (layout.isFree(box, margin)) return box;
    }
  return null;
}

/** From a label that has had to move away, to what it speaks of. @param {Pen} pen @param {Label} wanted @param {Box} box */
function drawLeader(pen, { at, radius = 0, places = [], fill = TONES.plain }, box) {
  // What has places of its own is wide enough to be told without one.
  if (places.length) return;
  const [[x, y], rim, [low, high]] = [toScreen(at), radius * state.camera.scale, box];
  /** @type {Point} */
  const near = [Math.max(low[0] + 8, Math.min(high[0] - 8, x)), Math.max(low[1], Math.min(high[1], y))];
  const gap = distance([x, y], near);
  if (gap - rim < LEADS) return;
  /** @type {Point} */
  const end = [x + ((near[0] - x) * rim) / gap, y + ((near[1] - y) * rim) / gap];
  stroke(pen, [[near, end]], "#fffc", 3);
  stroke(pen, [[near, end]], fill, 1.5);
  disc(pen, end, 2.5, fill, "#fff", 1);
}

/** @param {Pen} pen In screen pixels. */
export function drawLabels(pen) {
  /** @type {Box} */
  const screen = [
    [GAP, GAP],
    [canvas.clientWidth - GAP, canvas.clientHeight - GAP],
  ];
  const layout = queued.length ? layoutOn(screen) : newLayout(screen);
  const found = queued
    .sort((a, b) => (a.rank ?? 1) - (b.rank ?? 1))
    .flatMap((wanted) => {
      const { at, text, radius = 0, bold } = wanted;
      if (!holds(grown(screen, radius * state.camera.scale + (bold ? 80 : 0)), toScreen(at))) return [];
      const lines = linesOf(text, screen[1][0] - 60);
      const across = Math.max(...lines.map((line) => widthOf(line, TEXT_PIXELS))) / 2 + (bold ? 9 : 6);
      const box = roomFor(layout, wanted, [across, (lines.length * LINE) / 2 + (bold ? 3.5 : 1)]);
      if (box) layout.take(box);
      return box ? [{ wanted, lines, box }] : [];
    });
  for (const { wanted, box } of found) drawLeader(pen, wanted, box);
  pen.font = `700 ${TEXT_PIXELS}px ${FONT}`;
  for (const { wanted, lines, box } of found) {
    const [[left, top], [right, bottom]] = box;
    pen.fillStyle = wanted.fill ?? "#15181ee0";
    pen.beginPath();
    pen.roundRect(left, top, right - left, bottom - top, 11);
    pen.fill();
    pen.fillStyle = "#fff";
    for (const [index, line] of lines.entries())
      pen.fillText(line, (left + right) / 2, (top + bottom + 1 + (2 * index + 1 - lines.length) * LINE) / 2);
  }
  placed = found.map(({ wanted: { id, text }, box }) => ({ id, text, box: [toMat(box[0]), toMat(box[1])] }));
  [queued, pieces] = [[], []];
}

const ruler = newPen(1);
ruler.font = LETTERS;

/** @type {Map<string, number>} */
const widths = new Map();
const MOST_WIDTHS = 2000;

/** How wide `lettering` draws it. @param {string} text @param {number} height */
export function widthOf(text, height) {
  if (widths.size > MOST_WIDTHS) widths.clear();
  const width = widths.get(text) ?? ruler.measureText(text).width;
  widths.set(text, width);
  return (width * height) / 16;
}

/**
 * Text with a halo, drawn at once.
 * @param {Pen} pen In cell units.
 * @param {Point} at
 * @param {string} text
 * @param {number} height In cells.
 */
export function lettering(pen, at, text, height, colour = "#1d1a14", halo = "#f6f0dd") {
  // Browsers round tiny font sizes, so the font is scaled down instead.
  pen.save();
  pen.translate(...at);
  pen.scale(height / 16, height / 16);
  Object.assign(pen, {
    font: LETTERS,
    lineWidth: 4,
    strokeStyle: halo,
    fillStyle: colour,
    textAlign: "center",
    textBaseline: "middle",
  });
  if (halo !== "#0000") pen.strokeText(text, 0, 0);
  pen.fillText(text, 0, 0);
  pen.restore();
}
