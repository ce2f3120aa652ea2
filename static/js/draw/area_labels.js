// The labels of lasting areas. Each sits on a stretch of its area's edge that no token or other label is on.
/** @import {Area, Cell, Point, Spot} from "../core/types.js" */
import { around, grown, holds } from "../core/boxes.js";
import { screenBox } from "../core/camera.js";
import { countOf } from "../core/dom.js";
import { between, centre, distance, least, outline } from "../core/grid.js";
import { lengthText } from "../core/scale.js";
import { state } from "../core/state.js";
import { caption, placed } from "./labels.js";
import { cached } from "./pen.js";

// Pixels to a cell, below which a label is only the name, and below which there is none.
const [BRIEF, NONE] = [20, 7];
const MOST_PLACES = 48;

/** @param {Area} area */
export function captionOf({ name, rounds, altitude_ft, hidden }) {
  const parts = [name, rounds && countOf(rounds, "round"), altitude_ft && `▲ ${lengthText(altitude_ft)}`];
  return [...parts, hidden && "hidden"].filter(Boolean).join(" · ");
}

/** Points of its edge, the middle of the lower side first. */
const placesOn = cached((/** @type {Cell[]} */ cells) => {
  const [[left], [right]] = around(cells.map(centre));
  const across = (left + right) / 2;
  const points = outline(cells).map((edge) => between(...edge, 0.5));
  const [x, y] = least(points, (point) => Math.abs(point[0] - across) - 4 * point[1]);
  /** @type {Point} */
  const foot = [Math.abs(x - across) <= 0.5 ? across : x, y];
  const stride = Math.ceil(points.length / MOST_PLACES);
  points.sort((a, b) => distance(a, foot) - distance(b, foot));
  return [foot, ...points.filter((_, index) => index % stride === 0)];
});

export function drawCaptions() {
  const [{ scale }, screen] = [state.camera, screenBox()];
  for (const [id, area] of Object.entries(scale < NONE ? {} : state.view.areas)) {
    if (!("harms" in area && area.cells.length)) continue;
    const places = placesOn(area.cells).filter((place) => holds(screen, place));
    if (places.length)
      caption({ id, at: places[0], places, text: scale < BRIEF ? area.name : captionOf(area) });
  }
}

/** As last drawn. */
export const labelsNow = () => placed.filter(({ id }) => id && id in state.view.areas);

/** The area whose label is at a spot, if this seat may change it. @param {Spot} spot */
export function labelAt({ point, touch }) {
  const slack = (touch ? 15 : 4) / state.camera.scale;
  return labelsNow().findLast(
    ({ id, box }) => state.view.areas[id ?? ""].effect && holds(grown(box, slack), point),
  )?.id;
}
