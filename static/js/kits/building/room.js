// Rooms and corridors. This only sketches them: the server fits them to the grid and to each other.
/** @import {Cell, Pen, Point, Spot, Tool} from "../../core/types.js" */

import { around } from "../../core/boxes.js";
import { all, find, optionOf, options, optionsForm, short } from "../../core/dom.js";
import {
  between,
  boxOf,
  cellAt,
  cellsIn,
  centre,
  clamped,
  distance,
  FEET,
  isSquare,
  lengthOf,
  round,
  same,
} from "../../core/grid.js";
import { inUnits, lengthText } from "../../core/scale.js";
import { changed, state, whenNew } from "../../core/state.js";
import { label } from "../../draw/labels.js";
import { disc, fillCells, fillPath, GOLD, INK, pathOf, ringsPath, stroke, TAU } from "../../draw/pen.js";
import { cornerAt } from "../../tools/picking.js";
import { Click, click, forKeys, sendStroke } from "../../tools/toolbox.js";
import { act } from "../../ui/act.js";
import { HALO, outlineCell, outlineCells } from "./dragging.js";
import { prepareSwatches } from "./swatches.js";

const [LAID, CUT] = ["#f5b94266", "#e5534b77"];
// A drag that starts this near a grid line starts on it. Further in, it takes the whole cell.
const ON_LINE = 0.25;

/** The corners or bends that are fixed so far. @type {Spot[]} */
let fixed = [];
/** @type {Spot | null} */
let pointer = null;
/** Whether the stroke was begun by an earlier click than the one now held. */
let chained = false;

function chosen() {
  const { shape, width, floor, joining } = options("room");
  return { shape, width: Number(width), floor: floor || null, joining };
}

/** @param {Spot} from @param {Spot} to @returns {Point[]} Top left and bottom right. */
function boxBetween(from, to) {
  const { width, height } = state.view.scene;
  /** @param {number[]} point @returns {Point} */
  const held = ([x, y]) => [
    round(Math.max(0, Math.min(width + 1, x))),
    round(Math.max(0, Math.min(height + 1, y))),
  ];
  if (!isSquare()) {
    const [low, high] = around([from, to].map(({ cell }) => centre(clamped(cell))));
    return [held(low.map((part) => part - 0.5)), held(high.map((part) => part + 0.5))];
  }
  const [low, high] = around([from.point, to.point]).map(([x, y]) =>
    held([Math.min(width, x), Math.min(height, y)]),
  );
  if (to.free) return [low, high];
  return [
    held(low.map((part) => Math.floor(part + ON_LINE))),
    held(high.map((part) => Math.ceil(part - ON_LINE))),
  ];
}

/** From a corridor's cell to its middle line, which at a width of 2 runs between cells. @returns {Point} */
function shift() {
  const { grid } = state.view.scene;
  if (chosen().width !== 2) return [0, 0];
  return grid === "square" ? [0.5, 0.5] : grid === "hex_flat" ? [0.29, 0.5] : [0.5, 0.29];
}

/** @param {Spot} spot @returns {Point} A corridor's cell, or a polygon's corner. */
function snapped(spot) {
  if (chosen().shape !== "corridor") return cornerAt(spot);
  return clamped(cellAt([spot.point[0] - shift()[0], spot.point[1] - shift()[1]]));
}

/** On squares a leg that is neither straight nor a true diagonal turns a corner. @param {Spot[]} spots */
function bends(spots) {
  return spots.flatMap((spot, index) => {
    const [from, to] = [snapped(spots[Math.max(0, index - 1)]), snapped(spot)];
    const [across, down] = [Math.abs(to[0] - from[0]), Math.abs(to[1] - from[1])];
    if (!isSquare() || spot.free || !across || !down || across === down) return [to];
    return [/** @type {Cell} */ (across > down ? [to[0], from[1]] : [from[0], to[1]]), to];
  });
}

/** What the command would be given. @param {Spot[]} spots */
function pointsOf(spots) {
  const { shape } = chosen();
  if (shape === "corridor") return bends(spots);
  return shape === "polygon" ? spots.map(snapped) : boxBetween(spots[0], spots[spots.length - 1]);
}

/** @param {Point[]} points @returns {Point[]} */
function outlineOf(points) {
  const { shape } = chosen();
  if (shape !== "round") return shape === "polygon" ? points : boxOf(points[0], points[1]);
  const [x, y] = between(points[0], points[1], 0.5);
  return Array.from({ length: 64 }, (_, index) => [
    x + (points[1][0] - x) * Math.cos((index * TAU) / 64),
    y + (points[1][1] - y) * Math.sin((index * TAU) / 64),
  ]);
}

/** @param {Point[]} cells @returns {(pen: Pen) => void} */
function corridorSketch(cells) {
  const [{ width }, [dx, dy]] = [chosen(), shift()];
  const middle = cells.map(centre).map(([x, y]) => /** @type {Point} */ ([x + dx, y + dy]));
  const last = middle[middle.length - 1];
  return (pen) => {
    pen.save();
    if (isSquare()) Object.assign(pen, { lineCap: "square", lineJoin: "miter", miterLimit: 1.5 });
    // A line of no length would not be drawn.
    stroke(pen, [[...middle, [last[0] + 1e-3, last[1]]]], LAID, width);
    pen.restore();
    stroke(pen, [middle], INK, 0.04, [0.12, 0.12]);
    if (lengthOf(middle))
      label(
        last,
        `${lengthText(Math.round(lengthOf(middle) + width) * FEET)} long · ${lengthText(width * FEET)} wide`,
      );
  };
}

/** @param {Point[]} points @returns {(pen: Pen) => void} */
function roomSketch(points) {
  const [outline, colour] = [outlineOf(points), chosen().joining === "cut" ? CUT : LAID];
  const [path, [low, high]] = [ringsPath([outline]), around(outline)];
  return (pen) => {
    const size = [high[0] - low[0], high[1] - low[1]].map((side) => (isSquare() ? side : Math.round(side)));
    if (isSquare()) {
      fillPath(pen, path, colour);
      stroke(pen, path, HALO, 0.17);
      stroke(pen, path, INK, 0.1);
    } else {
      pen.save();
      pen.resetTransform();
      const cells = cellsIn(low, high).filter((cell) => pen.isPointInPath(path, ...centre(cell)));
      pen.restore();
      fillCells(pen, cells, colour);
      outlineCells(pen, cells, 0.1);
    }
    if (chosen().shape === "polygon") {
      stroke(pen, pathOf([points]), GOLD, 0.04);
      for (const point of points) disc(pen, point, 0.1, GOLD, INK, 0.03);
    }
    const text = `${size.map(short).join(" × ")} · ${inUnits(size[0] * FEET)} × ${lengthText(size[1] * FEET)}`;
    if (size.every(Boolean)) label([(low[0] + high[0]) / 2, low[1]], text);
  };
}

/** @param {Point[]} points */
const sketch = (points) => (chosen().shape === "corridor" ? corridorSketch : roomSketch)(points);

function finish() {
  const [{ shape, width, floor, joining }, points] = [chosen(), pointsOf(fixed)];
  fixed = [];
  if (shape === "polygon" && points.length < 3) return;
  const built = { points, floor, merge: joining !== "apart" };
  const room =
    joining === "cut" ? { type: "cut_floor", shape, points } : { type: "add_room", shape, ...built };
  sendStroke(shape === "corridor" ? { type: "add_corridor", width, ...built } : room, sketch(points));
}

/** @param {Spot} a @param {Spot} b */
const alike = (a, b) => same(snapped(a), snapped(b));

function hint() {
  const { shape, joining } = chosen();
  if (shape === "polygon")
    return fixed.length
      ? `${Click} the next corner · ${Click} the first again${forKeys(", or Enter,")} to finish`
      : `${Click} corner to corner${forKeys(" · Alt leaves the grid")}`;
  if (shape === "corridor")
    return fixed.length
      ? `${Click} the next bend · ${Click} it again${forKeys(", or Enter,")} to finish`
      : `Drag from room to room, or ${click} bend to bend${forKeys(" · Alt runs at any angle")}`;
  return joining === "cut"
    ? "Drag over the floor to cut away"
    : "Drag a room · It brings its own floor and walls";
}

/** @type {Tool} */
export const room = {
  hint,
  down(spot) {
    chained = fixed.length > 0;
    if (!chained) fixed = [spot];
    pointer = spot;
    return true;
  },
  leave() {
    if (!fixed.length) pointer = null;
  },
  move(spot) {
    pointer = spot;
    changed();
  },
  up(spot) {
    if (!fixed.length) return;
    const [{ shape }, last] = [chosen(), fixed[fixed.length - 1]];
    if (shape !== "polygon" && shape !== "corridor") {
      fixed.push(spot);
      if (distance(last.point, spot.point) > 0.5) finish();
      else fixed = [];
    } else if (alike(last, spot) || (shape === "polygon" && alike(fixed[0], spot))) {
      if (chained) finish();
    } else {
      fixed.push(spot);
      // A drag is a whole corridor. Clicks go on from bend to bend.
      if (shape === "corridor" && !chained) finish();
    }
  },
  key({ key }) {
    if (key !== "Enter" || !fixed.length) return false;
    finish();
    return true;
  },
  cancel() {
    const drawing = fixed.length > 0;
    [fixed, pointer] = [[], null];
    return drawing;
  },
  draw(pen) {
    if (!pointer || (pointer.touch && !fixed.length)) return;
    if (fixed.length || chosen().shape === "corridor") sketch(pointsOf([...fixed, pointer]))(pen);
    else if (chosen().shape === "polygon") disc(pen, snapped(pointer), 0.1, GOLD, INK, 0.03);
    else outlineCell(pen, pointer);
  },
};

export function prepareRoom() {
  const form = optionsForm("room");
  const showChoices = () => {
    const corridor = chosen().shape === "corridor";
    if (corridor && chosen().joining === "cut") optionOf("room", "joining", "merge").checked = true;
    for (const each of all("[data-for]", form)) each.hidden = (each.dataset.for === "corridor") !== corridor;
    find(".swatches:not(.themes)", HTMLElement, form).hidden = chosen().joining === "cut";
  };
  whenNew(
    () => [state.view.scene.cell_size, state.view.scene.unit],
    () => {
      for (const [index, { nextSibling: words }] of all("[name=width]", form).entries())
        if (words) words.textContent = `${lengthText((index + 1) * FEET)}${index ? "" : " wide"}`;
    },
  );
  prepareSwatches(form);
  showChoices();
  form.onchange = ({ target }) => {
    if (target instanceof HTMLInputElement && target.name === "base")
      act({ type: "set_base", base: target.value });
    if (target instanceof HTMLInputElement && target.name === "shape") fixed = [];
    showChoices();
    changed();
  };
  const showBase = () => {
    const { base } = state.view.scene;
    optionOf("room", "base", base).checked = true;
    // An upper floor stands in the air, and nothing else does.
    for (const each of all("label:has([name=base])", form))
      each.hidden = each.matches(":has([value=air])") !== (base === "air");
  };
  whenNew(() => [state.view.scene], showBase);
}
