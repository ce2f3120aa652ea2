// Text on the mat. It keeps its size at any zoom, and goes on top of everything else.
/** @import {Pen, Point} from "../core/types.js" */

import { canvas, toScreen } from "../core/camera.js";
import { state } from "../core/state.js";
import { newPen } from "./pen.js";

const FONT = 'Inter, system-ui, "Segoe UI", Roboto, sans-serif';
const LETTERS = `700 16px ${FONT}`;
export const TONES = { plain: "#1c2028", route: "#2563c9", good: "#187a4b", bad: "#c0322a", fire: "#b8430e" };
const HEIGHT = 22;

/** @typedef {keyof typeof TONES} Tone */

/** @type {{at: Point, text: string, tone: Tone, side: number}[]} */
let queued = [];

/** @param {Point} at @param {string} text @param {Tone} tone @param {number} side -1 above, 1 below. */
export function label(at, text, tone = "plain", side = -1) {
  if (text) queued.push({ at, text, tone, side });
}

/** @param {Pen} pen In screen pixels. */
export function drawLabels(pen) {
  /** @type {number[][]} */
  const placed = [];
  pen.font = `600 12px ${FONT}`;
  for (const { at, text, tone, side } of queued) {
    const width = pen.measureText(text).width + 22;
    let [x, y] = toScreen(at);
    if (x < -width || x > canvas.clientWidth + width) continue;
    x = Math.max(width / 2 + 2, Math.min(canvas.clientWidth - width / 2 - 2, x));
    y += side * (HEIGHT / 2 + 3);
    const overlaps = () =>
      placed.some(([px, py, w]) => Math.abs(px - x) < (w + width) / 2 && Math.abs(py - y) < HEIGHT);
    while (overlaps()) y += side * 6;
    placed.push([x, y, width]);
    pen.fillStyle = TONES[tone];
    pen.beginPath();
    pen.roundRect(x - width / 2, y - HEIGHT / 2, width, HEIGHT, HEIGHT / 2);
    pen.fill();
    pen.fillStyle = "#fff";
    pen.fillText(text, x, y + 0.5);
  }
  queued = [];
}

const ruler = newPen(1);
ruler.font = LETTERS;

/** How wide `lettering` draws it. @param {string} text @param {number} height */
export const widthOf = (text, height) => (ruler.measureText(text).width * height) / 16;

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
  pen.strokeText(text, 0, 0);
  pen.fillText(text, 0, 0);
  pen.restore();
}

/** Small words on a dark ground, drawn at once. @param {Pen} pen In cell units. @param {Point} at @param {string} text */
export function pill(pen, [x, y], text, fill = "#15181ee6", pixels = 12) {
  const height = pixels / state.camera.scale;
  const [wide, high] = [widthOf(text, height) + height, height * 1.5];
  pen.fillStyle = fill;
  pen.beginPath();
  pen.roundRect(x - wide / 2, y - high / 2, wide, high, high / 2);
  pen.fill();
  lettering(pen, [x, y + height / 20], text, height, "#fff", "#0000");
}
