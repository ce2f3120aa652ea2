// Keeps `state.bar` up with the token in hand.
/** @import {Button} from "../core/types.js" */
import { latestOnly } from "../core/link.js";
import { actor, changed, state, whenNew } from "../core/state.js";
import { ruleKit } from "../ui/kits.js";

/** What a brief answer leaves out. @type {Button} */
export const PLAIN_BUTTON = {
  ...{ label: "", command: { type: "" }, needs: null, why_not: null, minor: false, group: null },
  ...{ hint: "", asks: "What do you do?", urgent: false, reach: null, dice: true },
};
const askActions = latestOnly();

function fetchBar() {
  const token = actor()?.[0];
  if (!token || state.link !== "up") return;
  askActions({ type: "actions", token, brief: true }, ({ result, error }) => {
    if (actor()?.[0] !== token || error?.code === "offline") return;
    const buttons = (result?.buttons ?? []).map((/** @type {Button} */ it) => ({ ...PLAIN_BUTTON, ...it }));
    const bar = { detail: "", allowances: [], bands: [], ...result, buttons, token };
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

let latest = { seq: 0, changes: 0 };

/** A count of the changes, of any kind, that have come while a volatile bar was in hand. */
export function unseenChanges() {
  const { seq } = state.view;
  if (seq !== latest.seq) latest = { seq, changes: latest.changes + Number(Boolean(state.bar?.volatile)) };
  return latest.changes;
}

/** Null while it is on its way. */
export const barInHand = () => (state.bar?.token === actor()?.[0] ? state.bar : null);

export function watchBar() {
  // A button may tell of what the kit keeps, which is in no view.
  whenNew(() => [actor()?.[0], ...(ruleKit.watch?.() ?? []), ...situation(), unseenChanges()], fetchBar);
}
