// What a screen reader says. The banner and the log can be out of sight, and then are not read.
import { byId, el } from "../dom.js";

const KEPT = 12;

/** @param {string} text */
export function announce(text) {
  const news = byId("announced");
  if (text) news.append(el("p", {}, text));
  if (news.children.length > KEPT) news.firstChild?.remove();
}
