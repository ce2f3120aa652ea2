// The GM's say on the order in which the cards play.
/** @import {Face} from "./types.js" */
import {
  ARROWS,
  act,
  button,
  el,
  latestOnly,
  middle,
  piece,
  quiet,
  setContents,
  state,
  takeIn,
  toast,
  whenNew,
} from "battlemat/sdk.js";
import { face } from "./face.js";
import { overMat } from "./rows.js";

/**
 * @typedef {Face & {id: string, token: string}} Entrant
 * @typedef {{order: Entrant[], armed: Entrant[], beats: string[]}} LineUp
 */

const box = overMat("line-up", "The order of the cards");
const askLineUp = latestOnly();

/** `order` is unset while it is the proposed one. `held` is the card that has been picked up.
 * @type {{prompt?: string, order?: string[], held?: string, lineUp?: LineUp}} */
let draft = {};

const promptInHand = () =>
  Object.keys(state.view.prompts).find((id) => state.view.prompts[id].editor === "line_up");

const orderShown = () => draft.order ?? draft.lineUp?.order.map(({ id }) => id) ?? [];

/** @param {LineUp} lineUp */
const placesOf = ({ order }) => order.map(({ token }) => middle(state.view.tokens[token]));

/** @param {string[] | undefined} order */
function propose(order) {
  const own = Object.assign(draft, { order });
  askLineUp({ type: "line_up", prompt: own.prompt, order }, ({ result, error }) => {
    if (own !== draft || own.order !== order || error?.code === "offline") return;
    const first = !own.lineUp;
    if (result) own.lineUp = result;
    else if (error && order) {
      toast(error.message);
      own.order = own.lineUp?.order.map(({ id }) => id);
    }
    draw();
    if (first && result) takeIn(placesOf(result), box);
  });
  draw();
}

/** @param {string} id @param {number} to */
function move(id, to) {
  const order = orderShown().filter((each) => each !== id);
  if (to < 0 || to > order.length) return;
  order.splice(to, 0, id);
  draft.held = undefined;
  propose(order);
}

/** @param {string} id @param {number} index */
function tap(id, index) {
  if (draft.held && draft.held !== id) return move(draft.held, index);
  draft.held = draft.held ? undefined : id;
  draw();
}

/** @param {Entrant} entrant */
function parts(entrant) {
  const token = state.view.tokens[entrant.token];
  return [face(entrant), token && el("span", "whose", piece(token), el("span", {}, token.name))];
}

/** @param {Entrant} entrant @param {number} index */
function movable(entrant, index) {
  const { id } = entrant;
  const control = el(
    "button",
    {
      name: id,
      className: "entrant",
      title: "The arrow keys move it too",
      ariaPressed: `${draft.held === id}`,
      onclick: () => tap(id, index),
    },
    el("span", "spoken", `${index + 1}. `),
    ...parts(entrant),
  );
  control.onkeydown = (event) => {
    // Or the mat's tools would take the arrows and the space bar too.
    if (event.key === " " || event.key in ARROWS) event.stopPropagation();
    if (!(event.key in ARROWS)) return;
    event.preventDefault();
    move(id, index + ARROWS[event.key][0] + ARROWS[event.key][1]);
  };
  return control;
}

function draw() {
  const { prompt, order, held, lineUp } = draft;
  box.hidden = !lineUp;
  if (!lineUp) return;
  const cards = orderShown().flatMap((id) => lineUp.order.filter((each) => each.id === id));
  const armed = lineUp.armed.map((each) => el("div", "entrant", ...parts(each)));
  const hint = held ? " · Now tap its new place." : " · Tap one to move it.";
  const play = () => act({ type: "answer", prompt, choice: "play", order });
  setContents(box, [
    el("div", {}, el("strong", {}, "Line up the cards"), quiet(hint)),
    el(
      "div",
      "sides",
      el("div", "hand order", ...cards.map(movable)),
      armed.length > 0 &&
        el("div", { className: "hand armed", role: "group", ariaLabel: "Armed" }, quiet("Armed"), ...armed),
    ),
    el("ol", { ariaLabel: "What it would come to" }, ...lineUp.beats.map((text) => el("li", {}, text))),
    el(
      "div",
      "controls",
      button("Reset", () => propose(undefined), { disabled: !order }),
      button("Play", play, "primary"),
    ),
  ]);
}

export function showLineUp() {
  whenNew(
    () => [promptInHand(), state.view.tokens, state.link],
    () => {
      const prompt = promptInHand();
      if (prompt !== draft.prompt) draft = { prompt };
      if (prompt) propose(draft.order);
      else draw();
    },
  );
}
