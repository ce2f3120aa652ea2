// Painting a rule set's hazards. The one in hand takes further strokes, and the options change it.
/** @import {Cell, Request, Spot, Tool} from "../../core/types.js" */

import { cellsBetween } from "../../core/boxes.js";
import { byId, optionOf, options, optionsForm } from "../../core/dom.js";
import { clamped, key, onMap, swept } from "../../core/grid.js";
import { send } from "../../core/link.js";
import { changed, state, whenNew } from "../../core/state.js";
import { drawHazard } from "../../draw/fixtures.js";
import { fillCells, GOLD, INK, strokeOutline } from "../../draw/pen.js";
import { lyingOn } from "../../tools/picking.js";
import { Click, useTool } from "../../tools/toolbox.js";
import { toast } from "../../ui/notices.js";
import { arrangeForm, details, entryOf, fillIn, kindNow, worded } from "./hazard_form.js";

/** The hazard in hand, which has no id until the server answers. @type {{id?: string} | null} */
let held = null;
/** Commands go one at a time, so that none overtakes the one that adds the hazard. */
let queue = Promise.resolve();
let unanswered = 0;
/** @type {{from: Spot, cells: Map<string, Cell>} | null} */
let press = null;
/** @type {Spot | null} */
let pointer = null;

const inHand = (hand = held) => (hand?.id ? state.view.fixtures[hand.id] : undefined);

/** @param {string | null} id */
function hold(id) {
  held = id ? { id } : null;
  changed();
}

/** @param {string} id */
function editHazard(id) {
  useTool("hazard");
  hold(id);
}

/** @param {(hand: {id?: string}) => Request | null} command Worked out when its turn comes. */
function inTurn(command) {
  held ??= {};
  const hand = held;
  unanswered++;
  queue = queue.then(async () => {
    const request = command(hand);
    const reply = request && (await send(request));
    if (reply?.error) toast(worded(reply.error.message));
    hand.id ??= reply?.result?.id;
    unanswered--;
    changed();
  });
  changed();
}

/** @param {Record<string, unknown>} changes */
function edit(changes) {
  if (held) inTurn(({ id }) => (id ? { type: "edit_fixture", fixture: id, ...changes } : null));
}

function remove() {
  inTurn(({ id }) => (id ? { type: "remove_fixture", fixture: id } : null));
  hold(null);
}

/** @param {Cell[]} stroke No cells are the whole scene. */
function paint(stroke) {
  const fresh = {
    type: "add_fixture",
    kind: kindNow(),
    details: details(),
    hidden: optionOf("hazard", "unseen").checked,
  };
  inTurn((hand) => {
    const before = inHand(hand)?.cells;
    if (!before) return { ...fresh, cells: stroke };
    const cells = new Map((stroke.length ? [...before, ...stroke] : []).map((cell) => [key(cell), cell]));
    return { type: "edit_fixture", fixture: hand.id, cells: [...cells.values()] };
  });
}

/** @param {Map<string, Cell>} stroke */
function rubOut(stroke) {
  inTurn((hand) => {
    const before = inHand(hand)?.cells ?? [];
    const cells = before.filter((cell) => !stroke.has(key(cell)));
    if (cells.length === before.length) return null;
    return {
      fixture: hand.id,
      ...(cells.length ? { type: "edit_fixture", cells } : { type: "remove_fixture" }),
    };
  });
}

function showHeld() {
  const now = inHand();
  if (!unanswered && now) fillIn(now);
  else if (!unanswered) held = null;
  arrangeForm(now);
}

export function prepareHazard() {
  if (!document.querySelector("[data-options=hazard]")) return;
  optionsForm("hazard").onchange = ({ target }) => {
    const control = /** @type {HTMLInputElement} */ (target);
    if (control.name === "kind") hold(null);
    else if (control.name === "unseen") edit({ hidden: control.checked });
    else if (control.name !== "way") edit({ details: Object.fromEntries([entryOf(control)]) });
    arrangeForm(inHand());
    changed();
  };
  byId("hazard-everywhere").onclick = () => paint([]);
  byId("hazard-remove").onclick = remove;
  byId("hazard-done").onclick = () => hold(null);
  whenNew(
    () => [state.tool, state.view.scene.id],
    () => {
      held = null;
    },
  );
  whenNew(() => [held, inHand(), unanswered], showHeld);
}

/** @type {Tool} */
export const hazard = {
  open: editHazard,
  hint() {
    if (!inHand()) return `Drag over cells to paint a hazard · ${Click} one to change it`;
    if (options("hazard").way === "rub") return "Drag over its cells to rub them out";
    return `Drag to ${inHand()?.cells.length ? "paint more of it" : "keep it to some cells"} · Done starts another`;
  },
  down(spot) {
    if (!onMap(spot.cell)) return false;
    [press, pointer] = [{ from: spot, cells: new Map() }, spot];
    hazard.move?.(spot, true);
    return true;
  },
  move(spot) {
    if (press) {
      const box = options("hazard").way === "box";
      if (box) press.cells.clear();
      for (const cell of (box
        ? cellsBetween(press.from.cell, spot.cell)
        : swept((pointer ?? spot).point, spot.point)
      ).filter(onMap))
        press.cells.set(key(cell), cell);
    }
    pointer = spot;
    changed();
  },
  up({ cell }) {
    const stroke = press?.cells;
    press = null;
    if (!stroke) return;
    const clicked = stroke.size === 1 && lyingOn(cell).find(([, { painted }]) => painted);
    if (options("hazard").way === "rub") rubOut(stroke);
    else if (clicked) hold(clicked[0]);
    else paint([...stroke.values()]);
  },
  cancel() {
    const busy = press !== null || held !== null;
    if (!press) held = null;
    press = pointer = null;
    return busy;
  },
  key({ key }) {
    const deleting = held !== null && (key === "Delete" || key === "Backspace");
    if (deleting) remove();
    return deleting;
  },
  draw(pen) {
    const [chosen, cells] = [inHand(), [...(press?.cells.values() ?? [])]];
    if (chosen) strokeOutline(pen, chosen.cells, GOLD, 0.07);
    if (options("hazard").way === "rub") fillCells(pen, cells, "#e5534b77");
    else
      drawHazard(pen, {
        cells,
        kind: kindNow(),
        colour: optionOf("hazard", "kind", kindNow()).dataset.colour ?? INK,
      });
    if (pointer && !pointer.touch && !press) strokeOutline(pen, [clamped(pointer.cell)], INK, 0.04);
  },
};
