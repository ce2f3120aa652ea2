// Dragging a token: its reach, its route and cost, and the drop.
/** @import {Cell, Pen, Point, Reach, ReachNode, Refusal, Route, Spot} from "../core/types.js" */
/** @import {Tone} from "../draw/labels.js" */

import { cellAt, centre, clamped, distance, least, middle, same } from "../core/grid.js";
import { gesture, latestOnly, send } from "../core/link.js";
import { changed, isGM, state, whenNew } from "../core/state.js";
import { slide } from "../draw/effects.js";
import { costOf, drawDestination, drawReach, drawRoute } from "../draw/routes.js";
import { toast } from "../ui/notices.js";
import { situation } from "./bar.js";
import { forKeys, rightClick } from "./toolbox.js";

/**
 * @typedef {object} Drag
 * @property {string} id
 * @property {Point} grip From the centre of the token's first cell to the pointer.
 * @property {Cell} to
 * @property {Cell[]} via
 * @property {boolean} free
 * @property {{to: Cell, result?: Route, error?: Refusal}} [answer] For a place beyond the reach.
 */

/** @type {Drag | null} */
let drag = null;
/** @type {{id: string, waypoints: number} & Reach | null} */
let reach = null;
const askReach = latestOnly();

function fetchReach() {
  const id = state.selected;
  if (!id || !state.view.tokens[id].yours || state.link !== "up") return;
  const via = drag?.via ?? [];
  askReach({ type: "reach", token: id, via }, ({ result }) => {
    reach = result ? { id, waypoints: via.length, ...result } : null;
    changed();
  });
}

const currentReach = () =>
  reach?.id === state.selected && reach.waypoints === (drag?.via.length ?? 0) ? reach : null;

/**
 * The GM's drop is a plain placing when the rules have no move to offer and no points are at stake.
 * @param {Refusal | null | undefined} refusal
 */
function places(refusal) {
  if (!isGM() || !refusal) return false;
  return refusal.code === "no_route"
    ? !state.view.turn
    : ["not_your_turn", "forbidden"].includes(refusal.code);
}

/** @param {Drag} held */
const isFree = (held) => isGM() && (held.free || state.freeMove || places(currentReach()?.refusal));

export function prepareDragging() {
  whenNew(
    () => [state.view.tokens],
    () => drag && !state.view.tokens[drag.id]?.yours && cancel(),
  );
  whenNew(() => [state.selected, drag?.via.length ?? 0, ...situation()], fetchReach);
}

export function hint() {
  if (!drag || same(drag.to, state.view.tokens[drag.id]?.at ?? drag.to)) return "";
  const keys = ` · Esc cancels${isGM() ? " · Alt places it anywhere" : ""}`;
  return `${rightClick} adds a waypoint${forKeys(keys)}`;
}

/** @param {string} id @param {Spot} spot */
export function lift(id, { point, free }) {
  const { at } = state.view.tokens[id];
  const [x, y] = centre(at);
  drag = { id, grip: [point[0] - x, point[1] - y], to: at, via: [], free };
}

/** @param {Spot} spot */
export function carry({ point, free }) {
  const held = drag;
  if (!held) return;
  const to = clamped(cellAt([point[0] - held.grip[0], point[1] - held.grip[1]]));
  if (same(to, held.to) && free === held.free) return;
  Object.assign(held, { to, free });
  if (isFree(held)) gesture({ type: "rest" });
  else {
    gesture({ type: "drag", token: held.id, to, via: held.via }, (reply) => {
      held.answer = { to, ...reply };
      changed();
    });
  }
  changed();
}

export function addWaypoint() {
  if (!drag) return false;
  if (!same(drag.to, drag.via.at(-1) ?? state.view.tokens[drag.id].at)) drag.via = [...drag.via, drag.to];
  changed();
  return true;
}

export function cancel() {
  if (!drag) return false;
  drag = null;
  gesture({ type: "rest" });
  return true;
}

/** @param {Spot} spot */
export async function drop(spot) {
  carry(spot);
  if (!drag) return;
  const { id, to, via } = drag;
  const [free, token] = [isFree(drag), state.view.tokens[id]];
  cancel();
  if (!token || (same(to, token.at) && !via.length)) return;
  state.dropped.set(id, to);
  let { error } = await send(free ? { type: "place", token: id, to } : { type: "move", token: id, to, via });
  if (!free && places(error)) ({ error } = await send({ type: "place", token: id, to }));
  state.dropped.delete(id);
  const advice =
    isGM() && !free && error?.code !== "too_fast" ? " More › Move freely, or Alt, places it anyway." : "";
  if (error) toast(error.message + advice);
  const now = state.view.tokens[id];
  if (now && !same(now.at, to)) slide(id, [middle(now, to), middle(now)]);
  changed();
}

/** @param {Pen} pen */
export function draw(pen) {
  const known = currentReach();
  const token = state.view.tokens[drag?.id ?? state.selected ?? ""];
  if (!token) return;
  const moving = drag && (drag.via.length > 0 || !same(drag.to, token.at));
  if (known && !known.refusal && (moving || known.budget) && !state.dropped.size) {
    drawReach(pen, token, known, known.budget ?? token.move_points ?? 0, Boolean(moving));
  }
  if (!drag || !moving) return;
  const { route, text, tone } = outlookOf(drag);
  if (route) drawRoute(pen, token, route, { budget: known?.budget, via: drag.via });
  else drawDestination(pen, token, drag.to, text, tone);
}

/** What a drop would come to. @param {Drag} held @returns {{route?: Route, text: string, tone: Tone}} */
function outlookOf(held) {
  const known = currentReach();
  const answer = held.answer && same(held.answer.to, held.to) ? held.answer : null;
  const route = (known && routeIn(known, held.to)) ?? answer?.result;
  const refusal = known?.refusal ?? (route ? null : answer?.error);
  if (isFree(held) || places(refusal)) return { text: "place here", tone: "plain" };
  if (refusal) return { text: refusal.message, tone: "bad" };
  return { route, text: route ? costOf(route, known?.budget) : "", tone: "route" };
}

/** In words, or null if no token is in the air. */
export const outlook = () => drag && outlookOf(drag).text;

/**
 * Read from the server's reach, so that the route follows the pointer with no round trip.
 * Every predecessor costs the same, so this only picks the straightest, as the server will.
 * @param {Reach} reach
 * @param {Cell} to
 * @returns {Route | null}
 */
export function routeIn(reach, to) {
  const ends = reach.nodes.filter((node) => same(node.at, to) && node.free);
  if (!ends.length) return null;
  const end = least(ends, (node) => node.cost);
  const [a, b] = [centre(reach.start.cells[reach.start.cells.length - 1]), centre(to)];
  /** @param {ReachNode} node */
  const offLine = (node) => {
    const [x, y] = centre(node.at);
    return Math.round(
      (Math.abs((b[0] - a[0]) * (y - a[1]) - (b[1] - a[1]) * (x - a[0])) / distance(a, b)) * 1e4,
    );
  };
  const steps = [];
  /** @param {ReachNode} node */
  const before = (node) => node.from.map((index) => reach.nodes[index]);
  for (let node = end; node.from.length; node = least(before(node), offLine)) steps.unshift(node);
  return {
    cells: [...reach.start.cells, ...steps.map((node) => node.at)],
    cost: end.cost,
    climb: end.climb,
    footing: Math.max(reach.start.footing, ...steps.map((node) => node.footing)),
  };
}
