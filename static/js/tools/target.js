// Choosing a target: range, cover and odds show before anything is committed.
/** @import {Button, Preview, Tool} from "../types.js" */
import { act } from "../act.js";
import { button, byId, el, quiet } from "../dom.js";
import { label, TONES } from "../draw/labels.js";
import { disc, stroke } from "../draw/pen.js";
import { radiusOf } from "../draw/tokens.js";
import { middle } from "../grid.js";
import { fieldsOf, inputRow, realDiceRow } from "../hud/inputs.js";
import { refill } from "../hud/refill.js";
import { latestOnly } from "../link.js";
import { changed, state, whenNew } from "../state.js";
import { useTool } from "./index.js";
import { tokenAt } from "./picking.js";

/** @type {{action: Button, token: string, target: string | null, held: boolean, typed: Record<string, string>} | null} */
let aiming = null;
/** @type {Preview | null} */
let preview = null;
const askPreview = latestOnly();

export const targetingWith = () => aiming?.action.label;

/** @param {string} token @param {Button} action */
export function startTargeting(token, action) {
  useTool("target");
  aiming = { action, token, target: null, held: false, typed: {} };
  changed();
}

function update() {
  if (aiming && !state.view.tokens[aiming.token]?.yours) return useTool("select");
  if (aiming?.target && !state.view.tokens[aiming.target]) return point(null, false);
  if (!aiming?.target) return;
  const { action, token, target, typed } = aiming;
  const request = {
    ...action.command,
    ...fieldsOf({ ...typed, rolled: "" }),
    type: action.preview ?? "",
    token,
    target,
  };
  askPreview(request, ({ result }) => {
    if (aiming?.target === target) preview = result ?? null;
    changed();
  });
}

/** @param {string | null} target @param {boolean} held */
function point(target, held) {
  if (!aiming) return;
  const moved = aiming.target !== target;
  Object.assign(aiming, { target, held });
  if (moved) {
    preview = null;
    update();
  }
  changed();
}

async function commit() {
  if (!aiming) return;
  const { action, token, target, typed } = aiming;
  const { error } = await act({ ...action.command, ...fieldsOf(typed), token, target });
  if (!error) useTool("select");
}

function showCard() {
  const [card, target] = [byId("target"), state.view.tokens[aiming?.target ?? ""]];
  card.hidden = !(preview && target);
  if (!aiming || !preview || !target) return;
  const { action, typed, held } = aiming;
  const controls = [
    ...preview.inputs.map((input) => inputRow(input, typed, update)),
    realDiceRow(typed),
    !preview.refusal && button(`${action.label}: ${preview.headline}`, commit, { className: "primary" }),
  ];
  refill(card, [
    el("p", {}, el("strong", {}, action.label), el("strong", {}, target.name)),
    ...preview.rows.map(([name, value]) => el("p", {}, el("span", {}, name), quiet(value))),
    preview.refusal && el("div", { className: "problem" }, preview.refusal.message),
    ...(held ? controls : []),
  ]);
}

export function prepareTargeting() {
  whenNew(() => [state.view.tokens, state.view.walls, state.view.terrain, state.view.table], update);
  whenNew(() => [preview, aiming?.held], showCard);
}

/** @type {Tool} */
export const target = {
  hint: () => (aiming?.held ? "Click it again to roll · Esc cancels" : "Click a target · Esc cancels"),
  down: () => false,
  move(spot) {
    if (!aiming?.held) point(tokenAt(spot), false);
  },
  tap(spot) {
    const id = tokenAt(spot);
    if (id && aiming?.held && aiming.target === id) commit();
    else point(id, id !== null);
  },
  cancel() {
    aiming = preview = null;
    return false;
  },
  draw(pen) {
    const [from, to] = [aiming?.token, aiming?.target].map((id) => state.view.tokens[id ?? ""]);
    if (!from || !to || !preview) return;
    const [tone, [x, y]] = [/** @type {"bad" | "good"} */ (preview.refusal ? "bad" : "good"), middle(to)];
    stroke(pen, [[middle(from), [x, y]]], TONES[tone], 0.06, [0.16, 0.14]);
    disc(pen, [x, y], radiusOf(to) + 0.13, null, TONES[tone], 0.08);
    label([x, y - radiusOf(to) - 0.15], preview.refusal?.message ?? preview.headline, tone);
    if (!preview.refusal) label([x, y - radiusOf(to) - 0.15], preview.note);
  },
};
