// The draft on the mat: its walks and areas, and picking a place or a token for a card.
/** @import {Cell, Pen, Spot, Steering, Token, Tool} from "battlemat/sdk.js" */
/** @import {Pick} from "./types.js" */
import {
  ARROWS,
  canvas,
  changed,
  contain,
  disc,
  distance,
  drawBlast,
  drawDestination,
  drawTrail,
  fillCells,
  find,
  label,
  least,
  middle,
  nextToward,
  radiusOf,
  same,
  state,
  strokeOutline,
  TONES,
  tokenAt,
} from "battlemat/sdk.js";
import { chain, draft, lay, revise, stepBack, wanting } from "./planner_draft.js";
import { rowsOf } from "./rows.js";

/** @typedef {{to?: Cell, token?: string}} Mark */

// The fewest pixels to a cell that a finger can pick from.
const FINGER = 34;

/** What the pointer or the arrow keys are on. @type {Mark} */
let aimed = {};
/** The card that dragging the token would lay. @type {Pick | undefined} */
let carried;

const writer = () => state.view.tokens[draft?.token ?? ""];

/** The card whose place or token is being picked. */
export function picking() {
  const pick = carried ?? wanting();
  return pick?.needs_words || !writer() ? undefined : pick;
}

export const aimedPlace = () => picking()?.places.find((at) => aimed.to && same(at, aimed.to));

/** @param {Mark} mark */
export function pointAt(mark) {
  if (mark.to === aimed.to && mark.token === aimed.token) return;
  aimed = mark;
  changed();
}

/** Where the laid cards leave the token. */
const standpoint = () => draft?.answer?.laid.flatMap(({ walk }) => walk).at(-1) ?? writer().at;

/** @param {Spot} spot @returns {Mark} */
function markAt(spot) {
  const [pick, token] = [picking(), tokenAt(spot)];
  if (token && pick?.tokens.includes(token)) return { token };
  if (!pick?.places.length) return {};
  const own = writer();
  /** @param {Cell} at */
  const gap = (at) => distance(middle(own, at), spot.point);
  const to = least(pick.places, gap);
  return gap(to) < 0.75 ? { to } : {};
}

export function letGo() {
  [carried, aimed] = [undefined, {}];
}

/** @param {Mark} mark */
function choose({ to, token }) {
  const picks = carried ? [carried] : chain();
  const field = picking()?.token_field ?? "";
  letGo();
  if (to || token) lay(to ? { to } : { [field]: token }, picks);
  else revise({ said: "That is not on offer. Pick one that is marked on the mat." });
}

/** Dragging the writer's token lays its move, since an ordinary drag would show on every screen. */
function liftWriter() {
  carried = draft?.answer?.deck.find((pick) => pick.places.length && !pick.why_not);
  return Boolean(carried);
}

/** It stands in for the tool in hand while something is being picked. @type {Tool} */
const picker = {
  hint: () => "",
  down: () => false,
  move(spot) {
    pointAt(markAt(spot));
    canvas.style.cursor = aimed.to || aimed.token ? "pointer" : "";
  },
  up(spot) {
    if (tokenAt(spot) === draft?.token) picker.cancel?.();
    else choose(markAt(spot));
  },
  tap: (spot) => choose(markAt(spot)),
  cancel() {
    if (!carried) stepBack();
    letGo();
    return true;
  },
  key({ key }) {
    if (!Object.hasOwn(ARROWS, key)) return false;
    const to = nextToward(picking()?.places ?? [], aimedPlace() ?? standpoint(), ARROWS[key]);
    if (to) pointAt({ to });
    return true;
  },
};

/** @returns {Steering | null} */
export const steering = () =>
  draft && { token: draft.token, lift: liftWriter, tool: picking() && picker, cell: aimedPlace() };

/** Show what there is to pick from, or else who is in the exchange and where the plan leads. */
export function frameDraft() {
  const [own, pick, { tokens, prompts, pending }] = [writer(), picking(), state.view];
  if (!own) return;
  const rows = rowsOf(pending[prompts[draft?.prompt ?? ""]?.pending] ?? {});
  const ids = pick ? pick.tokens : rows.map(({ token }) => token);
  const others = ids.flatMap((id) => (tokens[id] ? [middle(tokens[id])] : []));
  const points = pick?.places.length ? pick.places.map((at) => middle(own, at)) : others;
  const all = [middle(own, standpoint()), ...points];
  // Notices cover the top of the mat, except while something is being picked.
  const covered = pick ? 0 : (find(".notices", HTMLElement).offsetHeight + 30) / state.camera.scale;
  all.push([all[0][0], Math.min(...all.map(([, y]) => y)) - covered]);
  const smallest = matchMedia("(pointer: coarse)").matches ? FINGER : 0;
  contain(all, pick?.places.length ? 0.5 : 1.5, Math.max(smallest, state.camera.scale));
}

/** @param {Pen} pen @param {Token} own @param {Pick} pick */
function drawOffered(pen, own, pick) {
  fillCells(pen, pick.places, "#3b82f62e");
  if (pick.places.length) strokeOutline(pen, pick.places, "#2563c9cc", 0.04);
  for (const at of pick.places) disc(pen, middle(own, at), 0.07, "#fff", TONES.route, 0.035);
  for (const id of pick.tokens) {
    const token = state.view.tokens[id];
    if (!token) continue;
    const [[x, y], radius] = [middle(token), radiusOf(token) + 0.14];
    disc(pen, [x, y], radius, null, TONES.good, aimed.token === id ? 0.14 : 0.07);
    const text = `${pick.label}${pick.places.length ? " after" : ":"} ${token.name}`;
    if (aimed.token === id) label([x, y - radius], text, "good");
  }
  const to = aimedPlace();
  if (to) drawDestination(pen, own, to, `${pick.label} here`, "route");
}

/** @param {Pen} pen */
export function drawDraft(pen) {
  const [own, pick] = [writer(), picking()];
  if (!own) return;
  for (const [index, card] of draft?.answer?.laid.entries() ?? []) {
    if (card.cells.length) drawBlast(pen, { cells: card.cells, sheltered: [] });
    if (card.walk.length < 2) continue;
    const tone = card.problem ? "bad" : "route";
    const text = `${index + 1} · ${card.label}`;
    drawTrail(pen, own, card.walk, tone);
    drawDestination(pen, own, card.walk[card.walk.length - 1], text, tone);
  }
  if (pick) drawOffered(pen, own, pick);
}
