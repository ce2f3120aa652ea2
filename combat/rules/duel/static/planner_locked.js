// What this seat has locked in, while the other side is still choosing.
/** @import {Row, Written} from "./types.js" */
import { act, ask, button, changed, el, state, takePrompt, whenNew } from "battlemat/sdk.js";
import { face } from "./face.js";
import { keep, keyOf } from "./planner_draft.js";
import { rowsOf } from "./rows.js";

/** By token. @type {Record<string, Written | undefined>} */
export let written = {};
let asked = 0;

async function fetchWritten() {
  const { pending, tokens } = state.view;
  const rows = Object.values(pending).flatMap(rowsOf);
  const own = rows.filter(({ token, locked }) => locked && tokens[token]?.yours);
  const number = ++asked;
  const answers = await Promise.all(
    own.map(async ({ token }) => [token, (await ask({ type: "written", token })).result]),
  );
  if (number !== asked || !(own.length || Object.keys(written).length)) return;
  written = Object.fromEntries(answers);
  changed();
}

/** @param {string} pending @param {Row} row */
function lockedRow(pending, { token, label, locked }) {
  const own = locked ? written[token] : undefined;
  if (!own || !(own.locked || own.can_unlock)) return null;
  const change = async () => {
    keep(keyOf(token, pending), own.locked?.actions);
    if ((await act({ type: "unlock", token })).error) return;
    // They go into the editor, also the GM's for a player.
    const id = Object.keys(state.view.prompts).find((each) => state.view.prompts[each].token === token);
    if (id) takePrompt(id);
  };
  return el(
    "div",
    "locked-in",
    el("p", {}, `${state.view.tokens[token].name}’s ${label} is locked in.`),
    own.can_unlock && button("Change", change, { name: `change ${token}` }),
    own.locked && el("div", {}, ...own.locked.faces.map((each) => face(each))),
  );
}

/** @param {string} pending */
export const lockedCards = (pending) =>
  rowsOf(state.view.pending[pending]).map((row) => lockedRow(pending, row));

export function watchWritten() {
  whenNew(() => [state.view.pending, state.view.prompts, state.link], fetchWritten);
}
