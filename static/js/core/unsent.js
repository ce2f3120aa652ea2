// What this window has done and the server has yet to answer. It outlasts a reload.
/** @import {Request} from "./types.js" */
import { changed, state } from "./state.js";
import { isHalfTyped } from "./typing.js";

/** @typedef {{id: string, command?: Request, during?: object | null, url?: string, fields?: string}} Unsent A command, or a form's post. */

const storageKey = `unsent ${document.body.dataset.table} ${document.body.dataset.seat}`;

/** Not randomUUID, which a page on plain HTTP does not have. */
export const newId = () => crypto.getRandomValues(new Uint32Array(3)).join("-");

/** @param {Unsent[]} unsent */
function store(unsent) {
  state.unsent = unsent;
  try {
    sessionStorage.setItem(storageKey, JSON.stringify(unsent));
  } catch {
    // Too much to keep. It is still sent, and leaving still warns.
  }
  changed();
}

/** @param {Unsent} item */
export const keep = (item) => store([...state.unsent, item]);

/** @param {string} id */
export const drop = (id) => store(state.unsent.filter((item) => item.id !== id));

state.unsent = JSON.parse(sessionStorage.getItem(storageKey) ?? "[]");

addEventListener("beforeunload", (event) => {
  if ((state.unsent.length || isHalfTyped()) && state.link !== "past") event.preventDefault();
});
