// The card that lists who an area would catch.
/** @import {Aim, Plight} from "../types.js" */
import { byId, el, quiet } from "../dom.js";
import { state } from "../state.js";

/** @param {Plight} plight @param {number | null} difficulty */
export function wayOut(plight, difficulty = null) {
  if (plight.escape_ft === null) return "no way out";
  const bonus = plight.difficulty_bonus ?? 0;
  const walk = `${plight.escape_ft} ft ${plight.escape_to === "clear" ? "out" : "to cover"}`;
  return `${walk} · ${difficulty === null ? `+${bonus}` : `needs ${difficulty + bonus}`}`;
}

/** @param {Plight} plight */
export const coverOf = (plight) =>
  plight.cover === "none" ? "" : `${plight.cover} cover · ${plight.reason}`;

/**
 * @param {Aim | null} aim
 * @param {{difficulty?: number | null, side?: string, controls?: (HTMLElement | false)[]}} about
 */
export function showAim(aim, { difficulty = null, side, controls = [] } = {}) {
  const card = byId("aim");
  card.hidden = !aim;
  if (!aim) return;
  const caught = Object.entries(aim.tokens).filter(([id]) => state.view.tokens[id]);
  const rows = caught.map(([id, plight]) => {
    const token = state.view.tokens[id];
    const ally = token.side === side;
    const name = el("span", { className: ally ? "ally" : "" }, token.name, ally && " (ally)");
    const fate =
      plight.cover === "half" ? `half cover · ${wayOut(plight, difficulty)}` : wayOut(plight, difficulty);
    return el("p", {}, name, quiet(plight.cover === "full" ? "sheltered" : fate));
  });
  const size = `${aim.radius_ft} ft ${aim.shape}${difficulty === null ? "" : ` · difficulty ${difficulty}`}`;
  card.replaceChildren(
    el("p", {}, el("strong", {}, aim.name ?? "Area"), quiet(size)),
    ...(rows.length ? rows : [quiet("Nobody is caught.")]),
    el("div", { className: "row" }, ...controls),
  );
}
