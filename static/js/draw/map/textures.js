// Small pictures that are drawn once for each zoom, and then repeated or stamped.
/** @import {Pen, Point} from "../../core/types.js" */
/** @import {Theme} from "./themes.js" */
import { noise } from "../noise.js";
import { newPen } from "../pen.js";

// Pixels to a cell below which marks are only noise.
export const FINE = 10;
// A sprite's side in cells, with room for a shadow.
const SPRITE = 1.75;
// The mottling repeats after so many cells, and has so many pixels to each.
const [MOTTLE, GRAIN] = [32, 6];
const MOST_PIXELS_KEPT = 12e6;

/** With the last used last. @type {Map<string, HTMLCanvasElement>} */
const kept = new Map();
let pixelsKept = 0;

/** @param {string} id @param {number} side In pixels. @param {(pen: Pen) => void} draw */
function pictureOf(id, side, draw) {
  let picture = kept.get(id);
  if (!picture) {
    const pen = newPen(side);
    pen.lineCap = pen.lineJoin = "round";
    draw(pen);
    picture = pen.canvas;
    pixelsKept += side ** 2;
    for (const [other, { width }] of kept)
      if (pixelsKept > MOST_PIXELS_KEPT && kept.delete(other)) pixelsKept -= width ** 2;
  }
  kept.delete(id);
  kept.set(id, picture);
  return picture;
}

/** Pictures come in a few sizes, each at least as sharp as the pen. @param {number} density */
const sharpness = (density) => 2 ** Math.ceil(Math.log2(Math.max(8, Math.min(256, density))));

/** @param {Pen} pen @param {HTMLCanvasElement} picture @param {number} pixels To a cell. */
function repeated(pen, picture, pixels) {
  const pattern = /** @type {CanvasPattern} */ (pen.createPattern(picture, "repeat"));
  pattern.setTransform(new DOMMatrix().scale(1 / pixels));
  return pattern;
}

/** A fill for a pen in cell units. @param {Pen} pen @param {string} name @param {number} side In cells. @param {(pen: Pen) => void} draw */
export function patternOf(pen, name, side, draw) {
  const pixels = sharpness(pen.getTransform().a);
  const picture = pictureOf(`${name} ${pixels}`, side * pixels, (own) => {
    own.scale(pixels, pixels);
    draw(own);
  });
  return repeated(pen, picture, pixels);
}

/** @param {Pen} pen @param {string} name @param {Point} at @param {number} density @param {(pen: Pen) => void} draw Round (0, 0). */
export function stamp(pen, name, [x, y], density, draw) {
  const pixels = sharpness(density);
  const sprite = pictureOf(`${name} ${pixels}`, pixels * SPRITE, (own) => {
    own.setTransform(pixels, 0, 0, pixels, own.canvas.width / 2, own.canvas.width / 2);
    draw(own);
  });
  pen.drawImage(sprite, x - SPRITE / 2, y - SPRITE / 2, SPRITE, SPRITE);
}

/** @param {string} colour As #rrggbb. */
const channelsOf = (colour) => [1, 3, 5].map((at) => Number.parseInt(colour.slice(at, at + 2), 16));

/** From -1 to 1, for each pixel of the mottling. @type {Float32Array | undefined} */
let clouds;

/** Soft blotches of two colours, to lay over a fill. @param {Pen} pen @param {string[]} colours Light and dark. @param {number} strength */
export function mottling(pen, colours, strength) {
  const side = MOTTLE * GRAIN;
  const picture = pictureOf(`${colours} ${strength}`, side, (own) => {
    clouds ??= new Float32Array(side ** 2).map((_, at) => {
      const [x, y] = [(at % side) / side, Math.floor(at / side) / side];
      // Each scale bends the next, which hides the noise's own lattice.
      const broad = noise(x * 8, y * 8, 21, 8);
      const middling = noise(x * 32 + broad, y * 32 - broad, 22, 32);
      return 0.55 * broad + 0.3 * middling + 0.17 * noise(x * 64 + middling, y * 64 + middling, 23, 64);
    });
    const image = new ImageData(side, side);
    const [light, dark] = colours.map(channelsOf);
    for (let at = 0; at < clouds.length; at++) {
      const colour = clouds[at] > 0 ? light : dark;
      for (let channel = 0; channel < 3; channel++) image.data[4 * at + channel] = colour[channel];
      image.data[4 * at + 3] = 255 * strength * Math.abs(clouds[at]);
    }
    own.putImageData(image, 0, 0);
  });
  return repeated(pen, picture, GRAIN);
}

/** A colour as a theme shows it: in ink, a thin grey wash. @param {Theme} theme @param {string} colour As #rrggbb. */
export function toned({ ink, ground }, colour) {
  if (!ink) return colour;
  const lightness = channelsOf(colour).reduce((sum, each) => sum + each) / 765;
  const shades = channelsOf(ground).map((each) => Math.round(each * (0.66 + 0.36 * lightness)));
  return `#${shades.map((each) => each.toString(16).padStart(2, "0")).join("")}`;
}
