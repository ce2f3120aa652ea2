// The reveal on the cards: both rows turn over, and each card lights up at its beat.
/** @import {Face} from "./types.js" */
/** @import {Beat, Played, Script} from "./reveal_script.js" */
import { all, button, el, quiet, state } from "battlemat/sdk.js";
import { back, face } from "./face.js";
import { holder, overMat, versus } from "./rows.js";

const LINGER_MS = 12_000;
/** @type {Record<string, string>} */
const STAMPS = { done: "✓", hit: "hit", stopped: "stopped", missed: "missed", wasted: "wasted" };

export const box = overMat("reveal", "The cards, revealed");
const sides = el("div", "sides");
const count = el("span", "count");
const caption = el("span", "caption");
const controls = el("div", "controls");
// Outside the box, since what is already in a live region when it appears is not read out.
const spoken = el("ol", { id: "beats", className: "spoken", ariaLive: "polite" });
box.append(sides, el("div", "telling", count, caption, controls));
box.after(spoken);

/** Each token's cards. @type {Map<string, HTMLElement[]>} */
let places = new Map();
let lingering = 0;

/** @param {Face} card */
const place = (card) =>
  el(
    "div",
    "place",
    el("div", "turner", Object.assign(back(), { ariaHidden: "true" }), face(card)),
    el("span", "stamp"),
  );

/** @param {Played | undefined} played */
const placeOf = (played) => played && places.get(played.token)?.[played.card];

/** @param {HTMLElement | undefined} card @param {string} outcome */
function stamp(card, outcome, text = STAMPS[outcome]) {
  if (!card?.lastChild) return;
  card.dataset.outcome = outcome;
  card.lastChild.textContent = text;
}

function dim() {
  for (const card of all(".place", box)) card.classList.remove("acting", "meeting");
}

/** Face down, as they lay while they were chosen. @param {Script} script @param {() => void} skip */
export function deal({ hands, cast }, skip) {
  clearTimeout(lingering);
  places = new Map(hands.map(({ token, faces }) => [token, faces.map(place)]));
  const rows = hands.map(({ token, label, faces }) =>
    el(
      "div",
      "side",
      holder(cast[token], quiet(label)),
      el("div", "hand", ...(places.get(token) ?? []), !faces.length && quiet("No cards")),
    ),
  );
  sides.replaceChildren(...rows.flatMap((row, index) => (index ? [versus(), row] : [row])));
  for (const part of [count, spoken]) part.replaceChildren();
  caption.textContent = "The cards turn over…";
  controls.replaceChildren(button("Skip", skip));
  box.dataset.stage = "down";
  box.hidden = false;
}

export function turnOver() {
  box.dataset.stage = "playing";
}

/** @param {Beat} beat */
export function begin(beat) {
  dim();
  placeOf(beat)?.classList.add("acting");
  count.textContent = `${beat.beat}`;
  // The text of a blow says how it comes out.
  caption.textContent = beat.target ? "" : beat.text;
  spoken.append(el("li", {}, beat.text));
}

/** @param {Beat} beat */
function spend(beat) {
  stamp(placeOf(beat), beat.outcome);
  if (beat.outcome === "hit") stamp(placeOf(beat.met_by), "missed", "failed");
  else stamp(placeOf(beat.met_by), "done");
}

/** @param {Beat} beat */
export function land(beat) {
  placeOf(beat.met_by)?.classList.add("meeting");
  caption.textContent = beat.text;
  spend(beat);
}

/** Every card shows what came of it, and the rows stay up a while. @param {Script} script @param {() => void} replay */
export function rest({ beats }, replay) {
  dim();
  beats.forEach(spend);
  for (const card of all(".place:not([data-outcome])", box)) stamp(card, "wasted", "unused");
  count.textContent = `${beats.at(-1)?.beat ?? ""}`;
  caption.textContent = beats.at(-1)?.text ?? "Nothing happens.";
  const focused = controls.contains(document.activeElement);
  const close = button("✕", putAway, { className: "icon", ariaLabel: "Put the cards away" });
  controls.replaceChildren(button("Play again", replay), close);
  if (focused) close.focus();
  box.dataset.stage = "over";
  lingering = setTimeout(putAway, LINGER_MS);
}

export function putAway() {
  clearTimeout(lingering);
  box.hidden = true;
}

// Whoever turns back to the game has done with the cards.
addEventListener("pointerdown", ({ target }) => {
  if (!state.revealing && target instanceof Element && target.closest("#mat, #actions")) putAway();
});
