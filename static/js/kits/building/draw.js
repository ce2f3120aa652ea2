// The pen, and text on the map.
/** @import {Mark, Point, Spot, Tool} from "../../core/types.js" */

import { canvas } from "../../core/camera.js";
import { options } from "../../core/dom.js";
import { bounds, distance, nearestOn } from "../../core/grid.js";
import { changed, state } from "../../core/state.js";
import { drawMark } from "../../draw/markers.js";
import { Click, click, forKeys, sendStroke } from "../../tools/toolbox.js";
import { markAt } from "./finding.js";
import { isWriting, prepareWriting, write } from "./writing.js";

const MAX_POINTS = 2000;

/** @type {Point[] | null} */
let line = null;
/** Whether the latest press only ended the writing of a text. */
let endedWriting = false;

const isPen = () => options("draw").mode === "pen";

/** @param {Spot} spot @returns {Point} */
function onPaper({ point }) {
  const [low, high] = bounds();
  const [x, y] = point.map((part, axis) => Math.max(low[axis], Math.min(high[axis], part)));
  return [Math.round(x * 1000) / 1000, Math.round(y * 1000) / 1000];
}

/** Less the points that lie within `slack` of the rest (Douglas and Peucker). @param {Point[]} points @param {number} slack @returns {Point[]} */
function simplified(points, slack) {
  if (points.length < 3) return points;
  const [first, last] = [points[0], points[points.length - 1]];
  const gaps = points.map((point) => distance(point, nearestOn(point, first, last)));
  const widest = gaps.indexOf(Math.max(...gaps));
  if (gaps[widest] <= slack) return [first, last];
  return [
    ...simplified(points.slice(0, widest + 1), slack),
    ...simplified(points.slice(widest), slack).slice(1),
  ];
}

/** @param {Point[]} points @returns {Mark} */
function strokeOf(points) {
  const { colour, width } = options("draw");
  return { points, text: null, colour, size: Number(width) };
}

/** @param {Point[]} points */
function finish(points) {
  const mark = strokeOf(simplified(points, 0.8 / state.camera.scale));
  sendStroke({ type: "add_mark", ...mark }, (pen) => drawMark(pen, mark));
}

export function prepareDraw() {
  prepareWriting();
  // Before the press takes the focus away.
  canvas.addEventListener(
    "pointerdown",
    () => {
      endedWriting = isWriting();
    },
    true,
  );
}

/** @type {Tool} */
export const draw = {
  hint: () =>
    isPen()
      ? "Drag to draw · Players see it too"
      : isWriting()
        ? forKeys("Enter to finish · Esc to cancel")
        : `${Click} to write, or ${click} a text to change it · Players see it too`,
  down(spot) {
    line = isPen() ? [onPaper(spot)] : null;
    return line !== null;
  },
  move(spot, pressed) {
    if (!line || !pressed) return;
    const point = onPaper(spot);
    if (distance(point, line[line.length - 1]) * state.camera.scale < 2) return;
    line = [...line, point];
    if (line.length === MAX_POINTS) {
      finish(line);
      line = [point];
    }
    changed();
  },
  up() {
    if (line) finish(line);
    line = null;
  },
  tap(spot) {
    const id = markAt(spot)?.id;
    if (id && state.view.marks[id].text) write(state.view.marks[id].points[0], id);
    else if (!endedWriting) write(onPaper(spot), null);
  },
  cancel() {
    const drawing = line !== null;
    line = null;
    return drawing;
  },
  draw(pen) {
    if (line) drawMark(pen, strokeOf(line));
  },
};
