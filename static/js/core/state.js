/** @import {Afar, Bar, Button, Cell, Gesture, Point, Token, View} from "./types.js" */

/** All that the screen is drawn from. Change it, then call `changed`. */
export const state = {
  // Set before anything is drawn.
  view: /** @type {View} */ (/** @type {unknown} */ (null)),
  /** The rule set's kit is playing a patch, so `view` is a moment on the way to the true one. */
  revealing: false,
  /** A replay has no line to the table: its link is "past". */
  link: /** @type {"up" | "down" | "crowded" | "gone" | "past"} */ ("up"),
  /** Why the server cannot open this table, if it has said. */
  unavailable: "",
  online: /** @type {string[]} */ ([]),
  unsent: /** @type {import("./unsent.js").Unsent[]} */ ([]),
  /** For the GM: who is asking for a seat back. */
  claims: /** @type {{id: number, seat: string, code: string}[]} */ ([]),
  /** For the GM: the latest news of the server's tunnel. */
  tunnel: /** @type {{phase: string, troubled: boolean, stamp: number} | null} */ (null),
  tool: "select",
  /** A sheet's own action needs none of the tool's options. */
  showOptions: true,
  selected: /** @type {string | null} */ (null),
  /** All that are selected, if they are several. `selected` is then one of them. */
  group: /** @type {string[]} */ ([]),
  /** The token that was selected by a click, so that a number typed next is its damage. */
  clicked: /** @type {string | null} */ (null),
  selectedWall: /** @type {string | null} */ (null),
  /** The action whose target is being chosen. */
  aimed: /** @type {Button | null} */ (null),
  freeMove: false,
  /** The GM has asked to see as the selected token does, and what that is once it has come. */
  throughEyes: false,
  eyes: /** @type {(Pick<View, "sight" | "explored" | "light"> & {tokens: string[]}) | null} */ (null),
  /** The action bar, as last fetched, and whose it is. */
  bar: /** @type {(Bar & {token: string}) | null} */ (null),
  /** How far the server is with an upload. */
  progress: /** @type {{share: number} | null} */ (null),
  /** The point at the canvas's top left, and pixels to a cell. */
  camera: { x: 0, y: 0, scale: 48 },
  /** What each other seat is dragging, measuring or aiming. */
  gestures: /** @type {Map<string, Gesture>} */ (new Map()),
  /** Tokens shown where they were dropped, until the server answers. */
  dropped: /** @type {Map<string, Cell>} */ (new Map()),
  motions: /** @type {Map<string, {path: Point[], start: number, duration: number}>} */ (new Map()),
};

/** @type {(() => void)[]} */
const painters = [];
let due = false;

/** Call `paint` on each frame in which something changed. @param {() => void} paint */
export function onChange(paint) {
  painters.push(paint);
}

/**
 * Like `onChange`, but only when one of the values that `watch` lists is new. It also runs in a
 * background tab, which gets no frames.
 * @param {() => unknown[]} watch
 * @param {() => void} paint
 */
export function whenNew(watch, paint) {
  /** @type {unknown[] | null} */
  let seen = null;
  watchers.push(() => {
    const now = watch();
    if (seen?.length === now.length && seen.every((value, index) => value === now[index])) return;
    seen = now;
    paint();
  });
}

/** @type {(() => void)[]} */
const watchers = [];

export function changed() {
  if (!state.view) return;
  for (const watcher of watchers) watcher();
  if (due) return;
  due = true;
  requestAnimationFrame(() => {
    due = false;
    for (const paint of painters) paint();
  });
}

// What a plain move may change in a token. No list of tokens shows any of it.
const ON_THE_MOVE = new Set(["at", "cells", "move_points_left", "used", "tags"]);

/** All else about it, as text. @param {Token | undefined} token */
export const standingStill = (token) =>
  JSON.stringify(Object.entries(token ?? {}).filter(([name]) => !ON_THE_MOVE.has(name)));

/** @type {Record<"kept" | "latest", View["tokens"]>} */
const casts = { kept: {}, latest: {} };

/** For `whenNew`: a value that is new whenever the tokens are, unless they have only moved. */
export function cast() {
  const [before, now] = [casts.latest, state.view.tokens];
  /** @param {string} id */
  const differs = (id) => before[id] !== now[id] && standingStill(before[id]) !== standingStill(now[id]);
  if (before !== now && [before, now].some((tokens) => Object.keys(tokens).some(differs))) casts.kept = now;
  casts.latest = now;
  return casts.kept;
}

export const isGM = () => state.view.you.role === "gm";
export const isSpectator = () => state.view.you.role === "spectator";
export const players = () => Object.entries(state.view.seats).filter(([, { role }]) => role === "player");
export const isWatching = () => isSpectator() || state.link === "past";

/** @param {string | null} id @param {string[]} group With the others that are selected. */
export function select(id, group = []) {
  state.selected = id;
  state.group = group.length > 1 ? group : [];
  state.selectedWall = state.clicked = null;
  changed();
}

/** Those of the selected tokens that this seat can act for. */
export const selection = () =>
  (state.group.length ? state.group : [state.selected ?? ""]).filter((id) => state.view.tokens[id]?.yours);

/** Keep whoever is in hand there, if they are among these. @param {string[]} ids */
export const selectAll = (ids) => select(ids.find((id) => id === state.selected) ?? ids[0] ?? null, ids);

/** Add a token to the selection, or take it out. @param {string} id */
export function toggleSelected(id) {
  const now = selection();
  selectAll(now.includes(id) ? now.filter((each) => each !== id) : [...now, id]);
}

/** "Goblin" for "Goblin 3". @param {{name: string}} token */
export const kindOf = ({ name }) => name.replace(/ \d+$/, "");

/** This seat's tokens that are like one, itself among them. @param {Token} token */
export function likeOf(token) {
  const [{ tokens }, kind] = [state.view, kindOf(token)];
  const alike = (/** @type {Token} */ other) =>
    other.yours && !other.away && other.side === token.side && kindOf(other) === kind;
  return Object.keys(tokens).filter((id) => alike(tokens[id]));
}

/** @param {string} id */
export const fights = (id) => Boolean(state.view.turn?.order.some(({ token }) => token === id));

/** A token on this floor or another. @param {string} id @returns {Afar} */
export const anywhere = (id) => state.view.tokens[id] ?? state.view.elsewhere[id];

/** Whether a token's move is this seat's to make. The GM may make a player's, but is not expected to. @param {string} id */
export function plays(id) {
  const { players } = anywhere(id);
  return !isWatching() && (players.length ? players.includes(state.view.you.seat) : isGM());
}

/** The token that this seat's actions are for. @returns {[string, Token] | null} */
export function actor() {
  const { tokens, turn, you } = state.view;
  // A player's own hero comes before a pet that they share.
  const ids = isGM() ? [] : Object.keys(tokens);
  const own = [ids.find((id) => tokens[id].owner === you.seat && !tokens[id].everyone), ...ids];
  const id = [state.selected, turn?.token, ...(turn?.up.filter(plays) ?? []), ...own].find(
    (each) => each && tokens[each]?.yours,
  );
  return id ? [id, tokens[id]] : null;
}

/** Switches that belong to this browser, and not to the seat. @type {Record<string, string>} */
const PREFERENCES = { chime: "off", follow: "on", floors: "on" };

/** @param {string} name */
export const isOn = (name) => (localStorage.getItem(name) ?? PREFERENCES[name]) === "on";

/** @param {string} name @param {boolean} on */
export const switchTo = (name, on) => localStorage.setItem(name, on ? "on" : "off");
