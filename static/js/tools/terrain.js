// The terrain brush and the eraser. A stroke is one command, so one undo takes it back.
/** @import {Cell, Ground, Pen, Point, Spot, Tool} from "../types.js" */
import { act } from "../act.js";
import { all, byId, el, find, options, optionsForm, quiet } from "../dom.js";
import { drawSwatch, drawTerrain } from "../draw/ground.js";
import { fillCells, GOLD, stroke, strokeOutline } from "../draw/pen.js";
import { between, cellAt, cellsIn, centre, distance, key } from "../grid.js";
import { changed, state } from "../state.js";
import { wallAt } from "./picking.js";

/** @type {Map<string, Cell> | null} */
let painted = null;
/** Strokes on their way to the server, shown meanwhile. @type {Set<(pen: Pen) => void>} */
const drying = new Set();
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
 * @returns {Omit<Required<Tool>, "hint" | "tap" | "waypoint" | "key">}
 */
function brush(radius, paint, show) {
  /** @param {Spot} spot */
  function move(spot) {
    const from = pointer?.point ?? spot.point;
    const dabs = Math.ceil(distance(from, spot.point) * 4);
    for (let dab = 0; painted && dab <= dabs; dab++) {
      for (const cell of under(between(from, spot.point, dab / (dabs || 1)), radius()))
        painted.set(key(cell), cell);
    }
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
    async up() {
      const cells = [...(painted?.values() ?? [])];
      painted = null;
      if (!cells.length) return;
      /** @param {Pen} pen */
      const wet = (pen) => show(pen, cells);
      drying.add(wet);
      await act({ type: "paint", cells, ...paint() });
      drying.delete(wet);
      changed();
    },
    cancel() {
      const painting = painted !== null;
      painted = pointer = null;
      return painting;
    },
    draw(pen) {
      for (const wet of drying) wet(pen);
      if (painted) show(pen, [...painted.values()]);
      if (pointer && !pointer.touch) strokeOutline(pen, under(pointer.point, radius()), "#2a2620", 0.04);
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

export function prepareTerrain() {
  for (const label of all(".swatches label")) {
    drawSwatch(
      find("canvas", HTMLCanvasElement, label),
      groundOf(find("input", HTMLInputElement, label).value),
    );
  }
  const describe = () => {
    const { ariaLabel, dataset } = chosen();
    byId("brush-name").replaceChildren(el("strong", {}, ariaLabel), quiet(` · ${dataset.effect}`));
    for (const row of all("[data-detail]")) row.hidden = !dataset.details?.includes(row.dataset.detail ?? "");
  };
  optionsForm("terrain").onchange = describe;
  describe();
}

/** @type {Tool} */
export const terrain = {
  hint: () => "Drag to paint · Features add up, such as brush on a slope",
  ...brush(
    () => Number(options("terrain").radius),
    paintFields,
    (pen, cells) => drawTerrain(pen, [{ ...groundOf(chosen().value), cells }]),
  ),
};

const rubber = brush(
  () => 0,
  () => ({ features: [] }),
  (pen, cells) => fillCells(pen, cells, "#e5534b77"),
);

/** @type {Tool} */
export const eraser = {
  ...rubber,
  hint: () => "Click a wall to erase it · Drag over terrain to clear it",
  down(spot) {
    const wall = wallAt(spot)?.id;
    if (!wall) return rubber.down(spot);
    act({ type: "remove_wall", wall });
    return true;
  },
  draw(pen) {
    const wall = pointer && !painted && wallAt(pointer)?.id;
    if (wall) stroke(pen, [state.view.walls[wall].points], GOLD, 0.12);
    else rubber.draw(pen);
  },
};
