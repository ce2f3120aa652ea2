// The cards in the plan editor: the laid row, with its meters and remarks, and those that can be laid next.
/** @import {Action, Laid, Meter, Pick} from "./types.js" */
/** @import {Draft} from "./planner_draft.js" */
import { button, el, state } from "battlemat/sdk.js";
import { face, namedByFace, suited } from "./face.js";
import {
  chain,
  draft,
  lay,
  nameOf,
  optionsAfter,
  remove,
  rest,
  setActions,
  shift,
  take,
  wanting,
} from "./planner_draft.js";
import { aimedPlace, pointAt } from "./planner_mat.js";

/** Cards that have made their entrance. @type {Set<string>} */
let dealt = new Set();

/** @param {Action} action */
const identity = (action) => JSON.stringify({ ...action, words: undefined });

/** The row may be an answer behind the draft, so a tap finds its card again. @param {Action} action @param {(index: number) => void} use */
const onCard = (action, use) => () => {
  const index = draft?.actions.indexOf(action) ?? -1;
  if (index >= 0) use(index);
};

/** @param {number} index */
const toggle = (index) => draft && setActions(draft.actions, draft.held === index ? null : index);

/** @param {Laid} card @param {number} index @param {Action} action */
function laidCard(card, index, action) {
  const trouble = card.problem ? "broken" : card.warning ? "doubtful" : "";
  const control = el(
    "button",
    {
      type: "button",
      name: `laid ${index}`,
      className: "laid",
      ariaDescription: card.problem ?? card.warning,
      ariaPressed: `${draft?.held === index}`,
      onclick: onCard(action, toggle),
    },
    el("span", "badge", `${index + 1} `),
    face(card, { className: dealt.has(identity(action)) ? "" : "dealt" }),
    trouble && el("span", "flaw", card.problem ? "Not allowed" : "Take care"),
  );
  namedByFace(control, `Card ${index + 1}: `);
  const label = `Remove card ${index + 1}`;
  const cross = button("✕", onCard(action, remove), { className: "cross", ariaLabel: label, tabIndex: -1 });
  return el("li", `${trouble} ${card.slots ? "" : "free"}`, control, cross);
}

/** The card that is on its way into the row. */
function halfBuilt() {
  const [card, trigger, response] = chain();
  if (!card || draft?.words.trim()) return [];
  const unknown = { ...card, label: "?" };
  const [when, then] = [trigger ?? unknown, response ?? unknown];
  const shown = card.triggers.length ? { ...card, when, then } : card;
  return [el("li", "coming", face(shown))];
}

/** @param {Draft} draft */
export function slots({ answer }) {
  if (!answer) return [];
  const filled = answer.laid.flatMap((card, index) => [
    laidCard(card, index, answer.actions[index]),
    ...Array.from({ length: card.slots - 1 }, () =>
      suited(el("li", "empty taken", `Still ${card.label}`), card.suit),
    ),
  ]);
  dealt = new Set(answer.actions.map(identity));
  const coming = halfBuilt();
  const left = answer.laid.reduce((sum, card) => sum - card.slots, answer.slots - coming.length);
  const empty = Array.from({ length: left }, () => el("li", "empty", "Empty"));
  return [...filled, ...coming, ...empty];
}

/** @param {Meter} meter */
export function meter({ label, used, most }) {
  const className = used > most ? "over" : used === most ? "full" : "";
  const bar = el("span", "gauge");
  bar.style.setProperty("--share", `${(100 * used) / (most || 1)}%`);
  return el("li", className, `${label} `, el("b", {}, `${used}/${most}`), bar);
}

/** @param {Draft} draft */
export function remarks({ answer, error, held }) {
  const laid = answer?.laid ?? [];
  const refusal = error ?? (laid.length && !laid.some((card) => card.problem) ? answer?.refusal : null);
  const lines = laid.map(({ problem, warning }, index) => {
    const text = problem ?? warning;
    return text && el("li", problem ? "broken" : "doubtful", el("b", {}, `${index + 1}`), " ", text);
  });
  return [
    refusal ? el("li", "problem", refusal.message) : null,
    // A card may be too small for all of it.
    held !== null && Boolean(laid[held]?.detail) && el("li", {}, `${laid[held].label}: ${laid[held].detail}`),
    ...lines,
    answer?.note ? el("li", "quiet", answer.note) : null,
  ];
}

/** What can be done with the laid card in hand. @param {Draft} draft @param {number} index */
export function handles({ actions }, index) {
  /** @param {string} label @param {number} to */
  const mover = (label, to) => button(label, () => shift(index, to), { ariaDisabled: `${!actions[to]}` });
  return [
    mover("Earlier", index - 1),
    mover("Later", index + 1),
    button("Remove", () => remove(index), "danger"),
    button("Done", rest),
  ];
}

/** When nothing more can be laid, the reason is said once, above the cards. @param {Pick[]} picks */
function commonReason(picks) {
  const reasons = picks.filter((pick) => !pick.needs_words).map((pick) => pick.why_not);
  return reasons.every(Boolean) ? reasons[0] : null;
}

/** @param {Pick} pick @param {string | null} common */
function card(pick, common) {
  const reason = common ? null : pick.why_not;
  const control = el(
    "button",
    {
      type: "button",
      name: nameOf(pick),
      className: "pick",
      ariaDisabled: `${Boolean(pick.why_not)}`,
      ariaDescription: pick.why_not,
      title: pick.why_not ?? pick.detail,
      onclick: () => take(pick),
    },
    face({ ...pick, detail: reason ?? pick.detail }, { className: reason ? "barred" : "" }),
  );
  return namedByFace(control);
}

/** All that the mat offers is here too, for the keyboard. @param {Pick} pick */
function marks({ places, tokens, token_field }) {
  const to = aimedPlace();
  const named = tokens.filter((id) => state.view.tokens[id]);
  /** @param {string} id */
  function mark(id) {
    const label = `${places.length ? "After " : ""}${state.view.tokens[id].name}`;
    const hover = { onpointerenter: () => pointAt({ token: id }), onpointerleave: () => pointAt({}) };
    return button(label, () => lay({ [token_field ?? ""]: id }), { name: id, className: "mark", ...hover });
  }
  return [
    places.length > 0 &&
      button(to ? "Here" : "Arrow keys pick a place", () => to && lay({ to }), {
        name: "place",
        className: "mark for-keys key-enter",
        ariaDisabled: `${!to}`,
      }),
    ...named.map(mark),
  ];
}

export function deck() {
  const pick = wanting();
  if (pick) return marks(pick);
  const picks = optionsAfter(chain());
  const common = commonReason(picks);
  return [...new Set(picks.map(({ group }) => group))].map((group) =>
    el(
      "div",
      { role: "group", ariaLabel: group || null },
      ...picks.filter((each) => each.group === group).map((each) => card(each, common)),
    ),
  );
}

/** @param {Draft} draft */
export function instruction({ answer }) {
  const [picks, pick] = [chain(), wanting()];
  if (pick?.needs_words) return [pick.label, pick.detail].filter(Boolean).join(": ");
  if (pick?.places.length)
    return `${pick.label}: tap a place on the mat${pick.tokens.length ? ", or someone to go after" : ""}.`;
  if (pick) return `${pick.label}: tap someone, here or on the mat.`;
  if (picks.length === 1) return "If… Tap what to watch for.";
  if (picks.length === 2) return `If ${picks[1].label}, then… Tap your answer to it.`;
  return commonReason(answer?.deck ?? []) ?? "Tap a card to lay it. Tap a laid card to change it.";
}
