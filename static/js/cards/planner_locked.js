// What this seat has locked in, while the other side is still choosing.
/** @import {Row, Written} from "../types.js" */
import { act } from "../act.js";
import { button, el } from "../dom.js";
import { ask } from "../link.js";
import { changed, state, whenNew } from "../state.js";
import { face } from "./face.js";
import { keep, keyOf } from "./planner_draft.js";

/** By token. @type {Record<string, Written | undefined>} */
export let written = {};
let asked = 0;

async function fetchWritten() {
  const { pending, tokens } = state.view;
  const rows = Object.values(pending).flatMap((each) => each.rows);
  const own = rows.filter(({ token, locked }) => locked && tokens[token]?.yours);
  const number = ++asked;
  const answers = await Promise.all(
    own.map(async ({ token }) => [token, (await ask({ type: "written", token })).result]),
  );
  if (number !== asked || !(own.length || Object.keys(written).length)) return;
  written = Object.fromEntries(answers);
  changed();
}

/** @param {string} pending @param {Row} row @param {(token: string) => void} reopened */
export function lockedCards(pending, { token, label, locked }, reopened) {
  const own = locked ? written[token] : undefined;
  if (!own || !(own.locked || own.can_unlock)) return null;
  const change = async () => {
    keep(keyOf(token, pending), own.locked?.actions);
    if (!(await act({ type: "unlock", token })).error) reopened(token);
  };
  return el(
    "div",
    { className: "locked-in" },
    el("p", {}, `${state.view.tokens[token].name}’s ${label} is locked in.`),
    own.can_unlock && button("Change", change, { name: `change ${token}` }),
    own.locked && el("div", {}, ...own.locked.faces.map((each) => face(each))),
  );
}

export function watchWritten() {
  whenNew(() => [state.view.pending, state.view.prompts, state.link], fetchWritten);
}
