// The card of an area that is being aimed.
/** @import {Aim, Plight} from "../../core/types.js" */
import { byId, el, quiet } from "../../core/dom.js";
import { kindOf, state } from "../../core/state.js";
import { coverOf, heightOf, wayOut } from "../../draw/areas.js";
import { setContents } from "../../ui/contents.js";
import { phrases } from "./card_rows.js";

const MISSED = { above: "above it", below: "below it", spared: "spared" };

/** The mat has only a shield for cover, so the card says what gives it. @param {string | undefined} outlook @param {Plight} plight */
function withCover(outlook, plight) {
  const rest = outlook?.replace(`${plight.cover} cover · `, "");
  return [coverOf(plight), rest].filter(Boolean).join(" · ");
}

/** Left as it is where that would be a guess. @param {string} kind */
function plural(kind) {
  if (/(wolf|elf)$/i.test(kind)) return `${kind.slice(0, -1)}ves`;
  return /([sxzfyh]|man|\W)$| of /.test(kind) ? kind : `${kind}s`;
}

/** Those of a kind with the same outlook share a row: "Goblins 1, 2, 4". @param {{name: string, ally: boolean, words: string}[]} rows */
function merged(rows) {
  /** @type {Map<string, typeof rows>} */
  const alike = new Map();
  for (const row of rows) {
    const key = JSON.stringify([kindOf(row), kindOf(row) === row.name, row.ally, row.words]);
    alike.set(key, [...(alike.get(key) ?? []), row]);
  }
  return [...alike.values()].map((same) => {
    const [kind, count] = [kindOf(same[0]), same.length];
    const numbers = same.map(({ name }) => name.slice(kind.length + 1)).sort((a, b) => Number(a) - Number(b));
    const several = numbers[0] ? `${plural(kind)} ${numbers.join(", ")}` : `${kind} × ${count}`;
    return { ...same[0], count, name: count > 1 ? several : same[0].name };
  });
}

/**
 * The card that lists who would be caught.
 * @param {Aim | null} aim
 * @param {{detail: string, outlooks: Record<string, string>, side?: string, controls: (HTMLElement | false)[]}} about
 */
export function showAim(aim, { detail, outlooks, side, controls }) {
  const card = byId("aim");
  card.hidden = !aim;
  if (!aim) return;
  const { tokens } = state.view;
  const caught = Object.entries(aim.tokens)
    .filter(([id]) => tokens[id])
    .map(([id, plight]) => ({
      name: tokens[id].name,
      ally: tokens[id].side === side,
      words: withCover(outlooks[id], plight) || (aim.ways_out ? wayOut(plight) : ""),
    }));
  const rows = merged(caught).map(({ name, ally, words, count }) =>
    el(
      "p",
      {},
      el("span", ally ? "ally" : "", name, ally && (count > 1 ? " (allies)" : " (ally)")),
      phrases(words),
    ),
  );
  const passed = Object.entries(aim.missed ?? {})
    .filter(([id]) => tokens[id])
    .map(([id, why]) => ({ name: tokens[id].name, ally: false, words: MISSED[why] }));
  const missed = merged(passed).map(({ name, words }) => el("p", "missed", quiet(name), quiet(words)));
  setContents(card, [
    el(
      "p",
      {},
      el("strong", {}, aim.name ?? "Area"),
      phrases([heightOf(aim), detail].filter(Boolean).join(" · ")),
    ),
    ...(rows.length ? rows : [quiet("Nobody is caught.")]),
    ...missed,
    ...controls,
  ]);
}
