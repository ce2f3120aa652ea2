// Actions that wait: who is being waited for, and this seat's own choices.
/** @import {Choice, Prompt} from "../core/types.js" */

import { button, byId, el, quiet } from "../core/dom.js";
import { same } from "../core/grid.js";
import { isGM, isWatching, state, whenNew } from "../core/state.js";
import { draft, pick, placeOf, promptInHand, takeNext, takePrompt } from "../tools/prompt.js";
import { act } from "../ui/act.js";
import { setContents } from "../ui/contents.js";
import { fieldsOf, inputRow, realDiceRow, valuesOf } from "../ui/inputs.js";
import { ruleKit } from "../ui/kits.js";
import { toast } from "../ui/notices.js";

function answerAll() {
  if (draft.typed.rolled?.trim()) toast("Real dice are for one answer. Pick that answer, or clear the box.");
  else act({ type: "answer_all" });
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

/** @param {Choice} choice */
function answer(choice) {
  const typed = {
    ...valuesOf(promptInHand()?.inputs ?? [], draft.typed),
    ...valuesOf(choice.inputs, draft.own),
    rolled: draft.typed.rolled ?? "",
  };
  act({ type: "answer", prompt: draft.id, ...choice.reply, ...fieldsOf(typed), to: placeOf(choice)?.at });
}

/** What a choice comes to, with what has been picked beside it. @param {Choice} choice */
function detailOf(choice) {
  const picked = Object.entries(valuesOf(promptInHand()?.inputs ?? [], draft.typed));
  const varied = picked.map(([name, value]) => choice.details[name]?.[value]).find(Boolean);
  return placeOf(choice)?.detail ?? varied ?? choice.detail;
}

/** @param {Choice} choice */
function choiceRows(choice) {
  const optional = choice.inputs.every((input) => input.folded);
  if (!optional && draft.opened !== choice.label) {
    return [button(`${choice.label}…`, () => pick({ opened: choice.label }), "choice")];
  }
  const picked = draft.cell && choice.places.some(({ at }) => draft.cell && same(at, draft.cell));
  const leading = draft.cell ? picked : choice.best;
  const control = button(choice.label, () => answer(choice), leading ? "choice primary" : "choice");
  control.append(el("span", {}, detailOf(choice)));
  const rows = choice.inputs.map((input) => inputRow(input, draft.own));
  return optional ? [control, ...rows] : [...rows, control];
}

/** Answers that are also kept for next time. @param {Prompt} prompt */
function habitsRow({ habits = [], choices = [] }) {
  const controls = habits.map(({ label, hint, command, choice }) => {
    const made = choices.find((each) => each.label === choice);
    return button(label, () => act(command, () => made && answer(made)), { title: hint });
  });
  return controls.length > 0 && el("div", "row habits", ...controls);
}

/** @param {Prompt} prompt */
function questionRows(prompt) {
  const { token, text = "", inputs = [], choices = [], dice } = prompt;
  const rows = inputs.map((input) =>
    inputRow(input, draft.typed, input.options?.length ? () => pick({}) : undefined),
  );
  return [
    el("p", {}, el("strong", {}, state.view.tokens[token].name), `: ${text}`),
    ...rows.filter((_, index) => !inputs[index].folded),
    ...choices.flatMap(choiceRows),
    choices.some(({ places }) => places.length > 1) &&
      el("small", "quiet", "Pick a dot on the mat to go there instead."),
    habitsRow(prompt),
    Boolean(dice) && realDiceRow(draft.typed),
    ...rows.filter((_, index) => inputs[index].folded),
  ];
}

/** @param {string} id */
function card(id) {
  const { prompts, pending, tokens } = state.view;
  const open = Object.entries(prompts).filter(([, prompt]) => prompt.pending === id);
  const inHand = promptInHand()?.pending === id ? promptInHand() : undefined;
  const others = open.filter(([key, prompt]) => prompt.choices && key !== draft.id);
  const unplayed = open.map(([, { token }]) => tokens[token]).filter((token) => token && !token.owner);
  const whom = unplayed.some(({ side }) => side === "heroes") ? "with no player" : "monsters";
  const controls = [
    isGM() && unplayed.length > 0 && button(`Answer for all ${whom}`, answerAll),
    ...others.map(([key, { token }]) => button(`For ${tokens[token].name}…`, () => takePrompt(key))),
    isGM() && button("Cancel", () => act({ type: "cancel", pending: id }), "danger"),
  ];
  const rest = open.filter(([, prompt]) => prompt !== inHand).map(([, prompt]) => prompt);
  const editor = ruleKit.editors?.[inHand?.editor ?? ""];
  // An editor that the kit does not list has a place of its own, outside this card.
  const asked = inHand && (editor || !inHand.editor);
  return el(
    "div",
    `card stack${asked ? " yours" : ""}`,
    el("strong", {}, pending[id].title),
    ...(asked ? (editor?.(draft.id, inHand) ?? questionRows(inHand)) : []),
    ...(ruleKit.card?.(id) ?? []),
    (rest.length > 0 || !inHand) && quiet(waitingFor(rest)),
    !isWatching() && controls.some(Boolean) && el("div", "row", ...controls),
  );
}

export function showPrompts() {
  whenNew(() => [state.view.prompts, draft.id], takeNext);
  whenNew(
    () => [state.view.prompts, state.view.pending, state.view.tokens, draft, ...(ruleKit.watch?.() ?? [])],
    () => setContents(byId("prompts"), Object.keys(state.view.pending).map(card)),
  );
}
