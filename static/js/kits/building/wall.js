// Drawing walls, and putting doors and windows in them. The server cuts the walls that an opening lies along.
/** @import {Pen, Point, Spot, Tool, Wall} from "../../core/types.js" */
import { around, grown, meet } from "../../core/boxes.js";
import { find, options, optionsForm } from "../../core/dom.js";
import {
  alongLine,
  between,
  cellAt,
  cellsIn,
  centre,
  clamped,
  distance,
  edges,
  least,
  lengthOf,
  nearestOn,
  round,
  same,
} from "../../core/grid.js";
import { changed, state } from "../../core/state.js";
import { drawWalls } from "../../draw/map/walls.js";
import { disc, GOLD, INK, stroke } from "../../draw/pen.js";
import { cornerAt, wallAt } from "../../tools/picking.js";
import { Click, click, forKeys } from "../../tools/toolbox.js";
import { act } from "../../ui/act.js";
import { allReadable, lengthIn } from "../../ui/numbers.js";
import { dragTool } from "./dragging.js";
import { kindFields } from "./wall_actions.js";

/** @typedef {[Point, Point]} Line */

// The widest passage that one click closes: three cells on the slant.
const WIDEST = 4.6;
const ON = 0.01;

/** @param {Point[]} points @returns {Line[]} */
const linesOf = (points) => points.slice(1).map((point, index) => [points[index], point]);

/** @param {Point} point @param {Line} line */
const gapTo = (point, line) => distance(point, nearestOn(point, ...line));

/** @param {Line} line @param {Line} other @returns {Point[]} Where they cross or touch, if they do. */
function crossing([a, b], [c, d]) {
  /** @param {Point} point */
  const side = ([x, y]) => (d[0] - c[0]) * (y - c[1]) - (d[1] - c[1]) * (x - c[0]);
  const share = side(a) / (side(a) - side(b));
  const at = between(a, b, share);
  return share >= 0 && share <= 1 && gapTo(at, [c, d]) < ON ? [at] : [];
}

/** How far along a wall its nearest point is. @param {Point[]} points @param {Point} point */
function placeOn(points, point) {
  const lines = linesOf(points);
  const line = least(lines, (each) => gapTo(point, each));
  return lengthOf(points.slice(0, lines.indexOf(line) + 1)) + distance(line[0], nearestOn(point, ...line));
}

/** @param {Point[]} points */
const isRing = (points) => same(points[0], points[points.length - 1]);

/** A wall from one distance along it to another, round the joint of a ring. @param {Point[]} wall @param {number} from @param {number} width */
function stretchOf(wall, from, width) {
  const length = lengthOf(wall);
  const points = isRing(wall) ? [...wall, ...wall.slice(1)] : wall;
  const start = isRing(wall) ? (from + length) % length : Math.max(0, Math.min(length - width, from));
  let far = 0;
  const bends = points.filter((point, index) => {
    far += index && distance(points[index - 1], point);
    return far > start + ON && far < Math.min(start + width, isRing(wall) ? Infinity : length) - ON;
  });
  return [alongLine(points, start), ...bends, alongLine(points, start + width)];
}

/** One cell's width, around the nearest place where a token would step through. @param {Point[]} wall @param {Point} point */
function doorwayIn(wall, point) {
  const lines = linesOf(wall).filter((line) => gapTo(point, line) < 2);
  const [cells, line] = [cellsIn(point, point), least(lines, (each) => gapTo(point, each))];
  const foot = nearestOn(point, ...line);
  const edge = cells
    .flatMap(edges)
    .find((each) => gapTo(foot, each) < ON && each.every((end) => gapTo(end, line) < ON));
  if (edge) return edge;
  const steps = cells.flatMap((cell) =>
    edges(cell).map(
      (each) => /** @type {Line} */ ([centre(cell), between(centre(cell), between(...each, 0.5), 2)]),
    ),
  );
  const crossings = steps.flatMap((step) => lines.flatMap((each) => crossing(step, each)));
  const middle = crossings.length ? least(crossings, (each) => distance(each, foot)) : foot;
  return stretchOf(wall, placeOn(wall, middle) - 0.5, 1);
}

/** Ways to close the passage at a point: between two ends of wall, or straight from wall to wall. @param {Spot} spot @param {Line} edge */
function spans({ point }, edge) {
  const box = grown([point, point], WIDEST);
  const walls = Object.values(state.view.walls).filter(({ points }) => meet(around(points), box));
  const lines = walls.flatMap(({ points }) => linesOf(points)).filter((line) => gapTo(point, line) < WIDEST);
  const ends = walls.flatMap(({ points }) => [points[0], points[points.length - 1]]);
  const jambs = ends.filter((end) => distance(end, point) < WIDEST);
  const middle = between(...edge, 0.5);
  const feet = lines.map((line) => nearestOn(middle, ...line)).filter((foot) => distance(foot, middle) > ON);
  // Along the grid line, and square to the nearest wall.
  const headings = feet.length ? [edge[0], least(feet, (foot) => distance(foot, middle))] : [];
  const reached = headings.flatMap((toward) => {
    const walled = [WIDEST, -WIDEST].flatMap((far) => {
      const ray = /** @type {Line} */ ([middle, between(middle, toward, far / distance(middle, toward))]);
      const hits = lines.flatMap((line) => crossing(ray, line));
      return hits.length ? [least(hits, (hit) => distance(hit, middle))] : [];
    });
    return walled.length === 2 ? [/** @type {Line} */ (walled)] : [];
  });
  /** @param {Line} span */
  const clear = (span) => {
    const [at, length] = [between(...span, 0.5), distance(...span)];
    const inner = /** @type {Line} */ ([between(...span, 0.03), between(...span, 0.97)]);
    if (length < 0.5 || length > WIDEST || gapTo(point, span) > 0.55) return false;
    if (gapTo(centre(cellAt(point)), span) < ON) return false;
    return lines.every((line) => gapTo(at, line) > 0.2 && !crossing(inner, line).length);
  };
  const pairs = jambs.flatMap((a, index) => jambs.slice(0, index).map((b) => /** @type {Line} */ ([a, b])));
  return [...pairs, ...reached].filter(clear);
}

/** @param {Spot} spot @returns {Point[]} */
function clicked(spot) {
  const edge = least(edges(clamped(spot.cell)), (each) => distance(between(...each, 0.5), spot.point));
  // A fingertip's margin would reach a corridor's walls from anywhere in it.
  const across = wallAt({ ...spot, touch: false }, 0.25) ? [] : spans(spot, edge);
  if (across.length) return least(across, (span) => gapTo(spot.point, span) + 0.3 * distance(...span));
  const hit = wallAt(spot, 0.65);
  return hit ? doorwayIn(state.view.walls[hit.id].points, spot.point) : edge;
}

/** Along the wall that both ends are on, or else straight. @param {Spot} from @param {Spot} to */
function dragged(from, to) {
  const [id, other] = [from, to].map((spot) => wallAt(spot, 0.35)?.id);
  if (!id || id !== other) return [cornerAt(from), cornerAt(to)];
  const wall = state.view.walls[id].points;
  const [near, far] = [from, to]
    .map((spot) =>
      linesOf(wall).some((line) => gapTo(cornerAt(spot), line) < ON) ? cornerAt(spot) : spot.point,
    )
    .map((point) => placeOn(wall, point))
    .sort((a, b) => a - b);
  const back = lengthOf(wall) - (far - near);
  return isRing(wall) && back < far - near ? stretchOf(wall, far, back) : stretchOf(wall, near, far - near);
}

/** @param {Spot} from @param {Spot} to */
const isDrag = (from, to) => distance(from.point, to.point) > 0.6 && !same(cornerAt(from), cornerAt(to));

/** @param {Spot} from Where the pointer was pressed. @param {Spot} to @returns {Point[]} */
const openingFor = (from, to) =>
  (isDrag(from, to) ? dragged(from, to) : clicked(from)).map(([x, y]) => [round(x), round(y)]);

/** @type {Point | null} */
let start = null;
/** @type {Point | null} */
let pointer = null;
/** Whether `start` was set by an earlier click than the one now held. */
let chained = false;

/** @param {Point[]} points */
function build(points) {
  if (!allReadable(optionsForm("wall"))) return;
  const { kind, durability } = options("wall");
  const height = find("[name=height_ft]", HTMLInputElement, optionsForm("wall"));
  const height_ft = (kind !== "low_wall" && lengthIn(height)) || null;
  act({ type: "add_wall", points, kind, durability: Number(durability) || null, height_ft, replace: true });
}

/** @param {Pen} pen @param {Omit<Wall, "open">} wall */
function preview(pen, wall) {
  const ends = [wall.points[0], wall.points[wall.points.length - 1]];
  pen.globalAlpha = 0.7;
  if (wall.kind === "gap") stroke(pen, [wall.points], "#e5534b", 0.24);
  else if (!same(ends[0], ends[1])) drawWalls(pen, [{ ...wall, open: false }]);
  pen.globalAlpha = 1;
  for (const end of ends) disc(pen, end, 0.1, GOLD, INK, 0.03);
}

/** @type {Tool} */
export const wall = {
  hint: () =>
    start
      ? `${Click} the next corner · ${Click} it again${forKeys(", or Esc,")} to finish`
      : `Drag a wall, or ${click} corner to corner${forKeys(" · Alt leaves the grid")}`,
  down(spot) {
    chained = start !== null;
    pointer = cornerAt(spot);
    start ??= pointer;
    return true;
  },
  leave() {
    if (!start) pointer = null;
  },
  move(spot) {
    pointer = cornerAt(spot);
    changed();
  },
  up(spot) {
    const end = cornerAt(spot);
    if (!start) return;
    const drawn = distance(start, end) > 0.05;
    if (drawn) build([start, end]);
    // A drag is one wall. Clicks go on from corner to corner, until one is clicked twice.
    start = drawn === chained ? end : null;
  },
  cancel() {
    const drawing = start !== null;
    start = pointer = null;
    return drawing;
  },
  draw: (pen) => pointer && preview(pen, { points: [start ?? pointer, pointer], kind: options("wall").kind }),
};

function portal() {
  const { kind, locked } = options("door");
  return { ...kindFields(kind), locked: Boolean(locked) && kind !== "window" };
}

/** The door or window that a click would change. @param {Spot} from @param {Spot} to */
function portalAt(from, to) {
  const id = isDrag(from, to) ? undefined : wallAt(from, 0.25)?.id;
  return id && !state.view.walls[id].kind.endsWith("wall") ? id : null;
}

/** @param {Spot} from @param {Spot} to */
async function cutIn(from, to) {
  const [id, fields] = [portalAt(from, to), portal()];
  if (id && fields.kind === "gap") return act({ type: "remove_wall", wall: id });
  const { result } = await act(
    id
      ? { type: "edit_wall", wall: id, ...fields }
      : { type: "add_opening", points: openingFor(from, to), ...fields },
  );
  // Its actions appear, which shows the GM that a door has some.
  const made = id ?? result?.id;
  if (state.tool === "door") state.selectedWall = state.view.walls[made] ? made : null;
  changed();
}

export const door = dragTool({
  hint: () => `${Click} a wall or across a passage, or drag for a wider one · ${Click} a door to change it`,
  begin: (spot) => spot,
  finish: cutIn,
  draw(pen, pointer, from) {
    if (!pointer || (pointer.touch && !from)) return;
    const id = portalAt(from ?? pointer, pointer);
    const points = id ? state.view.walls[id].points : openingFor(from ?? pointer, pointer);
    preview(pen, { points, ...portal() });
  },
});
