// Painting terrain, and the eraser. A stroke is one command, so one undo takes it back.
/** @import {Cell, Ground, Pen, Point, Spot, Tool} from "../../core/types.js" */

import { around, cellsBetween } from "../../core/boxes.js";
import { all, byId, el, find, options, optionsForm, quiet } from "../../core/dom.js";
import { cellAt, cellsIn, centre, clamped, distance, key, onMap, swept } from "../../core/grid.js";
import { changed, state } from "../../core/state.js";
import { label } from "../../draw/labels.js";
import { drawSwatch, drawTerrain } from "../../draw/map/ground.js";
import { fillCells, GOLD, INK, stroke, strokeOutline } from "../../draw/pen.js";
import { wallAt } from "../../tools/picking.js";
import { Click, sendStroke } from "../../tools/toolbox.js";
import { act } from "../../ui/act.js";
import { allReadable } from "../../ui/numbers.js";
import { markAt, pinAt, trapAt } from "./finding.js";

/** @type {Map<string, Cell> | null} */
let painted = null;
/** @type {Spot | null} */
let pointer = null;

/** @param {Point} point @param {number} radius */
function under(point, radius) {
  const [x, y] = centre(cellAt(point));
  const box = cellsIn([x - radius, y - radius], [x + radius, y + radius]);
  return box.filter((cell) => distance(centre(cell), [x, y]) <= radius + 0.01);
}

/**
 * @param {() => number} radius
 * @param {() => Record<string, unknown>} paint
 * @param {(pen: Pen, cells: Cell[]) => void} show
 * @returns {Omit<Required<Tool>, "hint" | "tap" | "rest" | "waypoint" | "key" | "open">}
 */
function brush(radius, paint, show) {
  /** @param {Spot} spot */
  function move(spot) {
    for (const dab of painted ? swept((pointer ?? spot).point, spot.point) : [])
      for (const cell of under(centre(dab), radius())) painted?.set(key(cell), cell);
    pointer = spot;
    changed();
  }
  return {
    down(spot) {
      [painted, pointer] = [new Map(), spot];
      move(spot);
      return true;
    },
    move,
    up() {
      const cells = [...(painted?.values() ?? [])];
      painted = null;
      if (cells.length) sendStroke({ type: "paint", cells, ...paint() }, (pen) => show(pen, cells));
    },
    cancel() {
      const painting = painted !== null;
      painted = pointer = null;
      return painting;
    },
    draw(pen) {
      if (painted) show(pen, [...painted.values()]);
      if (pointer && !pointer.touch) strokeOutline(pen, under(pointer.point, radius()), INK, 0.04);
    },
  };
}

const chosen = () => find("[name=brush]:checked", HTMLInputElement);

/** @param {string} value @returns {Ground} */
function groundOf(value) {
  const [feature, look] = value.split(" ");
  return { features: [feature], look: look || undefined };
}

function paintFields() {
  const values = options("terrain");
  const details = (chosen().dataset.details ?? "").split(" ").filter((name) => values[name]);
  const given = details.map((name) => [name, name === "built_for" ? values[name] : Number(values[name])]);
  return { ...groundOf(values.brush), ...Object.fromEntries(given), layer: true };
}

/** @param {HTMLFormElement} form */
export function drawSwatches(form) {
  for (const swatch of all(".swatches label:has(canvas)", form))
    drawSwatch(
      find("canvas", HTMLCanvasElement, swatch),
      groundOf(find("input", HTMLInputElement, swatch).value),
    );
}

export function prepareTerrain() {
  drawSwatches(optionsForm("terrain"));
  const describe = () => {
    const { ariaLabel, dataset } = chosen();
    byId("brush-name").replaceChildren(el("strong", {}, ariaLabel), quiet(` · ${dataset.effect}`));
    for (const row of all("[data-detail]", optionsForm("terrain")))
      row.hidden = !dataset.details?.includes(row.dataset.detail ?? "");
    byId("brush-size").hidden = options("terrain").way !== "brush";
    changed();
  };
  optionsForm("terrain").onchange = describe;
  describe();
}

/** @param {Pen} pen @param {Cell[]} cells */
const showPaint = (pen, cells) => drawTerrain(pen, [{ ...groundOf(chosen().value), cells }]);

/** @type {Cell | null} */
let boxFrom = null;

/** @param {Spot} spot */
function follow(spot) {
  pointer = spot;
  changed();
}

/** @param {Pen} pen */
const showCell = (pen) => pointer && !pointer.touch && strokeOutline(pen, [clamped(pointer.cell)], INK, 0.04);

/** @type {Record<string, Tool>} */
const WAYS = {
  brush: {
    hint: () => "Drag to paint · Features add up, such as brush on a slope",
    ...brush(() => Number(options("terrain").radius), paintFields, showPaint),
  },
  box: {
    hint: () => "Drag from corner to corner",
    down(spot) {
      [boxFrom, pointer] = [clamped(spot.cell), spot];
      return true;
    },
    move: follow,
    up(spot) {
      if (boxFrom) act({ type: "paint_box", corners: [boxFrom, clamped(spot.cell)], ...paintFields() });
      boxFrom = null;
    },
    cancel() {
      const drawing = boxFrom !== null;
      boxFrom = pointer = null;
      return drawing;
    },
    draw(pen) {
      if (!boxFrom || !pointer) return showCell(pen);
      const [low, high] = around([boxFrom, clamped(pointer.cell)]);
      showPaint(pen, cellsBetween(low, high));
      label(pointer.point, `${high[0] - low[0] + 1} × ${high[1] - low[1] + 1}`);
    },
  },
  fill: {
    hint: () => `${Click} to fill, as far as walls, doors and different ground`,
    down: () => false,
    move: follow,
    tap: ({ cell }) =>
      onMap(cell) && allReadable(optionsForm("terrain")) && act({ type: "fill", at: cell, ...paintFields() }),
    draw: showCell,
  },
};

const way = () => WAYS[options("terrain").way];

/** @type {Tool} */
export const terrain = {
  hint: () => way().hint(),
  down: (spot) => (way() === WAYS.fill || allReadable(optionsForm("terrain"))) && way().down(spot),
  move: (spot, pressed) => way().move?.(spot, pressed),
  up: (spot) => way().up?.(spot),
  tap: (spot) => way().tap?.(spot),
  cancel: () => way().cancel?.() ?? false,
  draw: (pen) => way().draw?.(pen),
};

const rubber = brush(
  () => 0,
  () => ({ features: [], layer: true }),
  (pen, cells) => fillCells(pen, cells, "#e5534b77"),
);

/** @type {Tool} */
export const eraser = {
  ...rubber,
  hint: () =>
    `${Click} a wall, drawing, note, light or trap to erase it · Drag over terrain to take off its top layer`,
  down(spot) {
    const wall = wallAt(spot)?.id;
    const thing = pinAt(spot) ?? markAt(spot) ?? (wall ? undefined : trapAt(spot));
    if (thing) act({ type: "remove_selection", [thing.kind]: [thing.id] });
    else if (wall) act({ type: "remove_wall", wall });
    else return rubber.down(spot);
    return true;
  },
  draw(pen) {
    const wall = pointer && !painted && wallAt(pointer)?.id;
    if (wall) stroke(pen, [state.view.walls[wall].points], GOLD, 0.12);
    else rubber.draw(pen);
  },
};
