// Saying where the cursor is, and what would come of confirming there.
import { all, byId } from "../../core/dom.js";
import { latestOnly } from "../../core/link.js";
import { actor, changed, state, whenNew } from "../../core/state.js";
import { outlook } from "../../tools/drag.js";
import { ruleKit } from "../../ui/kits.js";
import { cursor } from "./cursor.js";

// The cell, the cost and the card come one by one, and are said together.
const GATHER_MS = 150;

const HOW_TO_AIM =
  "Full stop and comma go from one creature to the next, the arrow keys aim, and Enter confirms.";

export const isAiming = () => ["target", "area"].includes(state.tool);

const askCell = latestOnly();
let [place, timer] = ["", 0];

/** It cuts short what was said before. @param {string} text */
export function say(text) {
  clearTimeout(timer);
  timer = setTimeout(() => {
    byId("said").textContent = text.replaceAll(" · ", ", ");
  }, GATHER_MS);
}

const cellNow = () => ruleKit.steering?.()?.cell ?? cursor?.cell;

function describe() {
  const at = cellNow();
  place = "";
  if (!at) return;
  askCell({ type: "cell", at, token: actor()?.[0] }, ({ result }) => {
    if (cellNow() !== at || !result) return;
    place = [cursor?.name, result.text].filter(Boolean).join(", ");
    changed();
  });
}

/** What is on the card of the action in hand, or on the choice that the cursor has picked. */
function cardText() {
  const parts = all(".intent:not([hidden]) :is(p, .problem, .primary, .keyed)");
  if (cursor) parts.push(...all("#prompts .yours .primary"));
  const words = parts.map((part) => [...part.childNodes].map((node) => node.textContent).join(" "));
  return words.map((each) => each.replace("✕", "").trim()).join(". ");
}

export function watchSpeech() {
  whenNew(() => [cellNow(), cellNow() && state.view.tokens], describe);
  // With the card, which may come later than the tool and would cut it short.
  const advice = () => isAiming() && !cellNow() && HOW_TO_AIM;
  const parts = () => [place, outlook(), cardText(), advice()];
  const text = () => (cellNow() && !place ? "" : parts().filter(Boolean).join(". "));
  let said = "";
  const speak = () => {
    const now = text();
    if (now && now !== said) say(now);
    said = now;
  };
  // After every change, once all its watchers have run: the card's own may come after this one.
  whenNew(
    () => [{}],
    () => queueMicrotask(speak),
  );
}
