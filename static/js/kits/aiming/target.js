// Choosing a target: range, cover and odds show on the mat and on a card, before anything is committed.
/** @import {Button, Cell, Input, Point, Preview, Spot, Token, Tool} from "../../core/types.js" */
import { holds } from "../../core/boxes.js";
import { bringIntoView, contain, isTappable, screenBox } from "../../core/camera.js";
import { button, byId, el, quiet } from "../../core/dom.js";
import { centre, distance, middle, onMap } from "../../core/grid.js";
import { latestOnly } from "../../core/link.js";
import { radiusOf, stackedWith } from "../../core/stacks.js";
import { changed, state, whenNew } from "../../core/state.js";
import { label, TONES } from "../../draw/labels.js";
import { disc, stroke, strokeOutline } from "../../draw/pen.js";
import { situation } from "../../tools/bar.js";
import { fixtureAt, tokenAt } from "../../tools/picking.js";
import { Click, forKeys, useTool } from "../../tools/toolbox.js";
import { act, anywayButton } from "../../ui/act.js";
import { setContents } from "../../ui/contents.js";
import { fieldsOf, inputRow, realDice, valuesOf } from "../../ui/inputs.js";

/** @typedef {{target?: string, to?: Cell}} Mark What is aimed at, as fields of the command. */

/** @typedef {{action: Button, token: string, mark: Mark | null, held: boolean, typed: Record<string, string>}} Aiming */

/** @type {Aiming | null} */
let aiming = null;
/** @type {Preview | null} */
let preview = null;
const askPreview = latestOnly();
let asked = 0;
let committing = false;

// Choices can change which choices there are, but not for ever.
const MOST_REVISIONS = 3;
// Cells. A screen that took in a foe further off would have tokens too small to tap.
const FAR = 16;
const MOST_OTHERS = 8;
const BLANK = { headline: "", note: "", rows: [], inputs: [], refusal: null };

/** @param {unknown} a @param {unknown} b */
const alike = (a, b) => JSON.stringify(a) === JSON.stringify(b);

/** @param {{token: string, action: Button}} subject */
function startTargeting({ token, action }) {
  state.aimed = action;
  aiming = { action, token, mark: null, held: false, typed: {} };
  const { target } = action.command;
  if (action.needs === "card") point({}, true);
  else point(typeof target === "string" ? { target } : null, Boolean(target));
  if (typeof target === "string" && state.view.tokens[target])
    bringIntoView(middle(state.view.tokens[target]));
  else if (action.needs !== "card") showSomeFoe(state.view.tokens[token]);
}

/** A phone shows a few cells, and there may be nobody on them to aim at. @param {Token} own */
function showSomeFoe(own) {
  const from = middle(own);
  const foes = Object.values(state.view.tokens)
    .filter(({ side, health, thing }) => side !== own.side && health !== "down" && !thing)
    .map((foe) => middle(foe))
    .sort((a, b) => distance(from, a) - distance(from, b));
  if (foes.length && distance(from, foes[0]) < FAR && !foes.some(isTappable))
    contain([from, foes[0]], 2, state.camera.scale);
}

/** @param {string} id */
const thing = (id) => state.view.tokens[id] ?? state.view.fixtures[id];

/** @param {Aiming} aim @param {Record<string, string>} values */
const commandOf = ({ action, token, mark }, values) => ({
  ...action.command,
  ...fieldsOf(values),
  token,
  ...mark,
});

/** @param {Input[]} inputs Those whose values to send. */
function ask(inputs, revisions = 0) {
  const aim = aiming;
  if (!aim?.mark) return;
  const [number, values] = [++asked, valuesOf(inputs, aim.typed)];
  const command = commandOf(aim, values);
  askPreview({ type: "preview", command }, ({ result, error }) => {
    if (number !== asked) return;
    if (result && revisions < MOST_REVISIONS) {
      const due = valuesOf(result.inputs, aim.typed);
      const understood = !inputs.length && !result.refusal && alike(due, valuesOf(result.inputs, {}));
      if (!understood && !alike(due, values)) return ask(result.inputs, revisions + 1);
    }
    // The form outlasts a refused query, since what was typed into it may be the cause.
    preview = result ?? { ...(preview ?? BLANK), refusal: error };
    changed();
  });
}

/** The choices may be others by now, so none is sent until the server has listed them. */
function update() {
  if (aiming && !state.view.tokens[aiming.token]?.yours) useTool("select");
  else if (aiming?.mark?.target && !thing(aiming.mark.target)) point(null, false);
  else ask([]);
}

/** @param {Mark | null} mark @param {boolean} held */
function point(mark, held) {
  if (!aiming) return;
  aiming.held = held;
  if (!alike(aiming.mark, mark)) {
    aiming.mark = mark;
    preview = null;
    asked++;
    update();
  }
  changed();
}

/** @param {Spot} spot @returns {Mark | null} */
function markAt(spot) {
  const anywhere = aiming?.action.needs === "place";
  const target = tokenAt(spot) ?? (anywhere ? undefined : fixtureAt(spot));
  if (target) return { target };
  return anywhere && onMap(spot.cell) ? { to: spot.cell } : null;
}

async function commit(anyway = false) {
  const aim = aiming;
  // A second press must not spend a second action.
  if (!aim || committing) return;
  committing = true;
  const values = { ...valuesOf(preview?.inputs ?? [], aim.typed), rolled: aim.typed.rolled ?? "" };
  await act(
    { ...commandOf(aim, values), ...(anyway && { anyway }) },
    () => aiming === aim && useTool("select"),
  );
  committing = false;
}

function card() {
  const { target, to } = aiming?.mark ?? {};
  const subject = target ? (thing(target)?.name ?? "") : to ? "That place" : "";
  const others = aiming?.held && state.view.tokens[target ?? ""] ? stackedWith(target ?? "") : [];
  showCard(aiming && { ...aiming, subject, others, preview }, {
    revise: () => ask(preview?.inputs ?? []),
    commit,
    close: () => useTool("select"),
  });
  // On a phone the card takes room from the mat.
  const aimed = state.view.tokens[target ?? ""];
  const at = aimed ? middle(aimed) : to && centre(to);
  if (at && aiming?.held && !holds(screenBox(), at)) contain([at], 1.5, state.camera.scale);
}

export function prepareTargeting() {
  whenNew(situation, update);
  whenNew(() => [aiming, preview, aiming?.held], card);
}

/** @param {CanvasRenderingContext2D} pen @param {string} id @param {string} colour @returns {Point} Its top. */
function ring(pen, id, colour) {
  const token = state.view.tokens[id];
  const [x, y] = middle(token);
  disc(pen, [x, y], radiusOf(token) + 0.13, null, colour, 0.08);
  return [x, y - radiusOf(token) - 0.15];
}

/** @type {Tool} */
export const target = {
  open: startTargeting,
  hint() {
    if (aiming?.action.needs === "card") return `Confirm it on its card${forKeys(" · Esc cancels")}`;
    if (aiming?.held && preview?.refusal)
      return `Pick another target${preview.refusal.anyway ? ", or do it anyway" : ""}${forKeys(" · Esc cancels")}`;
    const verb = aiming?.action.dice ? "roll" : "confirm";
    if (document.body.matches(".by-keys")) return `. and , pick a target · Enter to ${verb} · Esc cancels`;
    if (aiming?.held) return `${Click} it again to ${verb}${forKeys(" · Esc cancels")}`;
    return `${Click} a target${aiming?.action.needs === "place" ? " or a place" : ""}${forKeys(" · Esc cancels")}`;
  },
  down: () => false,
  move(spot) {
    if (!aiming?.held) point(markAt(spot), false);
  },
  rest(spot) {
    const mark = markAt(spot);
    if (aiming?.action.needs !== "card") point(mark, mark !== null);
  },
  tap(spot) {
    if (aiming?.action.needs === "card") return;
    const mark = markAt(spot);
    if (mark && aiming?.held && alike(aiming.mark, mark)) commit();
    else point(mark, mark !== null);
  },
  cancel() {
    aiming = preview = state.aimed = null;
    asked++;
    return false;
  },
  draw(pen) {
    const { tokens, fixtures } = state.view;
    if (!aiming?.mark || !preview) return;
    const tone = preview.refusal ? "bad" : "good";
    for (const id of Object.keys(preview.tokens ?? {})) if (tokens[id]) ring(pen, id, TONES[tone]);
    const { target = "", to } = aiming.mark;
    const cells = to ? [to] : (fixtures[target]?.cells ?? []);
    if (!tokens[target] && !cells.length) return;
    const at = tokens[target] ? middle(tokens[target]) : centre(cells[0]);
    stroke(pen, [[middle(tokens[aiming.token]), at]], TONES[tone], 0.06, [0.16, 0.14]);
    if (cells.length) strokeOutline(pen, cells, TONES[tone], 0.08);
    /** @type {Point} */
    const top = tokens[target] ? ring(pen, target, TONES[tone]) : [at[0], at[1] - 0.5];
    label(top, preview.refusal?.message ?? preview.headline, tone);
    if (!preview.refusal) label(top, preview.note);
  },
};

/**
 * @typedef {object} Card
 * @property {Button} action
 * @property {string} subject Whom or what it is aimed at.
 * @property {string[]} others The tokens that share its cells, which a finger may have meant.
 * @property {Preview | null} preview
 * @property {boolean} held
 * @property {Record<string, string>} typed
 */

const [facts, form, foot] = ["facts", "choices", "foot"].map((className) => el("div", className));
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

/** @param {string} target */
const aimAt = (target) => button(thing(target).name, () => point({ target }, true));

/** @param {Card | null} card @param {{revise(): void, commit(anyway?: boolean): void, close(): void}} on */
function showCard(card, { revise, commit, close }) {
  const box = byId("target");
  box.hidden = !(card?.preview || card?.action.hint);
  if (!card) return;
  if (!box.firstChild) box.append(facts, form, foot);
  const { action, subject, others, preview, held } = card;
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
    others.length > 0 && el("div", "also", quiet("Also here"), ...others.slice(0, MOST_OTHERS).map(aimAt)),
    // With a target, the note is on the mat.
    !subject && Boolean(preview?.note) && quiet(preview?.note ?? ""),
  ]);
  fillForm(card, revise);
  const label = [action.label, preview?.headline].filter(Boolean).join(": ");
  const refusal = preview?.refusal;
  // Whoever took the action up in spite of a rule is told what stands in the way, but not asked twice.
  const allowed = !refusal || (refusal.anyway && action.command.anyway === true);
  setContents(foot, [
    refusal ? el("div", "problem", refusal.message) : false,
    held && preview && allowed ? button(label, () => commit(), "primary") : false,
    held && !allowed && refusal.anyway ? anywayButton(() => commit(true)) : false,
  ]);
}
