// Roads, rivers and fences. This steadies the hand and shows the line: the server works out the cells.
/** @import {Pen, Point, Spot, Tool} from "../../core/types.js" */
import { all, find, options, optionsForm } from "../../core/dom.js";
import { between, bounds, distance, FEET, lengthOf, round, same } from "../../core/grid.js";
import { lengthText } from "../../core/scale.js";
import { changed, state, whenNew } from "../../core/state.js";
import { label } from "../../draw/labels.js";
import { drawWalls } from "../../draw/map/walls.js";
import { disc, GOLD, INK, stroke } from "../../draw/pen.js";
import { cornerAt } from "../../tools/picking.js";
import { Click, click, forKeys, sendStroke } from "../../tools/toolbox.js";
import { HALO } from "./dragging.js";
import { simplified } from "./draw.js";

// In cells: how far a hand may stray, how far back a bend is rounded, and how near an edge counts as on it.
const [SHAKE, BEND, EDGE] = [0.55, 4, 1.1];
const MOST_BENDS = 240;
const COLOURS = { road: "#c9a978cc", bank: "#7cc3c4cc", middle: "#3f7fa0cc" };

/** Where the pointer has been while pressed, or the bends that were clicked. @type {Spot[]} */
let trail = [];
/** @type {Spot | null} */
let pointer = null;
/** Whether the line was begun by an earlier click than the one now held. */
let chained = false;
let pressed = false;

const kind = () => options("path").kind;
const width = () => Number(options("path")[kind()]);

/** Each corner cut off, by no more than `most` (Chaikin). @param {Point[]} points @param {number} most @returns {Point[]} */
function rounded(points, most) {
  const cuts = points
    .slice(1, -1)
    .flatMap((corner, index) =>
      [points[index], points[index + 2]].map((other) =>
        between(corner, other, Math.min(0.25, most / distance(corner, other))),
      ),
    );
  return [points[0], ...cuts, points[points.length - 1]];
}

/** An end that stops at the map's edge runs on over it, so that a river has no bank there. @param {Point} end @param {Point} before @returns {Point[]} */
function beyond(end, before) {
  const [low, high] = bounds();
  const leaves = [0, 1].some((axis) => {
    const heading = (end[axis] - before[axis]) / distance(end, before);
    return heading > 0.5 ? end[axis] > high[axis] - EDGE : heading < -0.5 && end[axis] < low[axis] + EDGE;
  });
  return leaves ? [between(before, end, 1 + (width() + 2 * EDGE) / distance(end, before))] : [];
}

/** @param {Point[]} points */
const distinct = (points) => points.filter((point, index) => !index || !same(point, points[index - 1]));

/** A long leg that all but follows a row or a column keeps to it, and so has no step in its edge. @param {Point[]} points */
function levelled(points) {
  let last = points[0];
  return points.map((point) => {
    const slack = distance(last, point) > BEND ? SHAKE : 0;
    const [x, y] = point.map((part, axis) => (Math.abs(part - last[axis]) < slack ? last[axis] : part));
    last = [x, y];
    return last;
  });
}

/** The spots at which the line truly turns. @param {Spot[]} spots */
function bendsOf(spots) {
  const points = spots.map(({ point }) => point);
  let kept = chained ? points : simplified(points, SHAKE);
  for (let slack = SHAKE; kept.length > MOST_BENDS; slack *= 2) kept = simplified(points, slack);
  const bends = new Set(kept);
  return spots.filter(({ point }) => bends.has(point));
}

/** What the command would be given. @param {Spot[]} spots @returns {Point[]} */
function lineOf(spots) {
  const bends = bendsOf(spots);
  if (kind() === "fence") {
    const posts = distinct(bends.map(cornerAt));
    const closes = posts.length > 3 && distance(posts[0], posts[posts.length - 1]) < 1.1;
    return closes ? [...posts.slice(0, -1), posts[0]] : posts;
  }
  const points = distinct(levelled(bends.map(({ point }) => point)));
  if (points.length < 2) return points;
  const curve = [BEND / 2, BEND / 4, BEND / 8].reduce(rounded, points);
  const [last, before] = [points[points.length - 1], points[points.length - 2]];
  const whole = [...beyond(points[0], points[1]), ...curve, ...beyond(last, before)];
  return whole.map(([x, y]) => [round(x), round(y)]);
}

/** @param {Point[]} points @returns {(pen: Pen) => void} */
function sketch(points) {
  const [drawn, wide] = [kind(), width()];
  return (pen) => {
    if (drawn === "fence") return drawWalls(pen, [{ points, kind: "low_wall", fence: true, open: false }]);
    const [[left, top], [right, bottom]] = bounds();
    pen.save();
    pen.beginPath();
    pen.rect(left, top, right - left, bottom - top);
    pen.clip();
    stroke(pen, [points], drawn === "road" ? COLOURS.road : COLOURS.bank, wide);
    if (drawn === "river" && wide > 2) stroke(pen, [points], COLOURS.middle, wide - 2);
    stroke(pen, [points], HALO, 0.1, [0.15, 0.15]);
    stroke(pen, [points], INK, 0.04, [0.15, 0.15]);
    pen.restore();
  };
}

function finish() {
  const points = lineOf(trail);
  const { crossing, depth } = options("path");
  trail = [];
  if (points.length < 2) return;
  const middle = kind() === "river" && width() > 2 ? { depth } : {};
  const fields = kind() === "fence" ? {} : { width: width(), crossing, ...middle };
  sendStroke({ type: `add_${kind()}`, points, ...fields }, sketch(points));
}

/** @param {Spot} a @param {Spot} b */
const near = (a, b) => distance(a.point, b.point) < 0.6;

/** @type {Tool} */
export const path = {
  hint: () =>
    trail.length && !pressed
      ? `${Click} the next bend · ${Click} it again to finish`
      : `Drag a ${kind()}, or ${click} bend to bend${forKeys(kind() === "fence" ? " · Alt leaves the grid" : "")}`,
  down(spot) {
    chained = trail.length > 0;
    if (!chained) trail = [spot];
    [pointer, pressed] = [spot, true];
    return true;
  },
  leave() {
    if (!trail.length) pointer = null;
  },
  move(spot) {
    const last = trail.at(-1);
    if (last && pressed && !chained && distance(last.point, spot.point) > 0.2) trail.push(spot);
    pointer = spot;
    changed();
  },
  up(spot) {
    const last = trail.at(-1);
    pressed = false;
    if (!last) return;
    if (chained) {
      const again = near(last, spot);
      if (!again) trail.push(spot);
      if (again || (kind() === "fence" && trail.length > 3 && near(trail[0], spot))) finish();
    } else if ([...trail, spot].every((each) => near(each, trail[0]))) [trail, chained] = [[trail[0]], true];
    else {
      trail.push(spot);
      finish();
    }
    changed();
  },
  cancel() {
    const drawing = trail.length > 0;
    [trail, pointer, pressed] = [[], null, false];
    return drawing;
  },
  draw(pen) {
    if (!pointer || (pointer.touch && !trail.length)) return;
    const points = lineOf([...trail, pointer]);
    if (points.length > 1) {
      sketch(points)(pen);
      const drawn = bendsOf([...trail, pointer]).map(({ point }) => point);
      label(pointer.point, lengthText(Math.round(lengthOf(drawn)) * FEET));
    } else if (kind() === "fence") disc(pen, points[0], 0.1, GOLD, INK, 0.03);
    else disc(pen, points[0], width() / 2, kind() === "road" ? COLOURS.road : COLOURS.bank, INK, 0.03);
  },
};

export function preparePath() {
  const form = optionsForm("path");
  form.onchange = () => {
    for (const each of all("[data-for]", form)) each.hidden = !each.dataset.for?.includes(kind());
    if (width() < 3) find("label:has([name=depth])", HTMLElement, form).hidden = true;
    changed();
  };
  form.dispatchEvent(new Event("change"));
  whenNew(
    () => [state.view.scene.cell_size, state.view.scene.unit],
    () => {
      for (const each of all("[name=road] option, [name=river] option", form))
        each.textContent = lengthText(Number(each.getAttribute("value")) * FEET);
    },
  );
}
