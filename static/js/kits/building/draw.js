// The pen, and typing a text where it will stand on the map.
/** @import {Mark, Point, Spot} from "../../core/types.js" */
import { canvas, toScreen } from "../../core/camera.js";
import { all, find, intercept, options, optionsForm } from "../../core/dom.js";
import { bounds, distance, nearestOn } from "../../core/grid.js";
import { changed, onChange, state } from "../../core/state.js";
import { widthOf } from "../../draw/labels.js";
import { covered, drawMark } from "../../draw/markers.js";
import { Click, click, forKeys, sendStroke } from "../../tools/toolbox.js";
import { act } from "../../ui/act.js";
import { dragTool } from "./dragging.js";
import { markAt } from "./finding.js";

/** @type {{at: Point, id: string | null, scene: string, colour: string, size: number} | null} */
let writing = null;

const field = () => find("#writing", HTMLInputElement);

const isWriting = () => writing !== null;

function chosen() {
  const { colour, height } = options("draw");
  return { colour, size: Number(height) };
}

/** @param {Point} at @param {string | null} id The mark to change, if any. */
function write(at, id) {
  const mark = id ? state.view.marks[id] : { text: "", ...chosen() };
  writing = { at, id, scene: state.view.scene.id, colour: mark.colour, size: mark.size };
  covered.mark = id;
  for (const each of all("[name=colour], [name=height]", optionsForm("draw")))
    if (each instanceof HTMLInputElement && [mark.colour, `${mark.size}`].includes(each.value))
      each.checked = true;
  Object.assign(field(), { value: mark.text, hidden: false });
  follow();
  field().focus({ preventScroll: true });
}

function follow() {
  if (!writing) return;
  const [x, y] = toScreen(writing.at);
  const pixels = Math.max(16, writing.size * state.camera.scale);
  Object.assign(field().style, {
    left: `${x}px`,
    top: `${y}px`,
    width: `${widthOf(field().value || field().placeholder, pixels) + 24}px`,
    fontSize: `${pixels}px`,
    color: writing.colour,
  });
}

/** @param {boolean} keep */
async function endWriting(keep) {
  if (!writing) return;
  const { at, id, scene, colour, size } = writing;
  const text = field().value.trim();
  writing = null;
  field().hidden = true;
  changed();
  if (keep && scene === state.view.scene.id) {
    if (id && text) await act({ type: "edit_mark", mark: id, text, colour, size });
    else if (id) await act({ type: "remove_selection", marks: [id] });
    else if (text) await act({ type: "add_mark", points: [at], text, colour, size });
  }
  if (!writing) covered.mark = null;
  changed();
}

function prepareWriting() {
  // A tap ends in a mousedown, which would take back the focus that the tap has just given a text or a note.
  canvas.addEventListener("mousedown", (event) => {
    if (document.activeElement?.matches("input, textarea")) event.preventDefault();
  });
  const form = optionsForm("draw");
  onChange(follow);
  field().oninput = follow;
  field().onblur = () => endWriting(true);
  field().onkeydown = ({ key, isComposing }) => {
    if (!isComposing && (key === "Enter" || key === "Escape")) endWriting(key === "Enter");
  };
  // Picking a colour or a size keeps the focus in the text.
  form.onmousedown = (event) => {
    if (writing) event.preventDefault();
  };
  form.onchange = () => {
    if (options("draw").mode === "pen") endWriting(true);
    else if (writing) Object.assign(writing, chosen());
    changed();
  };
}

const MAX_POINTS = 2000;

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
export function simplified(points, slack) {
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
  intercept(canvas, ["pointerdown"], () => {
    endedWriting = isWriting();
  });
}

export const draw = dragTool({
  hint: () =>
    isPen()
      ? "Drag to draw · Players see it too"
      : isWriting()
        ? forKeys("Enter to finish · Esc to cancel")
        : `${Click} to write, or ${click} a text to change it · Players see it too`,
  hovers: false,
  begin: (spot) => (isPen() ? [onPaper(spot)] : null),
  extend(line, _, spot) {
    const point = onPaper(spot);
    if (distance(point, line[line.length - 1]) * state.camera.scale < 2) return;
    line.push(point);
    if (line.length === MAX_POINTS) finish(line.splice(0, MAX_POINTS, point));
  },
  finish,
  tap(spot) {
    const id = markAt(spot)?.id;
    if (id && state.view.marks[id].text) write(state.view.marks[id].points[0], id);
    else if (!endedWriting) write(onPaper(spot), null);
  },
  // A copy, since a curve is kept with its list of points.
  draw: (pen, _, line) => line && drawMark(pen, strokeOf([...line])),
});
