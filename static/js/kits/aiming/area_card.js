// The card of an area that is being aimed.
/** @import {Aim} from "../../core/types.js" */
import { byId, el, quiet } from "../../core/dom.js";
import { state } from "../../core/state.js";
import { coverOf, wayOut } from "../../draw/areas.js";
import { setContents } from "../../ui/contents.js";

/**
 * The card that lists who would be caught.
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
    const name = el("span", ally ? "ally" : "", token.name, ally && " (ally)");
    return el(
      "p",
      {},
      name,
      quiet(outlooks[id] ?? (coverOf(plight) || (aim?.ways_out ? wayOut(plight) : ""))),
    );
  });
  setContents(card, [
    el("p", {}, el("strong", {}, aim.name ?? "Area"), quiet(detail)),
    ...(rows.length ? rows : [quiet("Nobody is caught.")]),
    ...controls,
  ]);
}
