/** @import {Patch, View} from "./types.js" */

const LOG_LINES = 100;

/**
 * A new view. Untouched sections keep their identity, which tells the painters what to skip.
 * @param {View} view
 * @param {Patch} patch
 * @returns {View}
 */
export function patched(view, patch) {
  /** @type {View & Record<string, any>} */
  const next = { ...view, seq: patch.to };
  if (patch.log.length) next.log = [...view.log, ...patch.log].slice(-LOG_LINES);
  const copied = new Set();
  for (const [section, id, value] of patch.changes) {
    if (id === null) {
      next[section] = value;
      continue;
    }
    if (!copied.has(section)) next[section] = { ...next[section] };
    copied.add(section);
    if (value === null) delete next[section][id];
    else next[section][id] = value;
  }
  return next;
}
