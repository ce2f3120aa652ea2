// Actions that wait: who is being waited for, and this seat's own choices.
/** @import {Cell, Choice, Place, Point, Prompt} from "../types.js" */
import { act } from "../act.js";
import { bringIntoView } from "../camera.js";
import { button, byId, el, quiet } from "../dom.js";
import { middle, nextToward, same } from "../grid.js";
import { cards } from "../kits.js";
import { changed, isGM, isWatching, plays, state, whenNew } from "../state.js";
import { useTool } from "../tools/index.js";
import { announce } from "./announce.js";
import { fieldsOf, inputRow, realDiceRow, valuesOf } from "./inputs.js";
import { refill } from "./refill.js";
import { toast } from "./toast.js";

/** The prompt in hand, and what has been picked for it so far. */
let draft = blank("");

/** @param {string} id */
function blank(id) {
  return {
    id,
    typed: /** @type {Record<string, string>} */ ({}),
    own: /** @type {Record<string, string>} */ ({}),
    opened: "",
    cell: /** @type {Cell | null} */ (null),
  };
}

/** @param {Partial<typeof draft>} changes */
function pick(changes) {
  draft = { ...draft, ...changes };
  changed();
}

function answerAll() {
  if (draft.typed.rolled?.trim()) toast("Real dice are for one answer. Pick that answer, or clear the box.");
  else act({ type: "answer_all" });
}

export const leavePrompt = () => pick(blank(""));

/** Whether it is this seat's move. The GM can answer any, but is not asked for a player's. @param {Prompt} prompt */
export function asksMe(prompt) {
  return prompt.for_gm ? isGM() && !isWatching() : plays(prompt.token);
}

/** @param {string[]} names @param {Intl.ListFormatType} type */
export function listOf(names, type = "conjunction") {
  const listed = names.length > 4 ? [...names.slice(0, 3), `${names.length - 3} more`] : names;
  return new Intl.ListFormat("en-GB", { type }).format(listed);
}

/** @param {Prompt[]} prompts */
export function waitingFor(prompts) {
  const names = prompts.map((prompt) => (prompt.for_gm ? "the GM" : state.view.tokens[prompt.token].name));
  return `Waiting for ${listOf([...new Set(names)]) || "the GM"}`;
}

/** @returns {Prompt | undefined} */
export const promptInHand = () =>
  state.view.prompts[draft.id]?.choices ? state.view.prompts[draft.id] : undefined;

/** @param {Choice} choice @returns {Place | undefined} */
export const placeOf = ({ places }) =>
  places.find(({ at }) => draft.cell && same(at, draft.cell)) ?? places[0];

/** @param {Choice} choice */
function answer(choice) {
  const typed = {
    ...valuesOf(promptInHand()?.inputs ?? [], draft.typed),
    ...valuesOf(choice.inputs, draft.own),
    rolled: draft.typed.rolled ?? "",
  };
  act({ type: "answer", prompt: draft.id, ...choice.reply, ...fieldsOf(typed), to: placeOf(choice)?.at });
}

/** A tap on an offered place picks it. @param {(place: Place, prompt: Prompt) => boolean} under */
export function tapPlace(under) {
  const prompt = promptInHand();
  const place = prompt?.choices?.flatMap((choice) => choice.places).find((each) => under(each, prompt));
  if (place) pick({ cell: place.at });
  return Boolean(place);
}

/** The nearest offered place in a direction. @param {Point} way */
export function nudgePlace(way) {
  const prompt = promptInHand();
  const cells = prompt?.choices?.flatMap((choice) => choice.places.map(({ at }) => at)) ?? [];
  const cell = prompt && nextToward(cells, draft.cell ?? state.view.tokens[prompt.token].at, way);
  if (cell) pick({ cell });
  return cell;
}

/** What a choice comes to, with what has been picked beside it. @param {Choice} choice */
function detailOf(choice) {
  const picked = Object.entries(valuesOf(promptInHand()?.inputs ?? [], draft.typed));
  const varied = picked.map(([name, value]) => choice.details[name]?.[value]).find(Boolean);
  return placeOf(choice)?.detail ?? varied ?? choice.detail;
}

/** @param {Choice} choice */
function choiceRows(choice) {
  if (choice.inputs.length && draft.opened !== choice.label) {
    return [button(`${choice.label}…`, () => pick({ opened: choice.label }), { className: "choice" })];
  }
  const picked = draft.cell && choice.places.some(({ at }) => draft.cell && same(at, draft.cell));
  const leading = draft.cell ? picked : choice.best;
  const control = button(choice.label, () => answer(choice), {
    className: leading ? "choice primary" : "choice",
  });
  control.append(el("span", {}, detailOf(choice)));
  return [...choice.inputs.map((input) => inputRow(input, draft.own)), control];
}

/** @param {Prompt} prompt */
function questionRows({ token, text = "", inputs = [], choices = [], dice }) {
  return [
    el("p", {}, el("strong", {}, state.view.tokens[token].name), `: ${text}`),
    ...inputs.map((input) =>
      inputRow(input, draft.typed, input.options?.length ? () => pick({}) : undefined),
    ),
    ...choices.flatMap(choiceRows),
    choices.some(({ places }) => places.length > 1) &&
      el("small", { className: "quiet" }, "Pick a dot on the mat to go there instead."),
    Boolean(dice) && realDiceRow(draft.typed),
  ];
}

/** Cards that were taken back go into the editor, also the GM's for a player. @param {string} token */
function reopen(token) {
  const id = Object.keys(state.view.prompts).find((each) => state.view.prompts[each].token === token);
  if (id) pick(blank(id));
}

/** @param {string} id */
function card(id) {
  const { prompts, pending, tokens } = state.view;
  const open = Object.entries(prompts).filter(([, prompt]) => prompt.pending === id);
  const inHand = promptInHand()?.pending === id ? promptInHand() : undefined;
  const others = open.filter(([key, prompt]) => prompt.choices && key !== draft.id);
  const controls = [
    isGM() &&
      open.some(([, { token }]) => !tokens[token].owner) &&
      button("Answer for all monsters", answerAll),
    ...others.map(([key, { token }]) => button(`For ${tokens[token].name}…`, () => pick(blank(key)))),
    isGM() && button("Cancel", () => act({ type: "cancel", pending: id }), { className: "danger" }),
  ];
  const rest = open.filter(([, prompt]) => prompt !== inHand).map(([, prompt]) => prompt);
  const asked = inHand && !inHand.editor;
  return el(
    "div",
    { className: `card stack${asked ? " yours" : ""}` },
    el("strong", {}, pending[id].title),
    ...(asked ? questionRows(inHand) : []),
    ...pending[id].rows.map((row) => cards.now?.lockedCards(id, row, reopen)),
    (rest.length > 0 || !inHand) && quiet(waitingFor(rest)),
    !isWatching() && controls.some(Boolean) && el("div", { className: "row" }, ...controls),
  );
}

function takeNext() {
  if (promptInHand()) return;
  const next = Object.entries(state.view.prompts).find(([, prompt]) => asksMe(prompt));
  draft = blank(next?.[0] ?? "");
  if (!next) return;
  const { text, choices = [], editor } = next[1];
  const options = editor ? [] : choices.map(({ label }, index) => `${index + 1}: ${label}`);
  announce([text?.replace(/\.$/, ""), ...options].join(". "));
  // Once the card is up, since on a phone it takes room from the mat.
  queueMicrotask(() => {
    if (next[1].editor !== "planner") bringIntoView(middle(state.view.tokens[next[1].token]));
    if (!isGM()) useTool("select");
  });
}

function hasCards() {
  const { pending, prompts } = state.view;
  return (
    Object.values(pending).some(({ rows }) => rows.length) ||
    Object.values(prompts).some(({ editor }) => editor)
  );
}

export function showPrompts() {
  whenNew(
    () => [state.view.pending, state.view.prompts],
    () => hasCards() && cards.load(),
  );
  whenNew(() => [state.view.prompts, draft.id], takeNext);
  whenNew(
    () => [draft.id, promptInHand(), cards.now],
    () => cards.now?.writeFor(draft.id, promptInHand()),
  );
  whenNew(
    () => [state.view.prompts, state.view.pending, state.view.tokens, draft, cards.now?.written],
    () => refill(byId("prompts"), Object.keys(state.view.pending).map(card)),
  );
}
