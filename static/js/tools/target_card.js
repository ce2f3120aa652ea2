// The card of the action in hand: what it would do, its choices, and the button that commits to it.
/** @import {Button, Preview} from "../core/types.js" */
import { button, byId, el, quiet } from "../core/dom.js";
import { setContents } from "../ui/contents.js";
import { inputRow, realDice, valuesOf } from "../ui/inputs.js";

/**
 * @typedef {object} Card
 * @property {Button} action
 * @property {string} subject Whom or what it is aimed at.
 * @property {Preview | null} preview
 * @property {boolean} held
 * @property {Record<string, string>} typed
 */

const [facts, form, foot] = ["facts", "choices", "foot"].map((className) => el("div", { className }));
/** A row stays in the page for as long as its input is offered, so typing is never disturbed. */
let built = { typed: {}, rows: /** @type {Map<string, HTMLElement>} */ (new Map()) };

/** @param {Card} card @param {() => void} revise */
function fillForm({ action, preview, held, typed }, revise) {
  const inputs = held && preview ? [...preview.inputs, ...(action.dice ? realDice() : [])] : [];
  const kept = built.typed === typed ? built.rows : null;
  const rows = new Map(
    inputs.map((input) => {
      const key = JSON.stringify({ ...input, value: "" });
      return [key, kept?.get(key) ?? inputRow(input, typed, revise)];
    }),
  );
  built = { typed, rows };
  const wanted = [...rows.values()];
  for (const row of [...form.children]) if (!wanted.some((each) => each === row)) row.remove();
  for (const [index, row] of wanted.entries())
    if (form.children[index] !== row) form.insertBefore(row, form.children[index] ?? null);
  // A default can move under a row that stays.
  const values = valuesOf(inputs, typed);
  for (const control of [...form.querySelectorAll("input"), ...form.querySelectorAll("select")])
    if (control.value !== values[control.name]) control.value = values[control.name];
}

/** @param {Card | null} card @param {{revise(): void, commit(): void, close(): void}} on */
export function showCard(card, { revise, commit, close }) {
  const box = byId("target");
  box.hidden = !(card?.preview || card?.action.hint);
  if (!card) return;
  if (!box.firstChild) box.append(facts, form, foot);
  const { action, subject, preview, held } = card;
  const closing = { className: "icon", ariaLabel: "Put it away", title: "Put it away (Esc)" };
  const wanted = action.needs === "place" ? "a token or a place" : "a target";
  setContents(facts, [
    el(
      "p",
      {},
      el("strong", {}, action.label),
      el("strong", {}, action.label.includes(subject) ? "" : subject),
      (held || action.hint) && button("✕", close, closing),
    ),
    !preview && quiet(action.hint),
    !preview && action.needs !== "card" && el("div", {}, `Choose ${wanted} on the mat.`),
    ...(preview?.rows ?? []).map(([name, value]) => el("p", {}, el("span", {}, name), quiet(value))),
    // With a target, the note is on the mat.
    !subject && Boolean(preview?.note) && quiet(preview?.note ?? ""),
  ]);
  fillForm(card, revise);
  const label = [action.label, preview?.headline].filter(Boolean).join(": ");
  setContents(foot, [
    preview?.refusal
      ? el("div", { className: "problem" }, preview.refusal.message)
      : held && preview && button(label, commit, { className: "primary" }),
  ]);
}
