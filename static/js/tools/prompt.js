// The prompt in hand: what has been picked for it, and the places that it offers on the mat.
/** @import {Cell, Choice, Pen, Place, Point, Prompt} from "../core/types.js" */

import { bringIntoView, canvas } from "../core/camera.js";
import { middle, nextToward, same } from "../core/grid.js";
import { radiusOf } from "../core/stacks.js";
import { changed, isGM, isWatching, plays, state } from "../core/state.js";
import { drawBlast } from "../draw/areas.js";
import { label, TONES } from "../draw/labels.js";
import { disc, GOLD, stroke } from "../draw/pen.js";
import { announce } from "../ui/notices.js";
import { useTool } from "./toolbox.js";

/** The prompt in hand, and what has been picked for it so far. */
export let draft = blank("");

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
export function pick(changes) {
  draft = { ...draft, ...changes };
  changed();
}

/** Put a prompt in hand, or with "" none. @param {string} id */
export const takePrompt = (id) => pick(blank(id));

export const promptId = () => draft.id;

/** Whether it is this seat's move. The GM can answer any, but is not asked for a player's. @param {Prompt} prompt */
export function asksMe(prompt) {
  return prompt.for_gm ? isGM() && !isWatching() : plays(prompt.token);
}

/** @returns {Prompt | undefined} */
export const promptInHand = () =>
  state.view.prompts[draft.id]?.choices ? state.view.prompts[draft.id] : undefined;

/** @param {Choice} choice @returns {Place | undefined} */
export const placeOf = ({ places }) =>
  places.find(({ at }) => draft.cell && same(at, draft.cell)) ?? places[0];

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

export function takeNext() {
  if (promptInHand()) return;
  const next = Object.entries(state.view.prompts).find(([, prompt]) => asksMe(prompt));
  draft = blank(next?.[0] ?? "");
  if (!next) return;
  const { text, choices = [], editor } = next[1];
  const options = editor ? [] : choices.map(({ label }, index) => `${index + 1}: ${label}`);
  announce([text?.replace(/\.$/, ""), ...options].join(". "));
  // Once the card is up, since on a phone it takes room from the mat.
  queueMicrotask(() => {
    if (!editor) bringIntoView(middle(state.view.tokens[next[1].token]));
    if (!isGM()) useTool("select");
  });
}

/** @param {Pen} pen */
export function drawPrompts(pen) {
  const { pending, prompts, tokens } = state.view;
  for (const each of Object.values(pending)) if (each.cells.length) drawBlast(pen, each);
  for (const { token } of Object.values(prompts)) {
    disc(pen, middle(tokens[token]), radiusOf(tokens[token]) + 0.17, null, GOLD, 0.07, [0.1, 0.16]);
  }
  const prompt = promptInHand();
  if (!prompt?.choices) return;
  const token = tokens[prompt.token];
  for (const choice of prompt.choices) {
    const chosen = placeOf(choice);
    const tone = choice.best ? "good" : "route";
    for (const { at } of choice.places) disc(pen, middle(token, at), 0.1, "#fff", TONES[tone], 0.05);
    if (!chosen) continue;
    const [x, y] = middle(token, chosen.at);
    stroke(pen, [chosen.walk.map((cell) => middle(token, cell))], TONES[tone], 0.07, [0.13, 0.13]);
    disc(pen, [x, y], 0.2, TONES[tone], "#fff", 0.05);
    // On the far side from the token, and short where it would run across the whole mat.
    const side = y > middle(token)[1] ? 1 : -1;
    const roomy = state.camera.scale >= 32 && canvas.clientWidth > 500;
    label([x, y + side * 0.25], roomy ? `${choice.label} · ${chosen.detail}` : choice.label, tone, side);
  }
}
