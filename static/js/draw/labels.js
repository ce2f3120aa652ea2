// Text on the mat. A label keeps its size at any zoom, and goes on top of everything else, but never on a token.
/** @import {Pen, Point} from "../core/types.js" */
/** @import {Box} from "../core/boxes.js" */
/** @import {Room} from "./token_labels.js" */

import { grown, holds } from "../core/boxes.js";
import { canvas, toMat, toScreen } from "../core/camera.js";
import { byId, find } from "../core/dom.js";
import { between, distance } from "../core/grid.js";
import { state } from "../core/state.js";
import { newLayout, placesRound } from "./label_layout.js";
import { disc, newPen, stroke } from "./pen.js";
import { edgeToward, roomBeside } from "./token_labels.js";

const FONT = 'Inter, system-ui, "Segoe UI", Roboto, sans-serif';
const LETTERS = `700 16px ${FONT}`;
export const TONES = { plain: "#1c2028", route: "#2563c9", good: "#187a4b", bad: "#c0322a", fire: "#b8430e" };
/** No text on the mat is smaller. */
export const TEXT_PIXELS = 12;
const LINE = 15;
const GAP = 2;
// Pixels, past which a note goes on to another line.
const NOTE_WIDTH = 150;
// How far a label that must be read may go to find room, and from how far a line leads back.
const [FAR, LEADS] = [600, 12];
// Kept up to date by the browser, since a search on every frame is slow.
const BARS = byId("stage").children;
const NOTICES = find(".notices", HTMLElement).getElementsByTagName("p");
const OVER_THE_MAT = ":is(#actions, #amount, .notices p, .zoom, .options):not([hidden])";

/** @typedef {keyof typeof TONES} Tone */

/**
 * @typedef {object} Label
 * @property {Point} at What it speaks of.
 * @property {string} text
 * @property {string[]} [notes] Under the text, in another colour.
 * @property {{text: string, at: Point}} [orElse] What a token wears instead, if there is no room beside it.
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
/** @type {{at: Point, radius: number, square: boolean, lane: number}[]} */
let pieces = [];
/** Those of the latest frame, with their boxes in cells. @type {{id?: string, text: string, box: Box, leader?: Point[]}[]} */
export let placed = [];

/** Have it drawn at the end of this frame. @param {Label} wanted */
export function caption(wanted) {
  if (wanted.text) queued.push(wanted);
}

/** What the user is waiting to read, and so gets the best place. @param {Point} at @param {string} text @param {Tone} tone @param {number} side -1 above, 1 below. */
export const label = (at, text, tone = "plain", side = -1) =>
  caption({ at, text, side, fill: TONES[tone], rank: 0, bold: true });

/** No label of this frame will cover it. @param {Point} at @param {number} radius @param {number} lane Of a token: half the width of its row. */
export function keepClear(at, radius, square = false, lane = 0) {
  pieces.push({ at, radius, square, lane });
}

/** With all that labels must keep off. @param {Box} screen */
function layoutOn(screen) {
  const layout = newLayout(screen);
  for (const { at, radius, square, lane } of pieces) {
    const [pixel, pixels] = [toScreen(at), radius * state.camera.scale];
    const piece = lane ? { at: pixel, radius: pixels, lane: lane * state.camera.scale } : undefined;
    layout.take(grown([pixel, pixel], square ? pixels : 0), square ? 0 : pixels, piece);
  }
  const { left, top } = canvas.getBoundingClientRect();
  for (const each of [...BARS, ...NOTICES]) {
    if (!each.matches(OVER_THE_MAT)) continue;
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
function linesOf(text, most, joint = " ") {
  if (widthOf(text, TEXT_PIXELS) <= most) return [text];
  const lines = [""];
  for (const word of text.split(joint)) {
    const longer = lines.at(-1) ? lines.at(-1) + joint + word : word;
    if (widthOf(longer, TEXT_PIXELS) <= most || longer === word) lines[lines.length - 1] = longer;
    else lines.push(word);
  }
  return lines;
}

/** @param {ReturnType<typeof newLayout>} layout @param {Label} wanted @param {Point} half Its size. @returns {Room | null} */
function roomFor(layout, { at, radius = 0, side = 1, places = [], reach, margin = GAP, bold }, half) {
  const [pixel, rim] = [toScreen(at), radius * state.camera.scale];
  const from = rim + margin + 0.5;
  const isOwn = (/** @type {{at: Point}} */ piece) => distance(piece.at, pixel) < 1.5;
  const own = radius && !bold && !places.length && layout.piecesNear([pixel, pixel]).findLast(isOwn);
  if (own) return roomBeside(layout, own, half, { from, side, reach, margin });
  for (const middles of [places.map(toScreen), placesRound(pixel, half, side, from, reach ?? FAR)])
    for (const middle of middles) {
      const box = layout.boxAt(middle, half);
      // What has places of its own is wide enough to be told without a line.
      if (layout.isFree(box, margin))
        return { box, leader: places.length ? undefined : leaderTo(box, pixel, rim) };
    }
  return null;
}

/** For a label that has had to move away. @param {Box} box @param {Point} at @param {number} rim */
function leaderTo(box, at, rim) {
  const near = edgeToward(box, at);
  const gap = distance(at, near);
  return gap - rim < LEADS ? undefined : [between(at, near, rim / gap), near];
}

/** @param {Pen} pen @param {Point[]} leader */
function drawLeader(pen, leader, fill = TONES.plain) {
  stroke(pen, [leader], "#fffc", 3);
  stroke(pen, [leader], fill, 1.5);
  disc(pen, leader[0], 2.5, fill, "#fff", 1);
}

/** @param {Pen} pen @param {Box} box @param {string[]} lines @param {number} plain How many of them are not notes. */
function drawPill(pen, [[left, top], [right, bottom]], lines, plain, fill = "#15181ee0") {
  pen.fillStyle = fill;
  pen.beginPath();
  pen.roundRect(left, top, right - left, bottom - top, 11);
  pen.fill();
  for (const [index, line] of lines.entries()) {
    pen.fillStyle = index < plain ? "#fff" : "#dcc6ff";
    pen.fillText(line, (left + right) / 2, (top + bottom + 1 + (2 * index + 1 - lines.length) * LINE) / 2);
  }
}

/** @param {Pen} pen In screen pixels. */
export function drawLabels(pen) {
  /** @type {Box} */
  const screen = [
    [GAP, GAP],
    [canvas.clientWidth - GAP, canvas.clientHeight - GAP],
  ];
  const layout = queued.length ? layoutOn(screen) : newLayout(screen);
  pen.font = `700 ${TEXT_PIXELS}px ${FONT}`;
  const found = queued
    .sort((a, b) => (a.rank ?? 1) - (b.rank ?? 1))
    .flatMap((wanted) => {
      const { at, text, notes = [], radius = 0, bold, orElse } = wanted;
      if (!holds(grown(screen, radius * state.camera.scale + (bold ? 80 : 0)), toScreen(at))) return [];
      const plain = linesOf(text, screen[1][0] - 60);
      const lines = notes.length ? [...plain, ...linesOf(notes.join(" · "), NOTE_WIDTH, " · ")] : plain;
      const across = Math.max(...lines.map((line) => widthOf(line, TEXT_PIXELS))) / 2 + (bold ? 9 : 6);
      const room = roomFor(layout, wanted, [across, (lines.length * LINE) / 2 + (bold ? 3.5 : 1)]);
      if (room) layout.take(room.box);
      else if (orElse) {
        const middle = toScreen(orElse.at);
        const box = grown([middle, middle], widthOf(orElse.text, TEXT_PIXELS) / 2 + 2, 6.5);
        drawPill(pen, box, [orElse.text], 1, wanted.fill);
        layout.take(box);
      }
      return room ? [{ wanted, lines, plain: plain.length, ...room }] : [];
    });
  for (const { wanted, leader } of found) if (leader) drawLeader(pen, leader, wanted.fill);
  for (const { wanted, lines, plain, box } of found) drawPill(pen, box, lines, plain, wanted.fill);
  placed = found.flatMap(({ wanted: { id, text, notes = [] }, box: [low, high], leader }) =>
    [text, ...notes].map((words) => ({
      id,
      text: words,
      box: [toMat(low), toMat(high)],
      leader: leader?.map(toMat),
    })),
  );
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
