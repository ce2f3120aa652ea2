// The labels of lasting areas. Each sits on a stretch of its area's edge that no token or other label is on.
/** @import {Box} from "../core/boxes.js" */
/** @import {Area, Cell, Pen, Point, Spot, Token} from "../core/types.js" */
import { around, grown, holds, meet } from "../core/boxes.js";
import { countOf } from "../core/dom.js";
import { between, centre, distance, least, middle, outline } from "../core/grid.js";
import { lengthText } from "../core/scale.js";
import { radiusOf } from "../core/stacks.js";
import { state } from "../core/state.js";
import { pill, widthOf } from "./labels.js";
import { cached } from "./pen.js";

// Pixels to a cell, below which a label is only the name, and below which there is none.
const [BRIEF, NONE] = [20, 7];
const MOST_PLACES = 48;
// The height of a token's name, and of its altitude, at most.
const LINE_PIXELS = 18;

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

/** With what is written under it. @param {Token} token @param {number} scale @returns {Box} */
function roomOf(token, scale) {
  const [[x, y], radius] = [middle(token), radiusOf(token)];
  const across = Math.max(radius, widthOf(token.name.slice(0, 18), 11 / scale) / 2);
  const under = ((token.altitude_ft ? 2 : 1) * LINE_PIXELS) / scale + 0.1;
  return [
    [x - across, y - radius],
    [x + across, y + radius + under],
  ];
}

/** @param {number} scale */
const pixelsAt = (scale) => Math.min(11, Math.max(9, scale / 3.4));

/** @param {number} scale */
function arrange(scale) {
  const height = pixelsAt(scale) / scale;
  const taken = Object.values(state.view.tokens).map((token) => roomOf(token, scale));
  const areas = Object.entries(state.view.areas).filter(([, area]) => "harms" in area && area.cells.length);
  return (scale < NONE ? [] : areas).map(([id, area]) => {
    const text = scale < BRIEF ? area.name : captionOf(area);
    const [across, down] = [(widthOf(text, height) + height) / 2, height * 0.75];
    const boxAt = (/** @type {Point} */ at) => grown([at, at], across, down);
    const edge = placesOn(area.cells);
    // A token can fill a small area, whose label then goes just outside.
    const outside = [-1, 1, 2].map(
      (step) => /** @type {Point} */ ([edge[0][0], edge[0][1] + step * (step < 0 ? 1 + down : 3 * down)]),
    );
    const places = [...edge, ...outside];
    const reach = grown(around(places), across, down);
    const near = taken.filter((box) => meet(box, reach));
    const inTheWay = (/** @type {Point} */ at) => near.filter((box) => meet(box, boxAt(at))).length;
    const at = places.find((each) => !inTheWay(each)) ?? least(places, inTheWay);
    taken.push(boxAt(at));
    return { id, text, at, box: boxAt(at) };
  });
}

/** @type {{given: unknown[], labels: ReturnType<typeof arrange>}} */
let last = { given: [], labels: [] };

export function labelsNow() {
  const { view, camera } = state;
  const given = [view.areas, view.tokens, view.scene, camera.scale];
  if (given.some((each, index) => each !== last.given[index]))
    last = { given, labels: arrange(camera.scale) };
  return last.labels;
}

/** @param {Pen} pen */
export function drawCaptions(pen) {
  for (const { at, text } of labelsNow()) pill(pen, at, text, undefined, pixelsAt(state.camera.scale));
}

/** The area whose label is at a spot, if this seat may change it. @param {Spot} spot */
export function labelAt({ point, touch }) {
  const slack = (touch ? 15 : 4) / state.camera.scale;
  return labelsNow().findLast(({ id, box }) => state.view.areas[id].effect && holds(grown(box, slack), point))
    ?.id;
}
