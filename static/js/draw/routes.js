// Reach, routes and rulers.
/** @import {Cell, Pen, Reach, Route, Ruler, Token} from "../core/types.js" */
/** @import {Tone} from "./labels.js" */
import { countOf, short } from "../core/dom.js";
import { centre, footprint, middle, unique } from "../core/grid.js";
import { label, TONES } from "./labels.js";
import { disc, fillCells, INK, stroke, strokeOutline } from "./pen.js";
import { drawPiece, radiusOf } from "./tokens.js";

/** @type {WeakMap<Reach, Cell[]>} */
const affordable = new WeakMap();

/** @param {Pen} pen @param {Token} token @param {Reach} reach @param {number} budget @param {boolean} dragging */
export function drawReach(pen, token, reach, budget, dragging) {
  const cells =
    affordable.get(reach) ??
    unique(reach.nodes.flatMap(({ at, cost }) => (cost <= budget ? footprint(token, at) : [])));
  affordable.set(reach, cells);
  fillCells(pen, cells, dragging ? "#3b82f62e" : "#3b82f612");
  strokeOutline(pen, cells, dragging ? "#2563c9cc" : "#2563c973", 0.035);
}

/** @param {Pen} pen @param {Token} token @param {Cell} at @param {string} text @param {Tone} tone */
export function drawDestination(pen, token, at, text, tone) {
  const [point, radius] = [middle(token, at), radiusOf(token)];
  pen.globalAlpha = 0.65;
  drawPiece(pen, token, point);
  pen.globalAlpha = 1;
  disc(pen, point, radius + 0.07, null, TONES[tone], 0.04, [0.1, 0.1]);
  label([point[0], point[1] - radius - 0.1], text, tone);
}

/** @param {Pen} pen @param {Token} token @param {Cell[]} cells @param {Tone} tone */
export function drawTrail(pen, token, cells, tone) {
  stroke(pen, [cells.map((cell) => middle(token, cell))], TONES[tone], 0.09, [0.01, 0.19]);
}

/**
 * @param {Pen} pen
 * @param {Token} token
 * @param {Route} route
 * @param {{budget?: number | null, via?: Cell[], by?: string}} about
 */
export function drawRoute(pen, token, route, { budget, via = [], by }) {
  const tone = typeof budget === "number" && route.cost > budget ? "bad" : "route";
  drawTrail(pen, token, route.cells, tone);
  for (const waypoint of via) disc(pen, middle(token, waypoint), 0.13, "#fff", TONES[tone], 0.06);
  const text = [by, costOf(route, budget)].filter(Boolean).join(" · ");
  drawDestination(pen, token, route.cells[route.cells.length - 1], text, tone);
}

/** @param {Route} route @param {number | null} [budget] */
export function costOf({ cost, climb, footing }, budget) {
  const notes = [
    typeof budget === "number" ? `${short(cost)} of ${short(budget)}` : countOf(cost, "point"),
    typeof budget === "number" && cost > budget && "too far",
    climb && "stops for a climb roll",
    footing > 0 && `poor footing ${footing}`,
  ];
  return notes.filter(Boolean).join(" · ");
}

/** @param {Pen} pen @param {Ruler} ruler @param {string} [by] */
export function drawRuler(pen, ruler, by) {
  const points = ruler.cells.map(centre);
  stroke(pen, [points], "#fff8", 0.12);
  stroke(pen, [points], INK, 0.05, [0.2, 0.12]);
  for (const point of points) disc(pen, point, 0.09, INK, "#fff", 0.03);
  const [x, y] = points[points.length - 1];
  label([x, y - 0.15], `${by ? `${by} · ` : ""}${short(ruler.feet)} ft`);
}
