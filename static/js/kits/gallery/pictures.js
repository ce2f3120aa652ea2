// What the parts of the gallery say of a picture, and which showings this browser has seen.
import { el } from "../../core/dom.js";
import { LOOKING_AS, tableUrl } from "../../core/server.js";
import { changed, state } from "../../core/state.js";
import { seenElsewhere } from "../journal/stored.js";

/** @typedef {import("../../core/types.js").View["pictures"][string]} Picture */

/** @param {Picture} picture */
export const nameOf = ({ title, source }) => title || source || "A picture";

/** @param {string} id */
export const thumbnail = (id) =>
  el("img", {
    loading: "lazy",
    alt: "",
    draggable: false,
    src: tableUrl(`pictures/${id}`, { size: "small" }),
  });

/** @param {string[] | null | undefined} seats Null is everyone. */
export const whom = (seats) => seats?.map((id) => state.view.seats[id]?.name).join(", ") ?? "everyone";

/** For the GM: whether it is on anyone's screen. @param {Picture} picture */
export const isOnShow = ({ up_for: seats }) => seats === null || Boolean(seats?.length);

const storageKey = `pictures seen ${document.body.dataset.seat}`;

/** By picture, its latest showing that has been looked at or waved away. @type {Record<string, number>} */
export let seen = JSON.parse((!LOOKING_AS && localStorage.getItem(storageKey)) || "{}");

/** @param {string} id */
export const isNew = (id) => state.view.pictures[id]?.shown > (seen[id] ?? seenElsewhere);

/** @param {string} id */
export function markSeen(id) {
  if (!isNew(id)) return;
  const { pictures } = state.view;
  seen = Object.fromEntries(Object.entries(seen).filter(([each]) => each in pictures));
  seen[id] = pictures[id].shown;
  if (!LOOKING_AS) localStorage.setItem(storageKey, JSON.stringify(seen));
  changed();
}
