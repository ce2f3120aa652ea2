// Painting terrain and its height. A stroke is one command, so one undo takes it back.
/** @import {Cell, Pen, Point, Spot} from "../../core/types.js" */

import { around, cellsBetween } from "../../core/boxes.js";
import { all, byId, el, find, options, optionsForm, quiet } from "../../core/dom.js";
import { cellAt, cellsIn, centre, clamped, distance, FEET, onMap, swept } from "../../core/grid.js";
import { changed, state } from "../../core/state.js";
import { label } from "../../draw/labels.js";
import { drawTerrain } from "../../draw/map/ground.js";
import { fillCells, strokeOutline } from "../../draw/pen.js";
import { Click, sendStroke } from "../../tools/toolbox.js";
import { act } from "../../ui/act.js";
import { allReadable, lengthIn, setLength } from "../../ui/numbers.js";
import { dragTool, gather, noCells, outlineCell, outlineCells } from "./dragging.js";
import { groundOf, prepareSwatches } from "./swatches.js";

/** @param {Point} point @param {number} radius */
function under(point, radius) {
  const [x, y] = centre(cellAt(point));
  const box = cellsIn([x - radius, y - radius], [x + radius, y + radius]);
  return box.filter((cell) => distance(centre(cell), [x, y]) <= radius + 0.01);
}

/** @param {Pen} pen @param {Spot | null} pointer @param {number} radius */
function outlineBrush(pen, pointer, radius) {
  if (!pointer || pointer.touch) return;
  outlineCells(pen, under(pointer.point, radius));
}

/** @param {Spot} from @param {Spot} to @param {number} radius */
const brushed = (from, to, radius) =>
  swept(from.point, to.point).flatMap((dab) => under(centre(dab), radius));

const chosen = () => find("[name=brush]:checked", HTMLInputElement);

/** @param {string} name */
const field = (name) => find(`[name=${name}]`, HTMLInputElement, optionsForm("terrain"));

const paintsHeight = () => options("terrain").paints === "height";

function paintFields() {
  const values = options("terrain");
  const details = (chosen().dataset.details ?? "").split(" ").filter((name) => values[name]);
  /** @param {string} name */
  const read = (name) => (name.endsWith("_ft") ? lengthIn(field(name)) : Number(values[name]));
  const given = details.map((name) => [name, name === "built_for" ? values[name] : read(name)]);
  return { ...groundOf(values.brush), ...Object.fromEntries(given), layer: true };
}

export function prepareTerrain() {
  prepareSwatches(optionsForm("terrain"));
  const describe = () => {
    const { ariaLabel, dataset } = chosen();
    byId("brush-name").replaceChildren(el("strong", {}, ariaLabel), quiet(` · ${dataset.effect}`));
    for (const row of all("[data-detail]", optionsForm("terrain")))
      row.hidden = paintsHeight() || !dataset.details?.includes(row.dataset.detail ?? "");
    for (const part of all("[data-paints]", optionsForm("terrain")))
      part.hidden = part.dataset.paints !== options("terrain").paints;
    byId("brush-size").hidden = options("terrain").way !== "brush";
    changed();
  };
  optionsForm("terrain").onchange = describe;
  for (const control of all("[data-raise]"))
    control.onclick = () => {
      const feet = Math.round((lengthIn(field("feet")) || 0) / FEET) * FEET;
      setLength(field("feet"), feet + Number(control.dataset.raise));
    };
  describe();
}

/** @param {Pen} pen @param {Cell[]} cells */
function showPaint(pen, cells) {
  if (!paintsHeight()) return drawTerrain(pen, [{ ...groundOf(chosen().value), cells }]);
  fillCells(pen, cells, "#fff6d866");
  strokeOutline(pen, cells, "#5b5145", 0.08);
}

/** @param {Cell[]} cells @param {object} fields */
function sendPaint(cells, fields) {
  if (cells.length) sendStroke({ type: "paint", cells, ...fields }, (pen) => showPaint(pen, cells));
}

/** @param {Cell[]} cells */
function sendHeight(cells) {
  const command = { type: "set_height", cells, feet: lengthIn(field("feet")) };
  if (cells.length) sendStroke(command, (pen) => showPaint(pen, cells));
}

/** @type {Record<string, string>} */
const HEIGHT_HINTS = {
  brush: "Drag to bring the ground to this height · 0 levels it again",
  box: "Drag from corner to corner",
  fill: `${Click} to set the height as far as walls, doors and ground of another height`,
};

/** @type {Record<string, string>} */
const HINTS = {
  brush: "Drag to paint · Features add up, such as brush on a slope",
  box: "Drag from corner to corner",
  fill: `${Click} to fill, as far as walls, doors and different ground`,
};

const way = () => options("terrain").way;
const radius = () => Number(options("terrain").radius);

export const terrain = dragTool({
  hint: () =>
    (paintsHeight() ? HEIGHT_HINTS : HINTS)[way()] +
    (state.view.scene.base === "air" ? " · Blue is open air, and what you paint is roof or floor" : ""),
  begin: (spot) => (way() !== "fill" && allReadable(optionsForm("terrain")) ? noCells(spot) : null),
  extend: ({ cells }, from, to) => way() === "brush" && gather(cells, brushed(from, to, radius())),
  finish({ from, cells }, to) {
    const corners = [clamped(from.cell), clamped(to.cell)];
    if (paintsHeight())
      sendHeight(way() === "brush" ? [...cells.values()] : cellsBetween(...around(corners)));
    else if (way() === "brush") sendPaint([...cells.values()], paintFields());
    else act({ type: "paint_box", corners, ...paintFields() });
  },
  tap({ cell }) {
    if (way() !== "fill" || !onMap(cell) || !allReadable(optionsForm("terrain"))) return;
    if (paintsHeight()) act({ type: "fill_height", at: cell, feet: lengthIn(field("feet")) });
    else act({ type: "fill", at: cell, ...paintFields() });
  },
  draw(pen, pointer, drag) {
    if (way() === "brush") {
      if (drag) showPaint(pen, [...drag.cells.values()]);
      outlineBrush(pen, pointer, radius());
    } else if (drag && pointer) {
      const [low, high] = around([clamped(drag.from.cell), clamped(pointer.cell)]);
      showPaint(pen, cellsBetween(low, high));
      label(pointer.point, `${high[0] - low[0] + 1} × ${high[1] - low[1] + 1}`);
    } else outlineCell(pen, pointer);
  },
});
