// What the tools that work by one drag have in common.
/** @import {Cell, Pen, Spot, Tool} from "../../core/types.js" */
import { clamped, key, onMap } from "../../core/grid.js";
import { changed } from "../../core/state.js";
import { INK, strokeOutline } from "../../draw/pen.js";

/**
 * @template D What a drag gathers.
 * @typedef {object} DragSteps
 * @property {(spot: Spot) => D | null} [begin] Null leaves the press to pan the map, or to be a tap.
 * @property {(drag: D, from: Spot, to: Spot) => void} [extend] At the press, and at each move after it.
 * @property {(drag: D, spot: Spot) => void} [finish]
 * @property {(pen: Pen, pointer: Spot | null, drag: D | null) => void} draw
 * @property {() => boolean} [letGo] A cancel with no drag to end. False if nothing was in hand.
 * @property {boolean} [hovers] False spares a frame at each move, if only a drag is drawn.
 */

/** @template D @param {DragSteps<D> & Pick<Tool, "hint" | "tap" | "key" | "open">} steps @returns {Tool} */
export function dragTool({ begin, extend, finish, draw, letGo, hovers = true, ...rest }) {
  /** @type {D | null} */
  let drag = null;
  /** @type {Spot | null} */
  let pointer = null;
  return {
    ...rest,
    down(spot) {
      drag = begin?.(spot) ?? null;
      if (!drag) return false;
      pointer = spot;
      extend?.(drag, spot, spot);
      return true;
    },
    leave() {
      if (!drag) pointer = null;
    },
    move(spot) {
      if (drag) extend?.(drag, pointer ?? spot, spot);
      pointer = spot;
      if (drag || hovers) changed();
    },
    up(spot) {
      const done = drag;
      drag = null;
      if (done) finish?.(done, spot);
    },
    cancel() {
      const busy = drag !== null || Boolean(letGo?.());
      drag = pointer = null;
      return busy;
    },
    draw: (pen) => draw(pen, pointer, drag),
  };
}

/** A drag that gathers cells. @param {Spot} from */
export const noCells = (from) => ({ from, cells: /** @type {Map<string, Cell>} */ (new Map()) });

/** @param {Map<string, Cell>} cells @param {Cell[]} more */
export function gather(cells, more) {
  for (const cell of more.filter(onMap)) cells.set(key(cell), cell);
}

/** Round a dark line, so that it shows on rock. */
export const HALO = "#ffffffb0";

/** @param {Pen} pen @param {Cell[]} cells */
export function outlineCells(pen, cells, width = 0.04) {
  strokeOutline(pen, cells, HALO, width + 0.07);
  strokeOutline(pen, cells, INK, width);
}

/** A finger does not hover. @param {Pen} pen @param {Spot | null} pointer */
export function outlineCell(pen, pointer) {
  if (pointer && !pointer.touch) outlineCells(pen, [clamped(pointer.cell)]);
}
