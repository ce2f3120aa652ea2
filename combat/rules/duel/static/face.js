// Playing cards. Their size follows `--card-width`, and their colour `data-suit`: see cards.css.
/** @import {Face} from "./types.js" */
import { all, el } from "battlemat/sdk.js";

/** @template {HTMLElement} T @param {T} element @param {string} suit */
export function suited(element, suit) {
  element.dataset.suit = suit;
  return element;
}

/** A suit's picture, as high as the text and in its colour. @param {string} suit */
function suitIcon(suit) {
  const icon = el("span", { className: "suit-icon", ariaHidden: "true" });
  icon.style.setProperty("--picture", `url("${new URL(`suits/${suit}.svg`, import.meta.url)}")`);
  return suited(icon, suit);
}

/** One of the two cards that an `if` is made of. @param {string} word @param {Face} part */
function half(word, { suit, label, detail }) {
  const parts = [el("span", "card-word", word, " "), suitIcon(suit), el("span", "card-label", label, " ")];
  return suited(el("span", { className: "card-half", title: detail }, ...parts), suit);
}

/** One card, face up. @param {Face} card @param {{className?: string}} options */
export function face({ suit, label, detail, words, when, then }, { className = "" } = {}) {
  const body =
    when && then
      ? [half("If", when), half("then", then)]
      : [
          el("span", "card-art", suitIcon(suit)),
          el("span", "card-label", label, " "),
          detail && el("span", "card-detail", detail, " "),
        ];
  const own = words || then?.words;
  const said = own && el("q", { className: "card-words", title: own }, own);
  return suited(el("span", { className: `playing-card ${className}`.trim() }, ...body, said), suit);
}

/** A button's name holds all that is printed on it, for those who press by voice. @param {HTMLElement} control */
export function namedByFace(control, lead = "") {
  const parts = all(".card-half, .playing-card > :is(.card-label, .card-detail, q), .flaw", control);
  control.ariaLabel = lead + parts.map((part) => part.textContent?.trim()).join("; ");
  return control;
}

/** One card, face down. */
export const back = () =>
  el(
    "span",
    { className: "playing-card face-down", role: "img", ariaLabel: "A card, face down" },
    suitIcon("back"),
  );
