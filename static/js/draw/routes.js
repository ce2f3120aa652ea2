// Reach, routes and rulers.
/** @import {Cell, Pen, Reach, Route, Ruler, Token} from "../core/types.js" */
/** @import {Tone} from "./labels.js" */
import { countOf, short } from "../core/dom.js";
import { centre, FEET, footprint, middle, unique } from "../core/grid.js";
import { lengthText } from "../core/scale.js";
import { fullRadius } from "../core/stacks.js";
import { state } from "../core/state.js";
import { drawDoorsBeside } from "./doors.js";
import { caption, keepClear, label, TONES } from "./labels.js";
import { disc, fillCells, INK, stroke, strokeOutline } from "./pen.js";
import { drawPiece } from "./tokens.js";

/** @type {WeakMap<Reach, Cell[]>} */
const affordable = new WeakMap();

/** @param {Pen} pen @param {Token} token @param {Reach} reach @param {number} budget @param {boolean} dragging */
export function drawReach(pen, token, reach, budget, dragging) {
  const cells =
    affordable.get(reach) ??
    unique(reach.nodes.flatMap(({ at, cost }) => (cost <= budget ? footprint(token, at) : [])));
  affordable.set(reach, cells);
  const pixel = 1 / state.camera.scale;
  fillCells(pen, cells, dragging ? "#4a90ff2b" : "#8fbcff17");
  // A pale casing sets the line off from any ground.
  strokeOutline(pen, cells, dragging ? "#ffffffd9" : "#ffffff99", 4.5 * pixel);
  strokeOutline(pen, cells, dragging ? "#1d5bd0" : "#1d5bd0d9", 2 * pixel);
  drawDoorsBeside(pen, cells);
}

/** Whether its moves are counted in points. A seat that is not sent its numbers goes by the table. @param {Token} token */
export const countsPoints = ({ move_points_left: left }) =>
  left === undefined ? state.view.table.has_move_points : left !== null;

/** @param {Pen} pen @param {Token} token @param {Cell} at @param {string} text @param {Tone} tone */
export function drawDestination(pen, token, at, text, tone) {
  const [point, radius] = [middle(token, at), fullRadius(token)];
  pen.globalAlpha = 0.65;
  drawPiece(pen, token, point, radius);
  pen.globalAlpha = 1;
  disc(pen, point, radius + 0.07, null, TONES[tone], 0.04, [0.1, 0.1]);
  keepClear(point, radius);
  caption({ at: point, radius: radius + 0.1, text, side: -1, fill: TONES[tone], rank: 0, bold: true });
}

/** @param {Pen} pen @param {Token} token @param {Cell[]} cells @param {Tone} tone */
export function drawTrail(pen, token, cells, tone) {
  const points = cells.map((cell) => middle(token, cell));
  stroke(pen, [points], "#fffd", 0.16, [0.01, 0.21]);
  stroke(pen, [points], TONES[tone], 0.1, [0.01, 0.21]);
}

/**
 * @param {Pen} pen
 * @param {Token} token
 * @param {Route} route
 * @param {{budget?: number | null, via?: Cell[], by?: string, refusal?: string}} about
 */
export function drawRoute(pen, token, route, { budget, via = [], by, refusal }) {
  const risky = route.fall_ft || provoked(route).length || entered(route).some(({ harms }) => harms);
  const tone =
    refusal || (typeof budget === "number" && route.cost > budget) ? "bad" : risky ? "fire" : "route";
  drawTrail(pen, token, route.cells, tone);
  for (const foe of provoked(route)) disc(pen, middle(foe), fullRadius(foe) + 0.13, null, TONES.fire, 0.08);
  for (const waypoint of via) disc(pen, middle(token, waypoint), 0.13, "#fff", TONES[tone], 0.06);
  const text = [by, refusal ?? costOf(token, route, budget)].filter(Boolean).join(" · ");
  drawDestination(pen, token, route.cells[route.cells.length - 1], text, tone);
}

/** The lasting areas on a route. @param {Route} route */
const entered = ({ areas = [] }) => areas.flatMap((id) => state.view.areas[id] ?? []);

/** @param {number} cost @param {number | null} [budget] */
export function pointsText(cost, budget) {
  const parts = typeof budget === "number" ? [cost, budget] : [cost];
  if (state.view.table.speed_is_distance) return parts.map((each) => lengthText(each * FEET)).join(" of ");
  return parts.length > 1 ? parts.map(short).join(" of ") : countOf(cost, "point");
}

/** Those who would get a swing at it. @param {Route} route */
const provoked = ({ provokes = [] }) => provokes.flatMap((id) => state.view.tokens[id] ?? []);

/** @param {Token} token @param {Route} route @param {number | null} [budget] */
export function costOf(token, route, budget) {
  const { cost, feet, squeezed, climb, footing, fall_ft, altitude_ft = 0 } = route;
  const areas = new Set(entered(route).map(({ name, harms }) => (harms ? `⚠ ${name}` : name)));
  const foes = provoked(route).map(({ name }) => name);
  const points = pointsText(cost, budget);
  const notes = [
    countsPoints(token) ? points : feet !== undefined && lengthText(feet),
    typeof budget === "number" && cost > budget && "too far",
    altitude_ft ? `${lengthText(altitude_ft)} up` : token.altitude_ft && !fall_ft && "lands",
    fall_ft && `⚠ falls ${lengthText(fall_ft)}`,
    foes.length && `⚠ provokes ${foes.length > 2 ? `${foes.length} foes` : foes.join(" and ")}`,
    areas.size && `enters ${[...areas].join(", ")}`,
    squeezed && "squeezing",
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
  label([x, y - 0.15], `${by ? `${by} · ` : ""}${lengthText(ruler.feet)}`);
}
