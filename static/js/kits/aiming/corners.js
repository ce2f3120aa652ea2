// Aiming at the grid's corners.
/** @import {Cell, Spot} from "../../core/types.js" */
import { clamped, isSquare } from "../../core/grid.js";
import { state } from "../../core/state.js";

/**
 * The cell whose top left corner is nearest, at a table whose areas spread from corners.
 * The keyboard's cursor is in the very middle of a cell, and means that cell.
 * @param {Spot} spot @returns {Cell}
 */
export function cornerAt({ point: [x, y], cell }) {
  const snaps = isSquare() && state.view.table.options.area_origin === "corner";
  return clamped(snaps ? [Math.ceil(x - 0.501), Math.ceil(y - 0.501)] : cell);
}
