// While cards are being chosen: each side's row, face down, and whether it is locked.
/** @import {Token, View} from "battlemat/sdk.js" */
/** @import {Row} from "./types.js" */
import { el, find, piece, quiet, state, whenNew } from "battlemat/sdk.js";
import { back } from "./face.js";

/** @param {View["pending"][string]} pending */
export const rowsOf = ({ rows = [] }) => /** @type {Row[]} */ (rows);

/** An empty box at the top of the mat, above the banner. @param {string} id @param {string} ariaLabel */
export function overMat(id, ariaLabel) {
  const box = el("section", { id, ariaLabel, className: "over-mat", hidden: true });
  find(".notices", HTMLElement).prepend(box);
  return box;
}

/** Whose cards these are. @param {Token} token @param {Node} note */
export const holder = (token, note) =>
  el("div", "holder", piece(token), el("strong", {}, token.name), " ", note);

export const versus = () => el("span", { className: "versus", ariaHidden: "true" }, "vs");

/** @param {Row} row */
function side({ token, label, slots, locked }) {
  return el(
    "div",
    `side ${locked ? "locked" : "choosing"}`,
    holder(state.view.tokens[token], quiet(locked ? `${label} locked` : "choosing…")),
    el("div", { className: "hand", ariaHidden: "true" }, ...Array.from({ length: slots }, back)),
  );
}

export function showRows() {
  const box = overMat("rows", "Cards, face down");
  box.ariaLive = "polite";
  whenNew(
    () => [state.view.pending, state.view.tokens],
    () => {
      const rows = Object.values(state.view.pending).flatMap(rowsOf);
      const sides = rows.filter(({ token }) => state.view.tokens[token]).map(side);
      box.hidden = !sides.length;
      box.replaceChildren(...sides.flatMap((each, index) => (index ? [versus(), each] : [each])));
    },
  );
}
