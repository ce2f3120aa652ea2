/** @import {Pen, Point, Spot, Tool} from "../core/types.js" */
import { canvas } from "../core/camera.js";
import { alongLine, distance, lengthOf, middle, nearestOn } from "../core/grid.js";
import { changed, isGM, select, state } from "../core/state.js";
import { disc, GOLD } from "../draw/pen.js";
import { act } from "../ui/act.js";
import { ruleKit } from "../ui/kits.js";
import * as dragging from "./drag.js";
import { isDoor, TAP_PIXELS, tokenAt, wallAt } from "./picking.js";
import { tapPlace } from "./prompt.js";
import { Click } from "./toolbox.js";

let lastPress = { token: "", time: 0, point: /** @type {Point} */ ([0, 0]) };

/** The door under the pointer. @type {string | null} */
let hovered = null;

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

/** @param {() => void} openSheet For a second press on a token. @returns {Tool} */
export const selectTool = (openSheet) => ({
  hint: () => dragging.hint() || doorHint(),
  down(spot) {
    const id = tokenAt(spot);
    if (!id || onKnob(spot)) return false;
    hovered = null;
    if (lastPress.token === id && performance.now() - lastPress.time < 350) openSheet();
    lastPress = { token: id, time: performance.now(), point: spot.point };
    select(id);
    const steering = ruleKit.steering?.();
    if (id === steering?.token) return steering.lift();
    if (state.view.tokens[id].yours) dragging.lift(id, spot);
    return state.view.tokens[id].yours;
  },
  move(spot, pressed) {
    if (pressed) return dragging.carry(spot);
    const id = tokenAt(spot);
    const wall = id ? undefined : wallAt(spot)?.id;
    const door = onKnob(spot) ? hovered : wall && isDoor(state.view.walls[wall]) ? wall : null;
    canvas.style.cursor = door ? "pointer" : id ? (state.view.tokens[id].yours ? "grab" : "pointer") : "";
    if (door === hovered) return;
    hovered = door;
    changed();
  },
  up(spot) {
    const door = doorPastToken(spot);
    if (door && dragging.cancel()) useDoor(door, spot);
    else dragging.drop(spot);
  },
  tap(spot) {
    if (hovered && onKnob(spot)) return selectWall(hovered);
    if (tokenAt(spot)) return;
    if (tapPlace(({ at }, { token }) => distance(middle(state.view.tokens[token], at), spot.point) < 0.5))
      return;
    const id = wallAt(spot)?.id;
    if (id && isDoor(state.view.walls[id])) useDoor(id, spot);
    else if (id && isGM()) selectWall(id);
    else select(null);
  },
  waypoint: () => dragging.addWaypoint(),
  cancel() {
    hovered = null;
    return dragging.cancel();
  },
  draw(pen) {
    if (state.selected !== ruleKit.steering?.()?.token) dragging.draw(pen);
    if (hovered && hasKnob()) drawKnob(pen, knobOf(hovered));
  },
});
