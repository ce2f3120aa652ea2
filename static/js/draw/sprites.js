// Icons and portraits, kept as pixels, since an SVG is parsed again at each size.
import { changed } from "../core/state.js";
import { disc, newPen } from "./pen.js";

const RETRY_MS = 2000;
// An SVG need not give a size of its own.
const ICON_PIXELS = 256;

/** By address. @type {Map<string, HTMLCanvasElement | null>} */
const sprites = new Map();

/** Goes up when one comes, or may be asked for again. What was drawn without it is then out of date. */
export let arrivals = 0;

/** Null until it has come. @param {string} url @param {boolean} round */
export function spriteOf(url, round) {
  if (!sprites.has(url)) {
    sprites.set(url, null);
    const image = Object.assign(new Image(), { src: url });
    image.onload = () => {
      const side = round ? image.naturalWidth : ICON_PIXELS;
      const own = newPen(side);
      if (round) {
        disc(own, [side / 2, side / 2], side / 2, "#000");
        own.globalCompositeOperation = "source-in";
      }
      own.drawImage(image, 0, 0, side, side);
      sprites.set(url, own.canvas);
      arrivals++;
      changed();
    };
    // The token may have left the view while its picture was on the way.
    image.onerror = () => setTimeout(() => sprites.delete(url) && arrivals++, RETRY_MS);
  }
  return sprites.get(url);
}
