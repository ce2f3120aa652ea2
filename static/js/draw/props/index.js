// Drawing props. How one looks follows from its kind and place, so every seat sees the same.
/** @import {Box} from "../../core/boxes.js" */
/** @import {Pen, Point, Prop} from "../../core/types.js" */
/** @import {Drawing} from "./painter.js" */
import { grown } from "../../core/boxes.js";
import { state } from "../../core/state.js";
import { hash } from "../noise.js";
import { drawingOf } from "./drawings.js";
import { LAYERS } from "./painter.js";
import { fetchPicture, pictureOf } from "./pictures.js";
import { halfOf, paintOn, spriteOf } from "./sprites.js";

export { takePropArrivals } from "./pictures.js";

/** @typedef {Pick<Prop, "kind" | "at" | "size" | "turn"> & Partial<Prop>} Shape All that is needed to draw one. */

const VARIANTS = 3;
// Degrees. Nobody can tell a tree's turn more finely, and a forest then needs few sprites.
const WILD_TURN = 90;
// Pixels from a sprite's middle to its edge. One that would be larger is drawn stroke by stroke.
const LARGEST = 512;

/** @param {Shape} prop */
function seedOf({ kind, at: [x, y] }) {
  const salt = [...kind].reduce((sum, letter) => sum + letter.charCodeAt(0), 0);
  return salt * VARIANTS + Math.floor(hash(Math.round(x * 100), Math.round(y * 100), salt) * VARIANTS);
}

/** @param {number} value @param {number} steps To each doubling. */
const stepped = (value, steps, round = Math.round) => 2 ** (round(Math.log2(value) * steps) / steps);

/** The size and turn of its sprite, and how much larger than that it is. @param {Shape} prop */
function formOf({ kind, size, turn }) {
  const drawing = drawingOf(kind);
  const shape = stepped(size[1] / size[0], 4);
  if (!drawing.wild || shape !== 1) return { drawing, size, turn, scale: 1 };
  const side = stepped(size[0], 1);
  const rough = (Math.round(turn / WILD_TURN) * WILD_TURN) % 360;
  return { drawing, size: /** @type {Point} */ ([side, side]), turn: rough, scale: size[0] / side };
}

/** A box that holds all that is drawn of it. @param {Shape} prop @returns {Box} */
export function reachOf(prop) {
  const form = formOf(prop);
  const [across, down] = halfOf(form);
  return grown([prop.at, prop.at], across * form.scale, down * form.scale);
}

/** @param {Shape} prop */
const layerOf = ({ kind, bridge }) => (bridge ? LAYERS.deck : (drawingOf(kind).layer ?? LAYERS.standing));

/** A rug or a bridge, on which other things stand. @param {Shape} prop */
export const isUnderfoot = (prop) => layerOf(prop) <= LAYERS.flat;

/** @param {Shape} prop */
export const isOverhead = (prop) => layerOf(prop) === LAYERS.canopy;

/** From the lowest to the highest, whatever order they come in. @param {Shape} a @param {Shape} b */
export const byHeight = (a, b) =>
  layerOf(a) - layerOf(b) ||
  // Small things stand on large ones, but a large tree stands over a small one.
  (b.size[0] * b.size[1] - a.size[0] * a.size[1]) * (layerOf(a) === LAYERS.canopy ? -1 : 1) ||
  a.at[1] - b.at[1] ||
  a.at[0] - b.at[0] ||
  a.turn - b.turn ||
  Number(a.kind > b.kind) - Number(a.kind < b.kind);

/** @param {HTMLImageElement} image @returns {Drawing} */
const pictured = (image) => ({ draw: ({ pen, w, h }) => pen.drawImage(image, -w / 2, -h / 2, w, h) });

/** @param {Pen} pen In cell units. @param {Shape[]} props */
export function drawProps(pen, props, theme = state.view.scene.theme) {
  const { a, b } = pen.getTransform();
  const sharp = Math.hypot(a, b);
  pen.save();
  // A sprite is never shrunk by much more than half, so the quickest smoothing does.
  pen.imageSmoothingQuality = "low";
  for (const prop of [...props].sort(byHeight)) {
    const { scale, ...form } = formOf(prop);
    const image = prop.picture ? pictureOf(prop.picture, reachOf(prop)) : null;
    const look = {
      ...form,
      theme,
      seed: image ? 0 : seedOf(prop),
      ...(image && { drawing: pictured(image) }),
    };
    // A forest has many sprites, so it keeps them over a wider range of zoom.
    const wanted = stepped(sharp, look.drawing.wild ? 1 : 2, Math.ceil);
    const density = Math.min(wanted, LARGEST / Math.max(...halfOf(form)));
    const sprite = spriteOf(image ? `${prop.picture}` : prop.kind, look, density);
    const [[x, y], width, height] = [
      prop.at,
      (sprite.width * scale) / density,
      (sprite.height * scale) / density,
    ];
    pen.drawImage(sprite, x - width / 2, y - height / 2, width, height);
    if (density * 1.5 > wanted || (theme === "snow" && look.drawing.snowy)) continue;
    pen.save();
    pen.transform(scale, 0, 0, scale, x, y);
    paintOn(pen, look);
    pen.restore();
  }
  pen.restore();
}

/** Once the pictures of these have come, or have failed to. @param {Shape[]} props */
export const whenPictured = (props) =>
  Promise.all(props.map(({ picture }) => picture && fetchPicture(picture).coming));
