// A prop's drawing with its shadow, kept as pixels.
/** @import {Pen, Point} from "../../core/types.js" */
/** @import {Drawing} from "./painter.js" */
import { newPen, setUp } from "../pen.js";
import { Painter } from "./painter.js";

/** @typedef {{drawing: Drawing, size: Point, turn: number, seed: number, theme: string}} Look `turn` is in degrees. */

// The way to the sun: up, and a little to the left, as for every other shadow on the map.
const SUN = Math.atan2(-1, -0.6);
const USUAL_SHADOW = 0.07;
const EDGE = 0.028;
const MOST_PIXELS = 12_000_000;
const MOST_SPRITES = 1500;

/** By look, the latest used last. @type {Map<string, HTMLCanvasElement>} */
const sprites = new Map();
let pixelsKept = 0;

/** A larger one stands taller. @param {Drawing} drawing @param {Point} size */
const shadowOf = ({ shadow = USUAL_SHADOW, frame }, size) =>
  shadow * (frame ? Math.sqrt((size[0] * size[1]) / (frame[0] * frame[1])) : 1);

/** Half the width and height of all that is drawn. @param {Pick<Look, "drawing" | "size" | "turn">} look @returns {Point} */
export function halfOf({ drawing, size, turn }) {
  const [cos, sin] = [Math.cos, Math.sin].map((part) => Math.abs(part((turn * Math.PI) / 180)));
  const [long, wide] = size.map((side) => side * (drawing.under ? 1.1 : drawing.wild ? 0.58 : 0.54));
  const margin = 0.06 + shadowOf(drawing, size) * 2;
  if (drawing.wild) return [Math.max(long, wide) + margin, Math.max(long, wide) + margin];
  return [long * cos + wide * sin + margin, long * sin + wide * cos + margin];
}

/** Stroke by stroke, round (0, 0). @param {Pen} pen @param {Look} look @param {(paint: Painter) => void} draw */
export function paintOn(pen, { drawing, size, turn, seed, theme }, draw = drawing.draw) {
  const { frame = size } = drawing;
  const [across, down, angle] = [size[0] / frame[0], size[1] / frame[1], (turn * Math.PI) / 180];
  pen.save();
  pen.rotate(angle);
  pen.scale(across, down);
  draw(new Painter(pen, frame, SUN - angle, seed, theme, EDGE / (across * down) ** 0.35));
  pen.restore();
}

/** @param {Look} look @param {number} density */
function newSprite(look, density) {
  const { drawing, size, theme } = look;
  const [left, top] = halfOf(look).map((half) => Math.ceil(half * density));
  const [body, whole] = [newPen(left * 2, top * 2), newPen(left * 2, top * 2)];
  for (const pen of [body, whole]) setUp(pen, density, [-left, -top]);
  paintOn(body, look);
  if (drawing.snowy && theme === "snow") paintOn(body, look, (paint) => paint.settleSnow());
  if (drawing.under) paintOn(whole, look, drawing.under);
  const far = shadowOf(drawing, size) * density;
  whole.resetTransform();
  whole.shadowColor = theme === "ink" ? "#2a262038" : theme === "snow" ? "#2c406866" : "#120e0880";
  whole.shadowBlur = theme === "ink" ? 0 : far * 0.9;
  [whole.shadowOffsetX, whole.shadowOffsetY] = [-Math.cos(SUN) * far, -Math.sin(SUN) * far];
  whole.drawImage(body.canvas, 0, 0);
  // Safari caps the memory of canvases, and is slow to collect them.
  body.canvas.width = 0;
  return whole.canvas;
}

/** With the prop's middle in its middle. @param {string} name Of the drawing. @param {Look} look @param {number} density */
export function spriteOf(name, look, density) {
  const key = `${name} ${look.size} ${look.turn} ${look.seed} ${look.theme} ${density}`;
  const sprite = sprites.get(key) ?? newSprite(look, density);
  if (!sprites.delete(key)) pixelsKept += sprite.width * sprite.height;
  for (const [oldest, canvas] of sprites) {
    if (pixelsKept <= MOST_PIXELS && sprites.size < MOST_SPRITES) break;
    sprites.delete(oldest);
    pixelsKept -= canvas.width * canvas.height;
    canvas.width = 0;
  }
  sprites.set(key, sprite);
  return sprite;
}
