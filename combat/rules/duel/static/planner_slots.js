// The row of laid cards, with its empty slots, its meters and what is wrong with it.
/** @import {Action, Laid, Meter} from "./types.js" */
/** @import {Draft} from "./planner_draft.js" */
import { button, el } from "battlemat/sdk.js";
import { face, namedByFace, suited } from "./face.js";
import { chain, draft, remove, rest, setActions, shift } from "./planner_draft.js";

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
    el("span", { className: "badge" }, `${index + 1} `),
    face(card, { className: dealt.has(identity(action)) ? "" : "dealt" }),
    trouble && el("span", { className: "flaw" }, card.problem ? "Not allowed" : "Take care"),
  );
  namedByFace(control, `Card ${index + 1}: `);
  const label = `Remove card ${index + 1}`;
  const cross = button("✕", onCard(action, remove), { className: "cross", ariaLabel: label, tabIndex: -1 });
  return el("li", { className: `${trouble} ${card.slots ? "" : "free"}` }, control, cross);
}

/** The card that is on its way into the row. */
function halfBuilt() {
  const [card, trigger, response] = chain();
  if (!card || draft?.words.trim()) return [];
  const unknown = { ...card, label: "?" };
  const [when, then] = [trigger ?? unknown, response ?? unknown];
  const shown = card.triggers.length ? { ...card, when, then } : card;
  return [el("li", { className: "coming" }, face(shown))];
}

/** @param {Draft} draft */
export function slots({ answer }) {
  if (!answer) return [];
  const filled = answer.laid.flatMap((card, index) => [
    laidCard(card, index, answer.actions[index]),
    ...Array.from({ length: card.slots - 1 }, () =>
      suited(el("li", { className: "empty taken" }, `Still ${card.label}`), card.suit),
    ),
  ]);
  dealt = new Set(answer.actions.map(identity));
  const coming = halfBuilt();
  const left = answer.laid.reduce((sum, card) => sum - card.slots, answer.slots - coming.length);
  const empty = Array.from({ length: left }, () => el("li", { className: "empty" }, "Empty"));
  return [...filled, ...coming, ...empty];
}

/** @param {Meter} meter */
export function meter({ label, used, most }) {
  const className = used > most ? "over" : used === most ? "full" : "";
  const bar = el("span", { className: "gauge" });
  bar.style.setProperty("--share", `${(100 * used) / (most || 1)}%`);
  return el("li", { className }, `${label} `, el("b", {}, `${used}/${most}`), bar);
}

/** @param {Draft} draft */
export function remarks({ answer, error, held }) {
  const laid = answer?.laid ?? [];
  const refusal = error ?? (laid.length && !laid.some((card) => card.problem) ? answer?.refusal : null);
  const lines = laid.map(
    ({ problem, warning }, index) =>
      (problem ?? warning) &&
      el(
        "li",
        { className: problem ? "broken" : "doubtful" },
        el("b", {}, `${index + 1}`),
        " ",
        problem ?? warning,
      ),
  );
  return [
    refusal ? el("li", { className: "problem" }, refusal.message) : null,
    // A card may be too small for all of it.
    held !== null && Boolean(laid[held]?.detail) && el("li", {}, `${laid[held].label}: ${laid[held].detail}`),
    ...lines,
    answer?.note ? el("li", { className: "quiet" }, answer.note) : null,
  ];
}

/** What can be done with the laid card in hand. @param {Draft} draft @param {number} index */
export function handles({ actions }, index) {
  /** @param {string} label @param {number} to */
  const mover = (label, to) => button(label, () => shift(index, to), { ariaDisabled: `${!actions[to]}` });
  return [
    mover("Earlier", index - 1),
    mover("Later", index + 1),
    button("Remove", () => remove(index), { className: "danger" }),
    button("Done", rest),
  ];
}
