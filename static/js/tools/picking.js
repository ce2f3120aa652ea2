// What lies under the pointer.
/** @import {Cell, Point, Spot, Wall} from "../core/types.js" */

import { clamped, corners, distance, least, middle, nearestOn, perches, round, same } from "../core/grid.js";
import { layers, radiusOf, stackedWith } from "../core/stacks.js";
import { changed, state } from "../core/state.js";
import { pointed } from "../draw/token_marks.js";

// How far a press may stray and still be a tap. A finger rolls as it lifts.
export const TAP_PIXELS = { touch: 10, mouse: 5 };

/** Zoomed far out a token is smaller than a fingertip, so your own get a margin. @param {Spot} spot */
export function tokenAt({ point, touch, token: named }) {
  const { tokens } = state.view;
  if (named && tokens[named]) return named;
  const margin = (touch ? 22 : 8) / state.camera.scale;
  const hits = layers
    .map((id) => {
      const token = tokens[id];
      const [gap, radius] = [distance(point, middle(token, state.dropped.get(id))), radiusOf(token)];
      const room = perches.has(token) ? radius * 1.5 : token.squeezed ? radius : token.span / 2 - 0.05;
      const reach = Math.max(radius, room, token.yours ? margin : 0);
      return { id, gap, reach, covers: gap <= radius };
    })
    .filter(({ gap, reach }) => gap <= reach);
  if (!hits.length) return null;
  const { id } = least(hits, ({ id, gap, reach }) => gap / reach + (tokens[id].yours ? 0 : 0.5));
  // In a stack, it is the one that is seen there.
  const top = hits.findLast(({ covers }) => covers)?.id;
  return top && top !== id && stackedWith(id).includes(top) ? top : id;
}

/** Have the token there show its name. @param {Spot | null} spot */
export function pointAt(spot) {
  const id = spot && tokenAt(spot);
  if (id === pointed.token) return;
  pointed.token = id;
  changed();
}

/** @param {Spot} spot @returns {{id: string, a: Point, b: Point} | null} The nearest stretch of wall, if close. */
export function wallAt({ point, touch }, within = 0.2) {
  let found = null;
  let gap = Math.max(within, (touch ? 16 : 6) / state.camera.scale);
  for (const [id, wall] of Object.entries(state.view.walls)) {
    for (const points of [wall.points, wall.back ?? []])
      for (let index = 1; index < points.length; index++) {
        const [a, b] = [points[index - 1], points[index]];
        const away = distance(point, nearestOn(point, a, b));
        if (away < gap) [found, gap] = [{ id, a, b }, away];
      }
  }
  return found;
}

/** @param {Wall} wall */
export const isDoor = (wall) => wall.kind.endsWith("door");

/** The nearest corner of the grid, unless the pointer is free of it. @param {Spot} spot @returns {Point} */
export function cornerAt({ point, cell, free }) {
  if (free) return [round(point[0]), round(point[1])];
  return least(corners(clamped(cell)), (corner) => distance(corner, point));
}

/** The id of the fixture under the pointer: an object before a hazard, and the smallest first. @param {Spot} spot */
export const fixtureAt = (spot) => lyingOn(spot.cell).at(0)?.[0];

/** @param {Cell} cell */
export function lyingOn(cell) {
  return Object.entries(state.view.fixtures)
    .filter(([, { cells }]) => cells.some((each) => same(each, cell)))
    .sort(([, a], [, b]) => Number(a.painted) - Number(b.painted) || a.cells.length - b.cells.length);
}
