// The card that lists who an area would catch.
/** @import {Aim, Plight} from "../types.js" */
import { byId, el, quiet } from "../dom.js";
import { state } from "../state.js";
import { refill } from "./refill.js";

/** @param {Plight} plight */
export function wayOut({ escape_ft, escape_to, difficulty_bonus }) {
  if (escape_ft === null) return "no way out";
  return `${escape_ft} ft ${escape_to === "clear" ? "out" : "to cover"} · +${difficulty_bonus}`;
}

/** @param {Plight} plight */
export const coverOf = (plight) =>
  plight.cover === "none" ? "" : `${plight.cover} cover · ${plight.reason}`;

/**
 * @param {Aim | null} aim
 * @param {{detail: string, outlooks: Record<string, string>, side?: string, controls: (HTMLElement | false)[]}} about
 */
export function showAim(aim, { detail, outlooks, side, controls }) {
  const card = byId("aim");
  card.hidden = !aim;
  if (!aim) return;
  const caught = Object.entries(aim.tokens).filter(([id]) => state.view.tokens[id]);
  const rows = caught.map(([id, plight]) => {
    const token = state.view.tokens[id];
    const ally = token.side === side;
    const name = el("span", { className: ally ? "ally" : "" }, token.name, ally && " (ally)");
    return el("p", {}, name, quiet(outlooks[id] ?? (coverOf(plight) || wayOut(plight))));
  });
  refill(card, [
    el("p", {}, el("strong", {}, aim.name ?? "Area"), quiet(detail)),
    ...(rows.length ? rows : [quiet("Nobody is caught.")]),
    ...controls,
  ]);
}
