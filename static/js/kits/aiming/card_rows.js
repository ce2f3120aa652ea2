// What the cards of a target and of an area both have in their rows.
import { el } from "../../core/dom.js";

/** A row's value, which wraps between its phrases before it does within one. @param {string} words */
export function phrases(words) {
  const parts = words.split(" · ");
  const spans = parts.map((part, index) => el("span", "phrase", part, index < parts.length - 1 && " ·"));
  return el("span", "quiet", ...spans.flatMap((span) => [" ", span]).slice(1));
}
