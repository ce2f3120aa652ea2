// Dragging a token: its reach, its route and cost, and the drop.
/** @import {Cell, Pen, Point, Reach, ReachNode, Refusal, Request, Route, Spot, Token} from "../core/types.js" */
/** @import {Tone} from "../draw/labels.js" */

import { cellAt, centre, clamped, distance, footprint, key, least, middle, same } from "../core/grid.js";
import { gesture, latestOnly, send } from "../core/link.js";
import { carrierOf, layers, SIZES } from "../core/stacks.js";
import { changed, isGM, select, state, whenNew } from "../core/state.js";
import { slide } from "../draw/effects.js";
import { costOf, countsPoints, drawDestination, drawReach, drawRoute } from "../draw/routes.js";
import { act, keyedButton, refuse } from "../ui/act.js";
import { situation } from "./bar.js";
import { forKeys, rightClick } from "./toolbox.js";

/**
 * @typedef {object} Drag
 * @property {string} id
 * @property {string[]} group All that go with it in formation, if any do.
 * @property {Point} grip From the centre of the token's first cell to the pointer.
 * @property {Cell} to
 * @property {Cell[]} via
 * @property {boolean} free
 * @property {number} [altitude_ft] Where one has been chosen.
 * @property {boolean} [loose] Only its altitude has been chosen, and nothing holds it.
 * @property {{to: Cell, altitude_ft?: number, result?: Route, error?: Refusal}} [answer] The server's latest route, for its length and for a place beyond the reach.
 */

/** @type {Drag | null} */
let drag = null;
/** @type {{id: string, waypoints: number, altitude_ft?: number} & Reach | null} */
let reach = null;
const askReach = latestOnly();

function fetchReach() {
  const id = state.selected;
  if (!id || !state.view.tokens[id].yours || state.link !== "up") return;
  const { via = [], altitude_ft } = drag ?? {};
  askReach({ type: "reach", token: id, via, altitude_ft, brief: true }, ({ result }) => {
    reach = result ? { ...result, id, waypoints: via.length, altitude_ft } : null;
    changed();
  });
}

const currentReach = () =>
  reach?.id === state.selected &&
  reach.waypoints === (drag?.via.length ?? 0) &&
  reach.altitude_ft === drag?.altitude_ft
    ? reach
    : null;

/**
 * The GM's drop is a plain placing when the rules have no move to offer and no points are at stake.
 * Tidying the mat is no ruling, so it needs no second click and leaves no line about a bent rule.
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
  whenNew(
    () => [state.selected],
    () => drag?.loose && drag.id !== state.selected && cancel(),
  );
  whenNew(() => [state.selected, drag?.via.length ?? 0, drag?.altitude_ft, ...situation()], fetchReach);
}

export function hint() {
  if (!drag || same(drag.to, state.view.tokens[drag.id]?.at ?? drag.to)) return "";
  const keys = ` · Esc cancels${isGM() ? " · Alt places it anywhere" : ""}`;
  if (drag.group.length)
    return `${drag.group.length} move together · ${rightClick} adds a waypoint${forKeys(keys)}`;
  const flies = state.view.tokens[carrierOf(drag.id)]?.gait === "fly";
  return `${flies ? forKeys("The wheel changes altitude · ") : ""}${rightClick} adds a waypoint${forKeys(keys)}`;
}

/** @param {string} id @param {Spot} spot */
export function lift(id, { point, free }) {
  const { at } = state.view.tokens[id];
  const [x, y] = centre(at);
  drag = {
    id,
    group: state.group.includes(id) ? state.group : [],
    grip: [point[0] - x, point[1] - y],
    to: at,
    via: [],
    free,
    altitude_ft: drag?.id === id ? drag.altitude_ft : undefined,
  };
}

/** That at which it would end its move. @param {string} id */
export function altitudeOf(id) {
  const planned = drag?.id === id ? (drag.altitude_ft ?? outlookOf(drag).route?.altitude_ft) : undefined;
  return planned ?? state.view.tokens[id].altitude_ft;
}

/** In a drag, or ahead of one. @param {string} id @param {number} feet */
export function setAltitude(id, feet) {
  const { at: to } = state.view.tokens[id];
  if (drag?.id !== id) {
    select(id);
    drag = { id, group: [], grip: [0, 0], to, via: [], free: false, loose: true };
  }
  drag.altitude_ft = feet;
  askRoute(drag);
}

export const awaitsRelease = () => Boolean(drag?.loose) && isCarried();

/** @param {Spot} spot */
export function carry({ point, free }) {
  const held = drag;
  if (!held) return;
  const to = clamped(cellAt([point[0] - held.grip[0], point[1] - held.grip[1]]));
  if (same(to, held.to) && free === held.free) return;
  Object.assign(held, { to, free });
  askRoute(held);
}

/** Which also shows it to the others. @param {Drag} held */
function askRoute(held) {
  const { id: token, to, via, altitude_ft } = held;
  if (isFree(held)) gesture({ type: "rest" });
  else {
    gesture({ type: "drag", token, to, via, altitude_ft }, (reply) => {
      held.answer = { to, altitude_ft, ...reply };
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

/** Whether the token in hand has been carried off its place. */
export function isCarried() {
  const token = drag && state.view.tokens[drag.id];
  if (!drag || !token) return false;
  const { via, to, altitude_ft = token.altitude_ft } = drag;
  return via.length > 0 || !same(to, token.at) || altitude_ft !== token.altitude_ft;
}

/** Where each would stand. A rider is no ghost of its own: its mount goes. @param {Drag} held @returns {Map<string, Cell>} */
function formation({ id, group, to }) {
  const { tokens } = state.view;
  const [from, goal] = [centre(tokens[id].at), centre(to)];
  const movers = [id, ...group].filter((each) => tokens[each]).map(carrierOf);
  return new Map(
    movers.map((each) => {
      const [x, y] = centre(tokens[each].at);
      return [each, cellAt([x + goal[0] - from[0], y + goal[1] - from[1]])];
    }),
  );
}

/** @param {Pen} pen @param {Iterable<[string, Cell]>} goals @param {Tone} tone */
function drawGhosts(pen, goals, tone) {
  const { tokens } = state.view;
  for (const [id, at] of goals) if (tokens[id]) drawDestination(pen, tokens[id], at, "", tone);
}

/** @param {Drag} held @param {boolean} free @returns {Request} */
function commandFor({ id: token, group, to, via, altitude_ft }, free) {
  if (group.length)
    return { type: "move_together", tokens: group, token, to, ...(free ? { free } : { via }) };
  return { token, to, altitude_ft, ...(free ? { type: "place" } : { type: "move", via }) };
}

/** An offer to ride each larger token that it was dropped on. Whether it can is the server's to say. @param {Drag} held */
function mountings({ id, group, to }) {
  const { tokens } = state.view;
  const rider = tokens[carrierOf(id)];
  if (group.length || !rider) return [];
  const landing = new Set(footprint(rider, to).map(key));
  const mounts = layers.filter(
    (other) =>
      carrierOf(other) !== carrierOf(id) &&
      SIZES.indexOf(tokens[other].size) > SIZES.indexOf(rider.size) &&
      tokens[other].cells.some((cell) => landing.has(key(cell))),
  );
  const known = currentReach();
  return mounts
    .toReversed()
    .slice(0, 2)
    .map((on, index) => {
      const mount = () => act({ type: "mount", token: carrierOf(id), on });
      const to = known && !known.refusal && placeBeside(rider, tokens[on], known);
      const use = to && !same(to, rider.at) ? () => act({ type: "move", token: id, to }, mount) : mount;
      return keyedButton(mounts.length > 1 ? `Mount ${tokens[on].name}` : "Mount", "JK"[index], use);
    });
}

/** The cheapest place in reach that touches a mount, for a rider that has to walk up to it. @param {Token} rider @param {Token} mount @param {Reach} reach */
function placeBeside(rider, mount, { nodes }) {
  /** @param {Cell} cell */
  const touches = (cell) => mount.cells.some((other) => distance(centre(cell), centre(other)) < 1.5);
  const near = nodes.filter(({ at, free, cost }) => (free || !cost) && footprint(rider, at).some(touches));
  return near.length ? least(near, ({ cost }) => cost).at : undefined;
}

/** They are shown where they were dropped until the server answers. @param {Drag} held @param {Request} command */
async function setDown(held, command) {
  const goals = formation(held);
  for (const [id, at] of goals) state.dropped.set(id, at);
  changed();
  let { error } = await send(command);
  const placing = commandFor(held, true);
  const walked = command.type !== "place" && !command.free;
  const sent = walked && places(error) ? placing : command;
  if (sent !== command) ({ error } = await send(sent));
  for (const [id, at] of goals) {
    state.dropped.delete(id);
    const now = state.view.tokens[id];
    if (now && !same(now.at, at)) slide(id, [middle(now, at), middle(now)]);
  }
  if (error && state.view.tokens[held.id]) {
    // Where no bent rule would make a walk of it, the GM can still set it down there.
    const lifts = isGM() && sent !== placing && walked && !error.anyway && error.code === "no_route";
    const again = () => setDown(held, lifts ? placing : { ...sent, anyway: true });
    const more = { others: mountings(held), draw: (/** @type {Pen} */ pen) => drawGhosts(pen, goals, "bad") };
    refuse({ ...error, anyway: error.anyway || lifts }, sent, again, more);
  }
  changed();
}

/** @param {Spot} spot */
export function drop(spot) {
  carry(spot);
  release();
}

export function release() {
  const [held, moved] = [drag, isCarried()];
  const free = held !== null && isFree(held);
  cancel();
  if (held && moved) setDown(held, commandFor(held, free));
}

/** @param {Pen} pen */
export function draw(pen) {
  const known = currentReach();
  const token = state.view.tokens[carrierOf(drag?.id ?? state.selected ?? "")];
  if (!token) return;
  const moving = isCarried();
  const alone = !state.group.length && !state.dropped.size;
  if (known && !known.refusal && (moving || known.budget) && alone && countsPoints(token))
    drawReach(pen, token, known, known.budget ?? token.move_points ?? 0, moving);
  if (!drag || !moving) return;
  const { route, text, tone } = outlookOf(drag);
  drawGhosts(pen, [...formation(drag)].slice(1), tone);
  const refusal = tone === "bad" ? text : undefined;
  if (route) drawRoute(pen, token, route, { budget: known?.budget, via: drag.via, refusal });
  else drawDestination(pen, token, drag.to, text, tone);
}

/** What a drop would come to. @param {Drag} held @returns {{route?: Route, text: string, tone: Tone}} */
function outlookOf(held) {
  const [known, token] = [currentReach(), state.view.tokens[held.id]];
  const answer =
    held.answer && same(held.answer.to, held.to) && held.answer.altitude_ft === held.altitude_ft
      ? held.answer
      : null;
  const traced = known && routeIn(known, held.to);
  // A group neither jumps nor climbs a cliff.
  const near = held.group.length && (traced?.fall_ft || traced?.climb) ? null : traced;
  // Only the server knows how the table counts a diagonal, so the length follows a moment behind.
  const told = answer?.result && { ...answer.result, provokes: traced?.provokes };
  const route = told ?? (near ? { ...near, feet: held.answer?.result?.feet } : undefined);
  const refusal = known?.refusal ?? (route ? null : answer?.error);
  if (isFree(held) || places(refusal)) return { text: "place here", tone: "plain" };
  // A cell that one of the group stands on will be free by then.
  if (held.group.length && refusal?.code === "occupied") return { text: "", tone: "route" };
  if (refusal) return { route: refusal.anyway ? route : undefined, text: refusal.message, tone: "bad" };
  return { route, text: route && token ? costOf(token, route, known?.budget) : "", tone: "route" };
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
  const provokes = new Set(reach.start.provokes);
  for (let node = end; node.from.length; ) {
    steps.unshift(node);
    const last = least(before(node), offLine);
    for (const id of node.provokes?.[reach.nodes.indexOf(last)] ?? []) provokes.add(id);
    node = last;
  }
  return {
    cells: [...reach.start.cells, ...steps.map((node) => node.at)],
    cost: end.cost,
    climb: Boolean(end.climb),
    squeezed: end.squeezed,
    fall_ft: end.fall_ft,
    altitude_ft: end.altitude_ft,
    areas: end.areas,
    provokes: [...provokes],
    footing: Math.max(reach.start.footing, ...steps.map((node) => node.footing ?? 0)),
  };
}
