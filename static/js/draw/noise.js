// Chance that goes by place, so that every screen draws the same.

/** @typedef {(low?: number, high?: number) => number} Chance The next number, by default from 0 to 1. */

/** From 0 to 1. @param {number} x @param {number} y Whole numbers. */
export function hash(x, y, salt = 0) {
  let mixed = Math.imul(x, 374761393) + Math.imul(y, 668265263) + Math.imul(salt + 1, 1597334677);
  mixed = Math.imul(mixed ^ (mixed >>> 15), 2246822519);
  mixed = Math.imul(mixed ^ (mixed >>> 13), 3266489917);
  return ((mixed ^ (mixed >>> 16)) >>> 8) / 2 ** 24;
}

/** A run of numbers that belongs to a place. @param {number[]} place @returns {Chance} */
export function chanceAt([x, y], salt = 0) {
  const [column, row] = [Math.round(x * 64), Math.round(y * 64)];
  let drawn = salt * 4099;
  return (low = 0, high = 1) => low + hash(column, row, drawn++) * (high - low);
}

/** From -1 to 1, rising and falling about once a unit. @param {number} x @param {number} y @param {number} period After which it repeats, a power of two. */
export function noise(x, y, salt = 0, period = 0) {
  const left = Math.floor(x);
  const top = Math.floor(y);
  const across = eased(x - left);
  const down = eased(y - top);
  const wrap = period - 1;
  const west = left & wrap;
  const east = (left + 1) & wrap;
  const upper = hash(west, top & wrap, salt) * (1 - across) + hash(east, top & wrap, salt) * across;
  const lower =
    hash(west, (top + 1) & wrap, salt) * (1 - across) + hash(east, (top + 1) & wrap, salt) * across;
  return 2 * (upper * (1 - down) + lower * down) - 1;
}

/** @param {number} share */
const eased = (share) => share * share * (3 - 2 * share);
