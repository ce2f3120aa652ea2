// Which rows of the turn order share one place in the strip.
/** @import {Turn} from "../core/types.js" */
import { anywhere, kindOf, state } from "../core/state.js";

/** @typedef {Turn["order"]} Rows */

/** @param {string} id */
export const isDown = (id) => state.view.tokens[id]?.health === "down" || Boolean(anywhere(id).down);

/** All that a monster's portrait says. Whoever has the turn, or a player, stands alone. @param {Turn} turn @param {Rows[0]} row */
function looksOf(turn, { token: id, slot, done, unaware, group }) {
  const token = anywhere(id);
  if (group || slot === turn.slot || token.players.length || token.everyone) return null;
  const { side, icon, picture, hidden, scene } = token;
  const standing = [done, unaware, isDown(id), turn.up.includes(id)];
  return JSON.stringify([kindOf(token), side, icon, picture, hidden, scene, standing]);
}

/** Those that share an initiative have one place, as have like monsters that follow each other. @param {Turn} turn */
export function placesOf(turn) {
  /** @type {Rows[]} */
  const places = [];
  let before = null;
  for (const row of turn.order) {
    const [last, key] = [places.at(-1), row.group || looksOf(turn, row)];
    if (key && key === before && last?.every(({ token }) => token !== row.token)) last.push(row);
    else places.push([row]);
    before = key;
  }
  return places;
}
