// The uploaded pictures that props are drawn with.
/** @import {Box} from "../../core/boxes.js" */
import { portraitUrl } from "../../core/server.js";
import { changed } from "../../core/state.js";

const RETRY_MS = 30_000;

/** `wanted` is where it was missed, by the box's corners. @type {Map<string, {image: HTMLImageElement | null, coming: Promise<void>, wanted: Map<string, Box>}>} */
const pictures = new Map();
/** @type {Box[]} */
const arrivals = [];

/** @param {string} id */
export function fetchPicture(id) {
  const known = pictures.get(id);
  if (known) return known;
  const image = Object.assign(new Image(), { src: portraitUrl(id) });
  const coming = image.decode().then(
    () => {
      entry.image = image;
      for (const box of entry.wanted.values()) arrivals.push(box);
      entry.wanted.clear();
      changed();
    },
    // The prop may have left the view while its picture was on the way.
    () => void setTimeout(() => pictures.delete(id), RETRY_MS),
  );
  const entry = { image: /** @type {HTMLImageElement | null} */ (null), coming, wanted: new Map() };
  pictures.set(id, entry);
  return entry;
}

/** Null until it has come. @param {string} id @param {Box} box Where it is wanted. */
export function pictureOf(id, box) {
  const { image, wanted } = fetchPicture(id);
  if (!image) wanted.set(`${box}`, box);
  return image;
}

/** Where a plain object stands in for a picture that has come since the last call. */
export const takePropArrivals = () => arrivals.splice(0);
