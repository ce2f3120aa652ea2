/** @import {Pen, Point, Spot, Tool} from "../core/types.js" */
import { around, holds } from "../core/boxes.js";
import { canvas } from "../core/camera.js";
import { alongLine, boxOf, distance, lengthOf, middle, nearestOn } from "../core/grid.js";
import { layers, radiusOf } from "../core/stacks.js";
import { changed, isGM, select, selectAll, selection, state, toggleSelected } from "../core/state.js";
import { areaAt } from "../draw/areas.js";
import { disc, GOLD, polygon } from "../draw/pen.js";
import { act } from "../ui/act.js";
import { ruleKit } from "../ui/kits.js";
import * as dragging from "./drag.js";
import { isDoor, TAP_PIXELS, tokenAt, wallAt } from "./picking.js";
import { promptInHand, tapPlace } from "./prompt.js";
import { Click, forKeys, openTool, useTool } from "./toolbox.js";

let lastPress = { token: "", time: 0, point: /** @type {Point} */ ([0, 0]) };

/** The door under the pointer. @type {string | null} */
let hovered = null;

/** The corners of the box that Shift is dragging. @type {[Point, Point] | null} */
let box = null;
/** Pressed with Shift: it joins the selection or leaves it, unless it is dragged. @type {string | null} */
let toggling = null;

const KNOB_PIXELS = 11;

/** Beside a door, the GM's handle for selecting it without opening it. @param {string} id @returns {Point} */
function knobOf(id) {
  const { points } = state.view.walls[id];
  const [[x, y], [toX, toY]] = [0, 0.01].map((on) => alongLine(points, lengthOf(points) / 2 + on));
  const away = 0.1 + KNOB_PIXELS / state.camera.scale;
  return Math.abs(toX - x) > Math.abs(toY - y) ? [x, y - away] : [x + away, y];
}

const hasKnob = () => isGM() && hovered !== null && hovered in state.view.walls;

/** @param {Spot} spot */
const onKnob = ({ point }) =>
  hovered !== null && hasKnob() && distance(knobOf(hovered), point) * state.camera.scale <= KNOB_PIXELS;

/** Not what a slip of the GM's hand should open. @param {string} id */
function guarded(id) {
  const { kind, locked, found, open } = state.view.walls[id];
  return !open && Boolean(locked || (kind === "secret_door" && !found));
}

/** @param {Pen} pen @param {Point} at */
function drawKnob(pen, [x, y]) {
  const radius = KNOB_PIXELS / state.camera.scale;
  disc(pen, [x, y], radius, "#1c2028", GOLD, radius / 8);
  for (const dot of [-0.45, 0, 0.45]) disc(pen, [x + dot * radius, y], radius / 7, GOLD);
}

/** @param {string} id */
function selectWall(id) {
  select(null);
  state.selectedWall = id;
}

/** @param {string} id */
export const toggleDoor = (id) => act({ type: "set_door", wall: id, open: !state.view.walls[id].open });

/** @param {string} id @param {Spot} spot */
function useDoor(id, spot) {
  if (isGM() && (spot.free || guarded(id))) return selectWall(id);
  toggleDoor(id);
  // A finger cannot hover, so it gets the knob now.
  hovered = id;
}

/** A token's margin for fingers covers the door that it stands at, so a tap goes to the nearer. @param {Spot} spot */
function doorPastToken(spot) {
  const [token, wall] = [state.view.tokens[lastPress.token], wallAt(spot)];
  const still = distance(lastPress.point, spot.point) * state.camera.scale < TAP_PIXELS.touch;
  if (!spot.touch || !still || !token || !wall || !isDoor(state.view.walls[wall.id])) return;
  const fromMiddle = distance(spot.point, middle(token));
  const fromDoor = distance(spot.point, nearestOn(spot.point, wall.a, wall.b));
  return fromMiddle > token.span / 4 && fromDoor < fromMiddle ? wall.id : undefined;
}

function doorHint() {
  if (!hovered || !hasKnob()) return "";
  if (guarded(hovered)) return `${Click} to select this door`;
  return `${Click} to ${state.view.walls[hovered].open ? "close" : "open"} · ⋯ to lock or change it`;
}

/** Whether a number that is typed now is damage, and not the key of an action. */
export const takesNumber = () =>
  state.clicked !== null &&
  state.clicked === state.selected &&
  state.tool === "select" &&
  selection().length > 0 &&
  !promptInHand() &&
  !ruleKit.steering?.() &&
  !document.body.matches(".by-keys");

/** Put it in hand, with the rest of the selection if it is one of them. @param {string} id */
export const take = (id) => select(id, state.group.includes(id) ? state.group : []);

/** @param {[Point, Point]} corners */
function boxed(corners) {
  const [{ tokens }, within] = [state.view, around(corners)];
  return layers.filter((id) => tokens[id].yours && holds(within, middle(tokens[id])));
}

/** A box adds to several, but replaces one, which the turn may have selected. @param {[Point, Point]} corners @param {Spot} spot */
function closeBox(corners, spot) {
  box = null;
  if (distance(...corners) * state.camera.scale < TAP_PIXELS.touch) return tap(spot);
  selectAll([...new Set([...state.group, ...boxed(corners)])]);
  state.clicked = state.selected;
  // Or the drag that follows would be another box.
  if (spot.touch) document.getElementById("shift")?.setAttribute("aria-pressed", "false");
}

/** @param {Spot} spot */
function tap(spot) {
  if (hovered && onKnob(spot)) return selectWall(hovered);
  if (tokenAt(spot)) return;
  if (tapPlace(({ at }, { token }) => distance(middle(state.view.tokens[token], at), spot.point) < 0.5))
    return;
  const [id, area] = [wallAt(spot)?.id, areaAt(spot)];
  if (area) {
    useTool("area");
    openTool("area", { area });
  } else if (id && isDoor(state.view.walls[id])) useDoor(id, spot);
  else if (id && isGM()) selectWall(id);
  // A slip beside the ninth token must not lose the other eight.
  else if (!spot.shift) select(null);
}

const numberHint = () =>
  takesNumber() ? forKeys("Type a number for damage, or + and a number to heal") : "";

/** @param {() => void} openSheet For a second press on a token. @returns {Tool} */
export const selectTool = (openSheet) => ({
  hint: () => dragging.hint() || doorHint() || numberHint(),
  down(spot) {
    const id = tokenAt(spot);
    if (onKnob(spot)) return false;
    if (!id) {
      box = spot.shift ? [spot.point, spot.point] : null;
      return box !== null;
    }
    hovered = null;
    const [{ yours }, steering] = [state.view.tokens[id], ruleKit.steering?.()];
    toggling = spot.shift && yours && id !== steering?.token ? id : null;
    if (lastPress.token === id && performance.now() - lastPress.time < 350 && !toggling) openSheet();
    lastPress = { token: id, time: performance.now(), point: spot.point };
    if (!toggling && (yours || !spot.shift)) take(id);
    if (id === steering?.token) return steering.lift();
    if (yours) dragging.lift(id, spot);
    return yours;
  },
  move(spot, pressed) {
    if (box) {
      box = [box[0], spot.point];
      return changed();
    }
    if (pressed) {
      dragging.carry(spot);
      if (!toggling || !dragging.isCarried()) return;
      take(toggling);
      toggling = null;
      return;
    }
    const id = tokenAt(spot);
    const wall = id ? undefined : wallAt(spot)?.id;
    const door = onKnob(spot) ? hovered : wall && isDoor(state.view.walls[wall]) ? wall : null;
    canvas.style.cursor =
      door || (!id && areaAt(spot))
        ? "pointer"
        : id
          ? state.view.tokens[id].yours
            ? "grab"
            : "pointer"
          : "";
    if (door === hovered) return;
    hovered = door;
    changed();
  },
  up(spot) {
    if (box) return closeBox([box[0], spot.point], spot);
    const door = doorPastToken(spot);
    if (door && dragging.cancel()) return useDoor(door, spot);
    dragging.carry(spot);
    const [clicked, id] = [dragging.outlook() !== null && !dragging.isCarried(), lastPress.token];
    dragging.drop(spot);
    if (!clicked) return;
    if (toggling) toggleSelected(id);
    else select(id);
    state.clicked = state.selected;
  },
  tap,
  waypoint: () => dragging.addWaypoint(),
  cancel() {
    const boxing = box !== null;
    hovered = box = toggling = null;
    return dragging.cancel() || boxing;
  },
  draw(pen) {
    if (state.selected !== ruleKit.steering?.()?.token) dragging.draw(pen);
    if (hovered && hasKnob()) drawKnob(pen, knobOf(hovered));
  },
  drawOver(pen) {
    const { tokens } = state.view;
    if (!box) return;
    polygon(pen, boxOf(...box), "#3b82f622", "#2563c9", 1.5 / state.camera.scale);
    for (const id of boxed(box)) disc(pen, middle(tokens[id]), radiusOf(tokens[id]) + 0.115, null, "#fff");
  },
});
