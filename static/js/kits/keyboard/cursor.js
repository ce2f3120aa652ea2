// A cell on the mat that the keys move, and that works the tool in hand as a pointer would.
/** @import {Cell, Pen, Point, Spot} from "../../core/types.js" */
import { bringIntoView, canvas, screenCentre, toMat } from "../../core/camera.js";
import { alongLine, cellAt, centre, clamped, distance, lengthOf, middle, perches } from "../../core/grid.js";
import {
  actor,
  changed,
  isWatching,
  likeOf,
  selectAll,
  selection,
  state,
  toggleSelected,
  whenNew,
} from "../../core/state.js";
import { GOLD, INK, strokeOutline } from "../../draw/pen.js";
import { listOf } from "../../hud/prompts.js";
import * as dragging from "../../tools/drag.js";
import { isDoor, pointAt, tokenAt } from "../../tools/picking.js";
import { nudgePlace, promptInHand } from "../../tools/prompt.js";
import { take } from "../../tools/select.js";
import { pressAt, tool } from "../../tools/toolbox.js";
import { ruleKit } from "../../ui/kits.js";

/** `name` is for what lies between cells. @typedef {Spot & {name?: string, stop?: string, idle?: boolean}} Cursor */

/** @type {Cursor | null} */
export let cursor = null;
/** Whether the tool holds a press, from Shift with an arrow key. */
let pressed = false;

/** @param {Cell} cell @param {Point} point @returns {Spot} */
const spotAt = (cell, point = centre(cell)) => ({ point, cell, free: false, touch: false });

const origin = () => actor()?.[1].at ?? clamped(cellAt(toMat(screenCentre())));

/** Where the keys are: at the cursor, or else on the selected token or the one in hand. @returns {Spot} */
export function here() {
  if (cursor) return cursor;
  const token = state.selected ?? actor()?.[0];
  return token
    ? { ...spotAt(state.view.tokens[token].at, middle(state.view.tokens[token])), token }
    : spotAt(origin());
}

/** @param {Cursor} next */
function goTo(next) {
  cursor = next;
  pointAt(next);
  bringIntoView(next.point);
  const held = tool();
  if (pressed) held.move?.(next, true);
  else (held.rest ?? held.move)?.(next, false);
  changed();
}

/** With Select, the arrow keys carry the token in hand. @param {Cell} cell */
function carry(cell) {
  const [id, token] = actor() ?? [];
  if (!id || !token || state.tool !== "select" || isWatching() || ruleKit.steering?.()) return false;
  if (dragging.outlook() === null || dragging.awaitsRelease()) {
    take(id);
    dragging.lift(id, spotAt(token.at));
  }
  cursor = spotAt(cell);
  bringIntoView(cursor.point);
  dragging.carry(cursor);
  return true;
}

/** @param {Point} way @param {boolean} drags */
export function step(way, drags) {
  if (promptInHand()?.choices?.some(({ places }) => places.length)) {
    const cell = nudgePlace(way);
    if (cell) cursor = spotAt(cell);
    return;
  }
  const from = cursor && !cursor.idle ? cursor.cell : origin();
  const cell = clamped([from[0] + way[0], from[1] + way[1]]);
  if (carry(cell)) return;
  if (drags && !pressed) pressed = tool().down(spotAt(from));
  goTo(spotAt(cell));
}

/** The cell's words name all who are on it, so this says which of them is meant. @param {string} id */
const nameInStack = (id) =>
  perches.has(state.view.tokens[id]) ? `At ${state.view.tokens[id].name}` : undefined;

/** Creatures, nearest first, with foes first while aiming. Otherwise doors too. @returns {Cursor[]} */
function stops() {
  const { tokens, walls } = state.view;
  const [from, own, aiming] = [centre(origin()), actor()?.[1], state.tool !== "select"];
  const creatures = Object.entries(tokens).map(([stop, token]) => ({
    ...spotAt(token.at, middle(token)),
    stop,
    token: stop,
    name: nameInStack(stop),
    rank:
      token === own
        ? 3
        : state.tool === "mount"
          ? 0
          : aiming
            ? Number(token.side === own?.side || token.health === "down" || token.thing)
            : 0,
  }));
  const doors = Object.entries(aiming ? {} : walls).flatMap(([stop, wall]) => {
    const point = alongLine(wall.points, lengthOf(wall.points) / 2);
    const name = `${wall.open ? "Open" : "Closed"} door`;
    return isDoor(wall) ? [{ ...spotAt(clamped(cellAt(point)), point), stop, name, rank: 0 }] : [];
  });
  return [...creatures, ...doors].sort(
    (a, b) => a.rank - b.rank || distance(from, a.point) - distance(from, b.point),
  );
}

/** @param {1 | -1} way */
export function hop(way) {
  const all = stops();
  const index = all.findIndex(({ stop }) => stop === cursor?.stop);
  const next = all.at(index < 0 ? Math.min(0, way) : (index + way) % all.length);
  dragging.cancel();
  if (next) goTo(next);
}

/** As if the keys had come to this token. @param {string} id */
export function hopTo(id) {
  const token = state.view.tokens[id];
  dragging.cancel();
  goTo({ ...spotAt(token.at, middle(token)), stop: id, token: id, name: nameInStack(id) });
}

/** Add the token at the cursor to the selection, or take it out. In words, what is then selected. @param {boolean} withItsLike */
export function selectHere(withItsLike) {
  const { tokens } = state.view;
  const id = (cursor && tokenAt(cursor)) ?? actor()?.[0] ?? "";
  if (!tokens[id]?.yours || isWatching() || state.tool !== "select") return "Go to a token of yours first";
  dragging.cancel();
  if (withItsLike) selectAll([...new Set([...state.group, ...likeOf(tokens[id])])]);
  else toggleSelected(id);
  // The arrow keys then carry them from where they stand, and the hops go on from here.
  if (cursor) cursor = { ...cursor, idle: true };
  const names = selection().map((each) => tokens[each].name);
  return names.length ? `${names.length} selected: ${listOf(names)}` : "Nothing is selected";
}

export function confirm() {
  const [spot, held] = [cursor, tool()];
  const ready = document.querySelector(
    ".intent:not([hidden]) .primary, #prompts .yours .primary, section:not([hidden]) .key-enter",
  );
  if (spot && dragging.outlook() !== null) {
    cursor = null;
    dragging.drop(spot);
  } else if (spot && pressed) held.up?.(spot);
  else if (ready instanceof HTMLElement) ready.click();
  else if (spot) pressAt(spot);
  pressed = false;
}

function forget() {
  if (!cursor) return;
  [cursor, pressed] = [null, false];
  pointAt(null);
  dragging.cancel();
  changed();
}

export function watch() {
  canvas.addEventListener("pointerdown", forget, true);
  // After the tool has had the key, which would otherwise find nothing to cancel and deselect.
  addEventListener("keydown", ({ key }) => key === "Escape" && forget());
  whenNew(() => [state.tool, state.view.scene.id, state.view.turn?.round, promptInHand()?.pending], forget);
  whenNew(() => [state.view.turn?.token === actor()?.[0]], forget);
}

/** @param {Pen} pen */
export function draw(pen) {
  if (!cursor || promptInHand()) return;
  strokeOutline(pen, [cursor.cell], INK, 0.12);
  strokeOutline(pen, [cursor.cell], GOLD, 0.06);
}
