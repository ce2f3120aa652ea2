// The camera's own moves, towards what a seat should be looking at.
/** @import {Cell, Cue, Token, View} from "../core/types.js" */

import { grown, holds } from "../core/boxes.js";
import {
  bringIntoView,
  COMFORTABLE,
  canvas,
  closeInOn,
  contain,
  followable,
  rig,
  screenBox,
  toMat,
  toScreen,
} from "../core/camera.js";
import { byId, find, intercept } from "../core/dom.js";
import { centre, middle, same } from "../core/grid.js";
import { radiusOf } from "../core/stacks.js";
import { actor, isGM, isOn, isWatching, plays, state } from "../core/state.js";
import { fieldInUse } from "../core/typing.js";
import { ruleKit } from "../ui/kits.js";

// Whoever has just moved the camera is looking at something of their own.
const LEFT_ALONE_MS = 5000;

const PHONE = matchMedia("(max-width: 760px), (max-height: 500px)");

/** The pixels of the mat, from top to bottom, that neither the banner nor the bar lies over. */
function clearBand() {
  const mat = canvas.getBoundingClientRect();
  const [notices, bar] = [byId("banner"), byId("actions")].map((each) => each.getBoundingClientRect());
  return [notices.height ? notices.bottom - mat.top : 0, (bar.height ? bar.top : mat.bottom) - mat.top];
}

/** @param {Token} token @param {number[]} band */
function isWithin(token, [top, bottom]) {
  const [[x, y], radius] = [toScreen(middle(token)), radiusOf(token) * state.camera.scale];
  return x > 0 && x < canvas.clientWidth && y - radius >= top && y + radius <= bottom;
}

/** A phone's bar can be a third of its mat. @param {Token} token */
function uncover(token) {
  const [top, bottom] = clearBand();
  if (PHONE.matches && !isWithin(token, [top, bottom]))
    contain([middle(token)], radiusOf(token) + 0.6, state.camera.scale, top, canvas.clientHeight - bottom);
}

/** @param {Token} token */
function show(token) {
  bringIntoView(middle(token));
  uncover(token);
}

/** On a phone, bring all of an area into what its card has left of the mat. @param {Cell[]} cells @param {number} scale The closest wanted. */
export function frameArea(cells, scale = state.camera.scale) {
  const [[top, bottom], points] = [clearBand(), cells.map(centre)];
  /** @type {import("../core/boxes.js").Box} */
  const clear = [toMat([0, top]), toMat([canvas.clientWidth, bottom])];
  if (PHONE.matches && !points.every((point) => holds(grown(clear, -0.5), point)))
    contain(points, 0.7, scale, top, canvas.clientHeight - bottom);
}

/** The tokens that this seat has its eye on, the foremost first. A player with nothing to do watches whoever acts. */
function watched() {
  const { tokens, turn, prompts } = state.view;
  const due = [...(turn?.up ?? []), ...Object.values(prompts).map(({ token }) => token)];
  const others = turn && !isGM() && !due.some(plays) ? [turn.token, ...turn.up] : [];
  return [...others, actor()?.[0]].flatMap((id) => tokens[id ?? ""] ?? []);
}

/** When a panel, a card or the bar grows over the token that is being watched, the mat moves out from under it. */
export function keepActorInSight() {
  let [band, pressed] = [clearBand(), false];
  function check() {
    // The mat must not move under a finger.
    if (pressed) return;
    const token = watched().find((each) => isWithin(each, band));
    band = clearBand();
    // An aim keeps its own target in sight, and a token that was panned away from is not wanted.
    if (token && state.tool === "select") uncover(token);
  }
  canvas.addEventListener("pointerdown", () => {
    pressed = true;
  });
  intercept(window, ["pointerup", "pointercancel"], () => {
    pressed = false;
    setTimeout(check);
  });
  const observer = new ResizeObserver(check);
  for (const each of [canvas, byId("actions"), find(".notices", HTMLElement)]) observer.observe(each);
}

/** When the move passes to one of this seat's tokens, put it in hand. @param {View | null} before */
export function followTurn(before) {
  const { tokens, turn } = state.view;
  /** @param {View["turn"] | undefined} each */
  const moment = (each) => each && `${each.round} ${each.slot ?? each.up}`;
  if (!turn || moment(before?.turn) === moment(turn)) return;
  // A sheet or a card that is being filled in is that of the token in hand, which so stays there.
  if (before && fieldInUse()?.closest("[data-panel=sheet], #actions, .intent")) return;
  // Several that were picked by hand stay so, unless the fight begins or it is their turn that has ended.
  if (state.group.length && before?.turn && !before.turn.up.some((id) => state.group.includes(id))) return;
  const choice = turn.up.filter((id) => tokens[id] && plays(id));
  const next = choice.find((id) => id === state.selected) ?? choice[0] ?? turn.token;
  if (!next || !tokens[next]?.yours || isWatching()) return;
  state.selected = next;
  state.group = [];
  state.clicked = null;
  if (before) show(tokens[next]);
}

/** A player's first hero is looked at as it would have been on joining with it. @param {View} before */
export function followNewHero(before) {
  /** @param {View} view */
  const heroIn = ({ tokens }) => Object.values(tokens).find(({ yours, everyone }) => yours && !everyone);
  const hero = heroIn(state.view);
  if (!hero || heroIn(before) || isWatching()) return;
  if (state.camera.scale < COMFORTABLE) closeInOn(middle(hero));
  show(hero);
}

/** A player whose token has been moved off the screen would be left looking at fog. @param {View} before */
export function followMoved(before) {
  const [id, token] = actor() ?? [];
  const old = before.tokens[id ?? ""];
  if (token && old && !same(old.at, token.at) && !state.dropped.has(id ?? "")) show(token);
}

/** Where things have just happened, or else are about to. @param {View | null} before @param {Cue[]} cues */
export function whereItHappens(before, cues) {
  const { tokens, turn, pending, prompts } = state.view;
  const moved = Object.keys(tokens).filter(
    (id) => before?.tokens[id] && !same(before.tokens[id].at, tokens[id].at),
  );
  const waiting = Object.values(pending);
  const ids = [
    ...moved,
    ...cues.flatMap(({ token, target }) => [token, target]),
    ...Object.values(prompts).map(({ token }) => token),
    ...(ruleKit.involved?.() ?? []),
    ...(turn?.up ?? []),
  ];
  const cells = [...cues, ...waiting].flatMap((each) => each.cells ?? []);
  const points = [...ids.flatMap((id) => (tokens[id] ? [middle(tokens[id])] : [])), ...cells.map(centre)];
  if (points.length || before?.scene.id === state.view.scene.id) return points;
  return Object.values(tokens).flatMap((token) => (token.owner ? [middle(token)] : []));
}

/** A phone shows a corner of the fight, and would miss the others' turns. @param {View} before @param {Cue[]} cues */
export function followFight(before, cues) {
  const { turn } = state.view;
  const busy = state.tool !== "select" || performance.now() - rig.touchedAt < LEFT_ALONE_MS;
  if (!turn || turn.up.some(plays) || busy || !isOn("follow")) return;
  if (turn === before.turn && !cues.length) return;
  const [points, inSight] = [whereItHappens(before, cues), grown(screenBox(), -0.5)];
  if (points.every((point) => holds(inSight, point))) return;
  contain(points, 2, followable(), 50, 100);
}
