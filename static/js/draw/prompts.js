// A waiting action on the mat: its area, and the places that the prompt in hand offers.
/** @import {Pen} from "../types.js" */

import { canvas } from "../camera.js";
import { middle } from "../grid.js";
import { placeOf, promptInHand } from "../hud/prompts.js";
import { cards } from "../kits.js";
import { state } from "../state.js";
import { drawBlast } from "./areas.js";
import { label, TONES } from "./labels.js";
import { disc, GOLD, stroke } from "./pen.js";
import { radiusOf } from "./tokens.js";

/** @param {Pen} pen */
export function drawPrompts(pen) {
  const { pending, prompts, tokens } = state.view;
  for (const each of Object.values(pending)) if (each.cells.length) drawBlast(pen, each);
  for (const { token } of Object.values(prompts)) {
    disc(pen, middle(tokens[token]), radiusOf(tokens[token]) + 0.17, null, GOLD, 0.07, [0.1, 0.16]);
  }
  cards.now?.drawDraft(pen);
  const prompt = promptInHand();
  if (!prompt?.choices) return;
  const token = tokens[prompt.token];
  for (const choice of prompt.choices) {
    const [chosen, tone] = [
      placeOf(choice),
      /** @type {"good" | "route"} */ (choice.best ? "good" : "route"),
    ];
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
