// What the journal keeps in the browser for this seat.
import { LOOKING_AS } from "../../core/server.js";

/** @param {Storage} storage @param {string} name */
function list(storage, name) {
  const { table, seat } = document.body.dataset;
  const key = `${name} ${table} ${seat} ${LOOKING_AS ?? ""}`;
  return {
    /** @returns {any[]} */
    get: () => JSON.parse(storage.getItem(key) ?? "[]"),
    /** @param {unknown[]} items */
    set(items) {
      try {
        storage.setItem(key, JSON.stringify(items));
      } catch {
        // Too much to keep. A draft is still sent, and leaving still warns.
      }
    },
  };
}

// Drafts belong to one window, or two windows would each send the same words.
export const stored = {
  drafts: list(sessionStorage, "drafts"),
  place: list(sessionStorage, "page open"),
  read: list(localStorage, "pages read"),
  // How far the seat had come before its first visit here, and whether its pages of then are in `read`.
  arrival: list(localStorage, "first visit"),
};

if (!stored.arrival.get().length) stored.arrival.set([Number(document.body.dataset.lastSeen) || 0, false]);

/** A browser keeps nothing from one address to the next, so what the seat had by this entry counts as read. @type {number} */
export const seenElsewhere = stored.arrival.get()[0] ?? 0;
