// Selecting parts of the map, to move, copy or delete them. Each is one command.
/** @import {Cell, Request, Spot, Tool, View} from "../../core/types.js" */
/** @import {Contents, Selection} from "./selection.js" */

import { around, grown, holds } from "../../core/boxes.js";
import { canvas, screenCentre, toMat } from "../../core/camera.js";
import { byId, find } from "../../core/dom.js";
import { ARROWS, between, bounds, cellAt, centre, distance, same } from "../../core/grid.js";
import { changed, state, whenNew } from "../../core/state.js";
import { Click, forKeys } from "../../tools/toolbox.js";
import { act } from "../../ui/act.js";
import { toast } from "../../ui/notices.js";
import { drawNewSize, prepareResize } from "./resize.js";
import {
  boxed,
  contentsOf,
  described,
  drawFrame,
  drawGhost,
  drawSelected,
  joined,
  KINDS,
  landed,
  NOTHING,
  offset,
  pickAt,
  snapped,
  standing,
  toggled,
} from "./selection.js";

const DRAG_PIXELS = 6;
// Nudges that follow one another make one move, which spares the terrain that they pass over.
const NUDGE_MS = 400;
// As on the server. Many more would not fit in a message.
const MAX_CELLS = 50_000;

let selection = NOTHING;
/** @type {Contents | null} */
let contents = null;
/** With the view that it was copied from, for pasting into another scene. @type {{selection: Selection, view: View} | null} */
let clipboard = null;
/**
 * What is in the air. `source` is the scene that a paste comes from.
 * @type {{selection: Selection, contents: Contents, anchor: Cell, to: Cell, source?: string} | null}
 */
let lifted = null;
/** @type {{from: Spot, to: Spot, dragged: boolean, moves: boolean} | null} */
let press = null;
/** @type {Spot | null} */
let pointer = null;
/** The command that is on its way. @type {Promise<unknown> | null} */
let sending = null;
let nudging = 0;

/** @param {Selection} picked */
function choose(picked) {
  contents = contentsOf(picked, state.view);
  selection = contents ? picked : NOTHING;
}

/** @param {Contents} things */
const middleOf = ({ frame }) => cellAt(between(...frame, 0.5));

/** @param {Selection} things @param {Request} command @param {(result: any) => void} done */
function send(things, command, done) {
  const tooMany = things.cells.length > MAX_CELLS;
  if (tooMany) toast(`Select at most ${MAX_CELLS.toLocaleString("en")} cells at a time.`);
  /** @param {unknown} result */
  const finish = (result) => {
    sending = lifted = null;
    if (result) done(result);
    changed();
  };
  sending = Promise.resolve(tooMany ? null : act({ ...command, ...things }, finish)).then((reply) => {
    if (!reply || reply.error) finish(null);
  });
}

/** @param {boolean} copy */
function putDown(copy = false) {
  clearTimeout(nudging);
  nudging = 0;
  if (!lifted || sending) return;
  const { selection: things, anchor, to, source } = lifted;
  if (!source && same(anchor, to)) {
    lifted = null;
    return changed();
  }
  const copies = copy || source;
  send(things, { type: copies ? "copy_selection" : "move_selection", anchor, to, source }, (ids) => {
    const follows = !copies && clipboard?.selection === things;
    choose(landed(things, offset(anchor, to), ids));
    if (follows) copyOut();
  });
}

/** Keys and buttons wait their turn, since a move may give a wall's stretches new ids. @param {() => void} deed */
async function inTurn(deed, nudges = false) {
  if (nudging && !nudges) putDown();
  while (sending) await sending;
  deed();
  changed();
}

function copyOut() {
  if (contents) clipboard = { selection, view: state.view };
}

function paste() {
  if (!clipboard) return;
  const source = clipboard.view.scene.id;
  const view = source === state.view.scene.id ? state.view : clipboard.view;
  const things = contentsOf(clipboard.selection, view);
  if (!things) return toast("What you copied is no longer there.");
  const to = pointer && !pointer.touch ? pointer.cell : cellAt(toMat(screenCentre()));
  const copied = standing(clipboard.selection, view);
  lifted = { selection: copied, contents: things, anchor: middleOf(things), to, source };
}

function duplicate() {
  copyOut();
  if (contents) paste();
}

function remove() {
  if (contents && !lifted)
    send(standing(selection, state.view), { type: "remove_selection" }, () => choose(NOTHING));
}

function lift() {
  if (contents) lifted ??= { selection, contents, anchor: middleOf(contents), to: middleOf(contents) };
}

/** @param {Cell} step */
function nudge([x, y]) {
  lift();
  if (!lifted) return;
  lifted.to = [lifted.to[0] + x, lifted.to[1] + y];
  clearTimeout(nudging);
  if (!lifted.source) nudging = setTimeout(putDown, NUDGE_MS);
}

function cancel() {
  const busy = Boolean(press || (lifted && !sending));
  clearTimeout(nudging);
  nudging = 0;
  press = null;
  if (!sending) lifted = null;
  if (busy || !contents) return busy;
  choose(NOTHING);
  return true;
}

/** @type {Record<string, () => void>} */
const SHORTCUTS = {
  a: () => choose(boxed(grown(bounds(), 2))),
  c: copyOut,
  v: paste,
  d: duplicate,
};

function showOptions() {
  byId("arranged").textContent = contents ? `Selected: ${described(contents)}` : "Nothing is selected.";
  for (const [id, ready] of Object.entries({ copy: contents, paste: clipboard, remove: contents }))
    find(`#arrange-${id}`, HTMLButtonElement).disabled = !ready;
}

export function prepareArrange() {
  prepareResize();
  for (const [id, deed] of Object.entries({ copy: copyOut, paste, remove }))
    byId(`arrange-${id}`).onclick = () => inTurn(deed);
  const view = () => state.view;
  whenNew(
    () => [state.tool, view().scene],
    () => cancel() && cancel(),
  );
  // After an undo, say, the selected cells hold something else.
  whenNew(
    () => [view().terrain],
    () => sending || !selection.cells.length || choose(NOTHING),
  );
  whenNew(
    () => KINDS.map((kind) => view()[kind]),
    () => sending || !contents || choose(standing(selection, view())),
  );
  whenNew(() => [contents, clipboard], showOptions);
}

/** @param {Spot} spot */
const inFrame = (spot) => contents !== null && holds(grown(contents.frame, 0.2), spot.point);

/** Where a drag takes a cell. It may start on a wall, between two cells. @param {Cell} cell @param {Spot} from @param {Spot} to */
function carried(cell, from, to) {
  const [x, y] = centre(cell);
  return cellAt([x + to.point[0] - from.point[0], y + to.point[1] - from.point[1]]);
}

/** @type {Tool} */
export const arrange = {
  hint: () =>
    lifted?.source
      ? `${Click} where the copy goes${forKeys(" · Esc to cancel")}`
      : contents
        ? `Drag${forKeys(" or use the arrow keys")} to move${forKeys(" · Alt-drag copies")} · Shift adds`
        : `${Click} something, or drag a box around a room`,
  down(spot) {
    if (nudging) putDown();
    if (sending) return false;
    const { picked, loose } = pickAt(spot);
    if (lifted) lifted.to = spot.cell;
    else if (loose && !spot.shift && !inFrame(spot)) choose(picked);
    press = { from: spot, to: spot, dragged: false, moves: !spot.shift && (loose || inFrame(spot)) };
    return true;
  },
  move(spot) {
    pointer = spot;
    if (press) {
      press.to = spot;
      press.dragged ||= distance(press.from.point, spot.point) * state.camera.scale > DRAG_PIXELS;
      if (press.dragged && press.moves) lift();
    }
    if (lifted && !sending) {
      if (lifted.source) lifted.to = spot.cell;
      else if (press) lifted.to = carried(lifted.anchor, press.from, spot);
    }
    canvas.style.cursor = lifted || inFrame(spot) ? "move" : "crosshair";
    if (press || lifted) changed();
  },
  up(spot) {
    if (!press) return;
    const { from, dragged } = press;
    press = null;
    if (lifted) return putDown(Boolean(spot.alt));
    const picked = dragged ? boxed(around([from.point, spot.point])) : pickAt(from).picked;
    choose(spot.shift ? (dragged ? joined : toggled)(selection, picked) : picked);
  },
  cancel,
  key(event) {
    const key = event.key.toLowerCase();
    /** @type {(() => void) | undefined} */
    let deed;
    if (event.ctrlKey || event.metaKey) {
      // An undo is for the nudge that was just seen, which may not have been sent yet.
      if (key === "z" && nudging) return cancel();
      const copyingText = key === "c" && !getSelection()?.isCollapsed;
      // With nothing copied here, or waiting its turn to be, a paste is the browser's. It may bring a picture.
      deed = copyingText || (key === "v" && !clipboard && !sending) ? undefined : SHORTCUTS[key];
    } else if (event.key in ARROWS && (contents || lifted || sending)) deed = () => nudge(ARROWS[event.key]);
    else if (key === "delete" || key === "backspace") deed = remove;
    else if (key === "enter" && lifted) deed = putDown;
    if (deed && !press) inTurn(deed, event.key in ARROWS);
    return deed !== undefined;
  },
  draw(pen) {
    drawNewSize(pen);
    if (contents && !sending) drawSelected(pen, contents);
    if (lifted) drawGhost(pen, lifted.contents, offset(lifted.anchor, lifted.to));
    else if (press?.dragged) drawFrame(pen, snapped(around([press.from.point, press.to.point])), "#2f81f726");
  },
};
