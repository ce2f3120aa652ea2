// The card of an area that is being aimed.
/** @import {Aim} from "../../core/types.js" */
import { byId, el, quiet } from "../../core/dom.js";
import { state } from "../../core/state.js";
import { coverOf, heightOf, wayOut } from "../../draw/areas.js";
import { setContents } from "../../ui/contents.js";

const MISSED = { above: "above it", below: "below it", spared: "spared" };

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
  const missed = Object.entries(aim.missed ?? {})
    .filter(([id]) => state.view.tokens[id])
    .map(([id, why]) => el("p", "missed", quiet(state.view.tokens[id].name), quiet(MISSED[why])));
  setContents(card, [
    el(
      "p",
      {},
      el("strong", {}, aim.name ?? "Area"),
      quiet([heightOf(aim), detail].filter(Boolean).join(" · ")),
    ),
    ...(rows.length ? rows : [quiet("Nobody is caught.")]),
    ...missed,
    ...controls,
  ]);
}
