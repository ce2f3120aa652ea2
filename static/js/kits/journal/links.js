// Links as they are written in a page, and in a pin's note.
import { state } from "../../core/state.js";

/** The words of a picture that is put in a page, until its writer gives it others. */
export const UNCAPTIONED = "Picture";
const LONGEST_WORDS = 200;
const order = new Intl.Collator(undefined, { numeric: true });

/** @param {string} words @param {string} kind @param {string} id */
export const linkTo = (words, kind, id) =>
  `[${words
    .slice(0, LONGEST_WORDS)
    .replace(/\s+/g, " ")
    .replace(/[\\[\]`<]/g, "\\$&")}](${kind}:${id})`;

export const pagesByTitle = () =>
  Object.entries(state.view.pages).sort(([, a], [, b]) => order.compare(a.title, b.title));
