// Keeps `state.bar` up with the token in hand.
import { latestOnly } from "../core/link.js";
import { actor, changed, state, whenNew } from "../core/state.js";
import { ruleKit } from "../ui/kits.js";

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
  const unseen = state.bar?.volatile && state.view.seq;
  return [state.link, tokens, turn, pending, fixtures, walls, terrain, scene, table, unseen || 0];
}

/** Null while it is on its way. */
export const barInHand = () => (state.bar?.token === actor()?.[0] ? state.bar : null);

export function watchBar() {
  // A button may tell of what the kit keeps, which is in no view.
  whenNew(() => [actor()?.[0], ...(ruleKit.watch?.() ?? []), ...situation()], fetchBar);
}
