// The card of the action in hand.
/** @import {Button, Preview} from "../../core/types.js" */
import { button, byId, el, quiet } from "../../core/dom.js";
import { state } from "../../core/state.js";
import { anywayButton } from "../../ui/act.js";
import { setContents } from "../../ui/contents.js";
import { realDice } from "../../ui/inputs.js";
import { chosenIn, rowFor, showValue } from "./card_inputs.js";
import { phrases } from "./card_rows.js";

/**
 * @typedef {object} Card
 * @property {Button} action
 * @property {string} subject Whom or what it is aimed at.
 * @property {string[]} others The tokens that share its cells, which a finger may have meant.
 * @property {string[]} picked Those chosen so far, of several.
 * @property {Preview | null} preview
 * @property {boolean} held
 * @property {Record<string, string>} typed
 *
 * @typedef {{revise(): void, commit(anyway?: boolean): void, close(): void, aimAt(id: string): void, unpick(): void}} Presses
 */

const MOST_OTHERS = 8;
const NARROW = matchMedia("(max-width: 760px)");
/** @type {Record<string, string>} */
const WANTED = {
  place: "a token or a place",
  cell: "a place",
  corner: "a place",
  line: "where it starts",
};

const [facts, form, foot] = ["facts", "choices", "foot"].map((className) => el("div", className));
// These two stay as they were left from one card to the next, as for a table that rolls real dice.
const [seldom, text] = [el("div", "choices"), el("div", "text")];
const options = el("details", {}, el("summary", {}, "Options"), seldom);
const rules = el("details", {}, el("summary", {}, "Rules"), text);
const folds = el("div", "folds", options, rules);

/** A row stays in the page for as long as its input is offered, so typing is never disturbed. */
let built = {
  typed: /** @type {Record<string, string>} */ ({}),
  rows: /** @type {Map<string, HTMLElement>} */ (new Map()),
};

/** @param {HTMLElement} box @param {HTMLElement[]} wanted */
function keepRows(box, wanted) {
  for (const row of [...box.children]) if (!wanted.some((each) => each === row)) row.remove();
  for (const [index, row] of wanted.entries())
    if (box.children[index] !== row) box.insertBefore(row, box.children[index] ?? null);
}

/** @param {Card} card @param {() => void} revise */
function fillForm({ action, preview, held, typed }, revise) {
  const own = held && preview ? preview.inputs : null;
  // A card with nothing to aim is there for its dice.
  const folded = action.needs !== "card" && own?.some((input) => input.folded);
  const dice = action.dice ? realDice().map((input) => ({ ...input, folded })) : [];
  const inputs = own ? [...own, ...dice] : [];
  const kept = built.typed === typed ? built.rows : null;
  // On a phone they take the mat's room, so only the dice that were just used keep theirs.
  if (!kept && NARROW.matches)
    [options.open, rules.open] = [options.open && Boolean(built.typed.rolled), false];
  const keys = inputs.map((input) => JSON.stringify({ ...input, value: "" }));
  const rows = inputs.map((input, index) => kept?.get(keys[index]) ?? rowFor(input, typed, revise));
  built = { typed, rows: new Map(keys.map((key, index) => [key, rows[index]])) };
  const tucked = rows.filter((_, index) => inputs[index].folded);
  const shown = rows.filter((row) => !tucked.includes(row));
  keepRows(form, shown);
  keepRows(seldom, tucked);
  // A default can move under a row that stays.
  const values = chosenIn(inputs, typed);
  for (const [index, input] of inputs.entries()) showValue(rows[index], input, values[input.name]);
  const words = (held && preview?.text) || "";
  if (text.textContent !== words) text.textContent = words;
  [options.hidden, rules.hidden, folds.hidden] = [!tucked.length, !words, !tucked.length && !words];
}

/** @param {Card} card @param {() => void} unpick */
function picking({ preview, picked, held }, unpick) {
  const most = preview?.most_targets ?? 1;
  if (most < 2 || !held) return false;
  const count = Math.max(1, picked.length);
  const words = `${count} of ${most} chosen${count < most ? ". Pick more on the mat" : ""}`;
  return el("div", "also", quiet(words), picked.length > 0 && button("Start again", unpick));
}

/** @param {Card | null} card @param {Presses} on */
export function showCard(card, { revise, commit, close, aimAt, unpick }) {
  const box = byId("target");
  box.hidden = !(card?.preview || card?.action.hint);
  if (!card) return;
  if (!box.firstChild) box.append(facts, form, folds, foot);
  const { action, subject, others, preview, held } = card;
  const closing = { className: "icon", ariaLabel: "Put it away", title: "Put it away (Esc)" };
  const beside = others
    .slice(0, MOST_OTHERS)
    .map((id) => button(state.view.tokens[id].name, () => aimAt(id)));
  const named = action.label.includes(subject) || preview?.confirm ? "" : subject;
  setContents(facts, [
    el(
      "p",
      {},
      el("strong", {}, action.label),
      preview?.detail ? quiet(preview.detail) : el("strong", {}, named),
      (held || action.hint) && button("✕", close, closing),
    ),
    !preview && quiet(action.hint),
    !preview &&
      action.needs !== "card" &&
      el("div", {}, `Choose ${WANTED[action.needs ?? ""] ?? "a target"} on the mat.`),
    ...(preview?.rows ?? []).map(([name, value]) => el("p", {}, el("span", {}, name), phrases(value))),
    picking(card, unpick),
    beside.length > 0 && el("div", "also", quiet("Also here"), ...beside),
    // With a target, the note is on the mat.
    !subject && Boolean(preview?.note) && quiet(preview?.note ?? ""),
  ]);
  fillForm(card, revise);
  const label = preview?.confirm || [action.label, preview?.headline].filter(Boolean).join(": ");
  const refusal = preview?.refusal;
  // Whoever took the action up in spite of a rule is told what stands in the way, but not asked twice.
  const allowed = !refusal || (refusal.anyway && action.command.anyway === true);
  setContents(foot, [
    refusal ? el("div", "problem", refusal.message) : false,
    held && preview && allowed ? button(label, () => commit(), "primary") : false,
    held && !allowed && refusal.anyway ? anywayButton(() => commit(true)) : false,
  ]);
}
