// The cards that can be laid next, and the line above them that says what to do.
/** @import {Pick} from "./types.js" */
/** @import {Draft} from "./planner_draft.js" */
import { button, el, state } from "battlemat/sdk.js";
import { face, namedByFace } from "./face.js";
import { chain, lay, nameOf, optionsAfter, take, wanting } from "./planner_draft.js";
import { aimedPlace, pointAt } from "./planner_mat.js";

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
  return [
    places.length > 0 &&
      button(to ? "Here" : "Arrow keys pick a place", () => to && lay({ to }), {
        name: "place",
        className: "mark for-keys key-enter",
        ariaDisabled: `${!to}`,
      }),
    ...named.map((id) =>
      button(
        `${places.length ? "After " : ""}${state.view.tokens[id].name}`,
        () => lay({ [token_field ?? ""]: id }),
        {
          name: id,
          className: "mark",
          onpointerenter: () => pointAt({ token: id }),
          onpointerleave: () => pointAt({}),
        },
      ),
    ),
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
