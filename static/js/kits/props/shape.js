// Where a prop lies as it is drawn, and where the pointer puts it. Which cells it rules is the server's to say.
/** @import {Point, Spot} from "../../core/types.js" */
/** @import {Shape} from "../../draw/props/index.js" */
import { between, boxOf, cellAt, centre, corners, distance, isSquare, least } from "../../core/grid.js";
import { drawingOf } from "../../draw/props/drawings.js";
import { LAYERS } from "../../draw/props/painter.js";

// As on the server, in cells.
const [SMALLEST, LARGEST] = [0.2, 30];
// Of a tree or a rock, in the drag that places it. A stroke meant for scattering makes no giant.
const MOST_GROWTH = 3;
export const TURN_STEP = 15;

/** @param {number} value @param {number} step */
const toNearest = (value, step) => Math.round(Math.round(value / step) * step * 100) / 100;

/** @param {number} degrees */
export const wrapped = (degrees) => ((degrees % 360) + 360) % 360;

/** @param {number[]} size @returns {Point} */
export function sized(size, step = 0.01) {
  const [long, wide] = size.map((side) => Math.min(LARGEST, Math.max(SMALLEST, toNearest(side, step))));
  return [long, wide];
}

/** Larger or smaller, as far as it can keep its shape. @param {Point} size @param {number} by */
export function scaled(size, by) {
  const most = Math.min(LARGEST / Math.max(...size), Math.max(SMALLEST / Math.min(...size), by));
  return sized(size.map((side) => side * most));
}

/** From along and across a prop to the mat. @param {Pick<Shape, "at" | "turn">} prop @param {number[]} offset @returns {Point} */
export function onMat({ at: [x, y], turn }, [along, across]) {
  const [cos, sin] = [Math.cos((turn * Math.PI) / 180), Math.sin((turn * Math.PI) / 180)];
  return [x + along * cos - across * sin, y + along * sin + across * cos];
}

/** The other way. @param {Shape} prop @param {Point} point */
export const onProp = ({ at, turn }, [x, y]) => onMat({ at: [0, 0], turn: -turn }, [x - at[0], y - at[1]]);

/** @param {Shape} prop @param {number[]} half */
export const cornersOf = (prop, [long, wide] = prop.size.map((side) => side / 2)) =>
  boxOf([-long, -wide], [long, wide]).map((corner) => onMat(prop, corner));

/** @param {Shape} prop @param {Point} point @param {number} smallest A tiny one is this far from its middle to its edge. */
export function covers(prop, point, smallest) {
  if (distance(prop.at, point) > prop.size[0] + prop.size[1] + smallest) return false;
  const shares = onProp(prop, point).map(
    (far, axis) => Math.abs(far) / Math.max(prop.size[axis] / 2, smallest),
  );
  return (drawingOf(prop.kind).wild ? Math.hypot(...shares) : Math.max(...shares)) <= 1;
}

/** The way from one point to another, in degrees. @param {Point} from @param {Spot} to */
export function bearing(from, { point, free }) {
  const degrees = (Math.atan2(point[1] - from[1], point[0] - from[0]) * 180) / Math.PI;
  return wrapped(toNearest(degrees, free ? 1 : TURN_STEP));
}

/** @param {Point} point @returns {Point} */
export const tidied = ([x, y]) => [toNearest(x, 0.01), toNearest(y, 0.01)];

/** One with rules sits on whole cells, so that it looks as it plays. Others go by half cells, or less if tiny. @param {Shape} prop @param {Point} point @returns {Point} */
export function snapped(prop, point, free = false) {
  if (free) return tidied(point);
  const [cell, ruled] = [cellAt(point), prop.cover !== "none" || prop.cost || prop.bridge];
  if (!isSquare()) return least([centre(cell), ...(ruled ? [] : corners(cell))], (at) => distance(at, point));
  if (ruled && drawingOf(prop.kind).layer === LAYERS.canopy) return centre(cell);
  const upright = Math.round(prop.turn / 90) % 2;
  const [x, y] = point.map((at, axis) => {
    if (!ruled) return toNearest(at, Math.max(...prop.size) < 0.7 ? 0.25 : 0.5);
    const half = Math.max(1, Math.round(prop.size[axis ^ upright] - 0.01)) / 2;
    return Math.round(at - half) + half;
  });
  return [x, y];
}

/** From one end to the other. Along the grid, it takes the cells that the drag begins and ends in. @template {Shape} T @param {T} prop @param {Point} from @param {Spot} to @returns {T} */
function stretched(prop, from, to) {
  const [square, middle] = [bearing(from, to), between(from, to.point, 0.5)];
  if (to.free || !isSquare() || square % 90) {
    const [turn, size] = [
      bearing(from, { ...to, free: true }),
      sized([distance(from, to.point), prop.size[1]]),
    ];
    return { ...prop, turn, size, at: tidied(middle) };
  }
  const axis = (square / 90) % 2;
  const [low, high] = [Math.min(from[axis], to.point[axis]), Math.max(from[axis], to.point[axis])];
  const first = Math.floor(low + 0.25);
  const size = sized([Math.max(1, Math.ceil(high - 0.25) - first), prop.size[1]]);
  middle[axis] = first + size[0] / 2;
  const laid = { ...prop, turn: square, size };
  return { ...laid, at: snapped(laid, middle) };
}

/** A new one, as a drag lays it down. @template {Shape} T @param {T} prop @param {Point} from @param {Spot} to @returns {T} */
export function draggedOut(prop, from, to) {
  const { long, backed, wild } = drawingOf(prop.kind);
  if (long) return stretched(prop, from, to);
  const turn = wrapped(bearing(from, to) - (backed ? 90 : 0));
  const size = wild
    ? scaled(prop.size, Math.min(MOST_GROWTH, Math.max(1, (2 * distance(from, to.point)) / prop.size[0])))
    : prop.size;
  const turned = { ...prop, turn, size };
  return { ...turned, at: snapped(turned, from, to.free) };
}
