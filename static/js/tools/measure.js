/** @import {Cell, Ruler, Tool} from "../core/types.js" */

import { clamped, same } from "../core/grid.js";
import { ask, gesture } from "../core/link.js";
import { changed, state } from "../core/state.js";
import { ping } from "../draw/effects.js";
import { drawRuler } from "../draw/routes.js";
import { Click, rightClick } from "./toolbox.js";

/** The last is the moving end. @type {Cell[]} */
let cells = [];
/** @type {Ruler | null} */
let ruler = null;

function cancel() {
  if (!cells.length) return false;
  cells = [];
  ruler = null;
  gesture({ type: "rest" });
  return true;
}

/** @type {Tool} */
export const measure = {
  hint: () => `Drag to measure · ${rightClick} adds a corner`,
  down({ cell }) {
    cells = [clamped(cell), clamped(cell)];
    return true;
  },
  move({ cell }) {
    if (!cells.length || same(clamped(cell), cells[cells.length - 1])) return;
    cells = [...cells.slice(0, -1), clamped(cell)];
    gesture({ type: "ruler", cells }, ({ result }) => {
      if (cells.length && result) ruler = result;
      changed();
    });
  },
  waypoint() {
    if (cells.length) cells = [...cells, cells[cells.length - 1]];
    return cells.length > 0;
  },
  up: cancel,
  cancel,
  draw: (pen) => ruler && drawRuler(pen, ruler),
};

/** @type {Tool} */
export const pinger = {
  hint: () => `${Click} to point something out to everyone`,
  down: () => false,
  tap({ point }) {
    ask({ type: "ping", point });
    ping(point, state.view.you.seat);
  },
};
