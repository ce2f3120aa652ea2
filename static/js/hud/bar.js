// Keeps `state.bar` up with the token in hand.
import { cards } from "../kits.js";
import { latestOnly } from "../link.js";
import { actor, changed, state, whenNew } from "../state.js";

const askActions = latestOnly();

function fetchBar() {
  const token = actor()?.[0];
  if (!token || state.link !== "up") return;
  askActions({ type: "actions", token }, ({ result, error }) => {
    if (actor()?.[0] !== token || error?.code === "offline") return;
    const bar = { buttons: [], detail: "", allowances: [], bands: [], ...result, token };
    if (JSON.stringify(bar) === JSON.stringify(state.bar)) return;
    state.bar = bar;
    changed();
  });
}

/** All that the rules may go by in saying what a token can do. */
export function situation() {
  const { tokens, turn, pending, fixtures, walls, terrain, scene, table } = state.view;
  return [state.link, tokens, turn, pending, fixtures, walls, terrain, scene, table];
}

/** Null while it is on its way. */
export const barInHand = () => (state.bar?.token === actor()?.[0] ? state.bar : null);

export function watchBar() {
  // Saved cards are in no view, but a button may tell of them.
  whenNew(() => [actor()?.[0], cards.now?.draft?.key, ...situation()], fetchBar);
}
