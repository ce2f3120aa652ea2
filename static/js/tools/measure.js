/** @import {Cell, Ruler, Tool} from "../core/types.js" */

import { clamped, same } from "../core/grid.js";
import { ask, gesture } from "../core/link.js";
import { changed, state } from "../core/state.js";
import { ping } from "../draw/effects.js";
import { drawRuler } from "../draw/routes.js";
import { Click, forKeys, rightClick, useTool } from "./toolbox.js";

/** The last is the moving end. @type {Cell[]} */
let cells = [];
/** @type {Ruler | null} */
let ruler = null;

/** It was begun from a menu, so its end follows the pointer with no button down. */
let anchored = false;

function cancel() {
  anchored = false;
  if (!cells.length) return false;
  cells = [];
  ruler = null;
  gesture({ type: "rest" });
  return true;
}

/** @type {Tool} */
export const measure = {
  hint: () =>
    anchored
      ? forKeys("Point at where to measure to · Click to finish", "Tap where to measure to")
      : `Drag to measure · ${rightClick} adds a corner`,
  open(cell) {
    useTool("measure");
    [cells, anchored] = [[clamped(cell), clamped(cell)], true];
    changed();
  },
  down(spot) {
    if (anchored) measure.move?.(spot, true);
    else cells = [clamped(spot.cell), clamped(spot.cell)];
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
  up({ touch }) {
    if (!anchored) cancel();
    // A finger hides the length until it lifts.
    else if (!touch) useTool("select");
  },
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
