// Duel in the browser. This much comes with the page, and the cards when they are first needed.
/** @import {Patch, RuleKit, View} from "battlemat/sdk.js" */
/** @import {Row} from "./types.js" */
import { changed, fetchRecording, lazyKit, present, state, whenNew } from "battlemat/sdk.js";

// After more commands than this, a missed reveal is a matter for "Since you left".
const RECENT = 30;

const cards = lazyKit(
  () => import("./cards.js"),
  ...["cards", "planner", "reveal"].map((name) => new URL(`css/${name}.css`, import.meta.url).href),
);

/** Views that wait for the cards. @type {[View, Patch | null][]} */
const held = [];

/** @param {View} view */
const storageKey = ({ you }) => `watched ${you.seat}`;

/** @param {Patch | null} patch */
const reveals = (patch) => patch?.cues.some(({ kind }) => kind === "cards");

export function involved() {
  const rows = Object.values(state.view.pending).flatMap((each) => /** @type {Row[]} */ (each.rows ?? []));
  return rows.map(({ token }) => token);
}

const hasCards = () =>
  involved().length > 0 || Object.values(state.view.prompts).some(({ editor }) => editor);

export function prepare() {
  whenNew(
    () => [state.view.pending, state.view.prompts],
    () => hasCards() && cards.load(),
  );
  // While cards play, the view on the screen is still the one from before them.
  whenNew(
    () => [state.view.seq],
    () => state.link === "past" || sessionStorage.setItem(storageKey(state.view), `${state.view.seq}`),
  );
}

/** A reveal that this tab was offline for, or was reloaded in, plays when the tab is back. @param {View} view */
async function catchUp(view) {
  const watched = Number(sessionStorage.getItem(storageKey(view)));
  if (!watched || watched >= view.seq || !view.log.some((line) => "beat" in line)) return;
  const { recording } = await fetchRecording({ first: Math.max(watched, view.seq - RECENT), last: view.seq });
  const frames = recording?.frames ?? [];
  const index = frames.findLastIndex(({ patch }) => reveals(patch));
  const [before, after] = [frames[index - 1], frames[index]];
  if (after?.patch) (await cards.load())?.playMissed(before.view, after.view, after.patch);
}

/** @param {View} view @param {Patch | null} patch */
const pass = (view, patch) =>
  cards.now ? cards.now.receive(view, patch) : present(view, patch?.cues ?? null);

/** @param {View} view @param {Patch | null} patch */
export async function receive(view, patch) {
  if (!patch && state.link !== "past") catchUp(view);
  if (!held.length && (cards.now || !reveals(patch))) return pass(view, patch);
  held.push([view, patch]);
  await cards.load();
  for (const news of held.splice(0)) pass(...news);
  changed();
}

/** @param {boolean} clear */
export function skip(clear) {
  cards.now?.skip();
  if (clear) cards.now?.putAway();
}

/** @type {RuleKit["needs"]} */
export const needs = { planner: async (token, button) => (await cards.load())?.writeAhead(token, button) };

/** @type {RuleKit["card"]} */
export const card = (pending) => cards.now?.lockedCards(pending) ?? [];

/** @type {RuleKit["watch"]} */
export const watch = () => [cards.now?.draft?.key, cards.now?.written];

/** @type {RuleKit["draw"]} */
export const draw = (pen) => cards.now?.drawDraft(pen);

/** @type {RuleKit["steering"]} */
export const steering = () => cards.now?.steering() ?? null;
