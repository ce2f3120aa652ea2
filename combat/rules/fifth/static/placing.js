// The tool that puts a chosen creature on the mat: by a click, by the keys, or dragged out of a list.
/** @import {Cell, Request} from "battlemat/sdk.js" */
import {
  act,
  addTools,
  Click,
  canvas,
  cellAt,
  cellsIn,
  changed,
  distance,
  INK,
  isSquare,
  onMap,
  pixelOf,
  select,
  state,
  strokeOutline,
  toMat,
  useTool,
} from "battlemat/sdk.js";

/** @typedef {{key: string, span: number, words(): string, command(): Request, placed?(): void}} Choice */

const TOOL = "creature";
const DRAG_PIXELS = 8;

/** @type {Choice | null} */
let chosen = null;
/** @type {Cell | null} */
let pointed = null;

export const inHand = () => (state.tool === TOOL ? chosen?.key : undefined);

/** @param {Choice} choice */
export function choose(choice) {
  useTool(TOOL, false);
  chosen = choice;
  changed();
}

/** @param {Cell} at */
function place(at) {
  const choice = chosen;
  if (!choice) return;
  act({ ...choice.command(), at }, ({ id }) => {
    if (inHand() === choice.key) useTool("select");
    choice.placed?.();
    if (state.view.tokens[id]) select(id);
  });
}

/** @param {Cell | null} cell */
function point(cell) {
  pointed = cell;
  changed();
}

/** @param {PointerEvent} event */
const cellUnder = (event) =>
  document.elementFromPoint(event.clientX, event.clientY) === canvas ? cellAt(toMat(pixelOf(event))) : null;

/** A press chooses it, and a drag also places it. @param {HTMLElement} control @param {Choice} choice */
export function offer(control, choice) {
  let from = /** @type {[number, number] | null} */ (null);
  let dragged = false;
  control.onclick = ({ detail }) => {
    if (dragged && detail) return;
    choose(choice);
    // From there the arrow keys and Enter place it.
    if (!detail) canvas.focus();
  };
  control.onpointerdown = (event) => {
    [from, dragged] = [event.button ? null : [event.clientX, event.clientY], false];
    control.setPointerCapture(event.pointerId);
  };
  control.onpointermove = (event) => {
    if (!from || (!dragged && distance(from, [event.clientX, event.clientY]) < DRAG_PIXELS)) return;
    if (!dragged) choose(choice);
    dragged = true;
    point(cellUnder(event));
  };
  control.onpointerup = (event) => {
    const cell = from && dragged && inHand() === choice.key && cellUnder(event);
    from = null;
    if (cell) place(cell);
  };
  control.onpointercancel = () => {
    from = null;
    if (dragged) useTool("select");
  };
  control.ondragstart = (event) => event.preventDefault();
}

export function preparePlacing() {
  addTools({
    [TOOL]: {
      hint: () => (chosen ? `${Click} the mat to add ${chosen.words()}` : ""),
      down: () => false,
      move: ({ cell }) => point(cell),
      tap: ({ cell }) => place(cell),
      cancel() {
        pointed = null;
        return false;
      },
      draw(pen) {
        if (!(chosen && pointed && onMap(pointed))) return;
        const [[x, y], { span }] = [pointed, chosen];
        const cells = isSquare() ? cellsIn([x + 1, y + 1], [x + span - 2, y + span - 2]) : [pointed];
        strokeOutline(pen, cells, INK, 0.04);
      },
    },
  });
}
