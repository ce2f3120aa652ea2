// Distances as people read and type them. The server counts 5 ft to a cell, whatever a cell stands for.
import { FEET } from "./grid.js";
import { state } from "./state.js";

/** Each unit's name, how it may be typed, and its length in metres. @type {Record<string, [string, RegExp, number]>} */
const UNITS = {
  ft: ["Feet", /^(ft|feet|foot|')$/, 0.3048],
  m: ["Metres", /^(m|met(re|er)s?)$/, 1],
  mi: ["Miles", /^(mi|miles?)$/, 1609.344],
  km: ["Kilometres", /^(km|kilomet(re|er)s?)$/, 1000],
  squares: ["Squares", /^(sq|squares?|cells?|hex(es)?)$/, Number.NaN],
};

export const unitName = () => UNITS[state.view.scene.unit][0];

/** The bare number, as the log rounds it. @param {number} feet */
export function inUnits(feet) {
  const { cell_size } = state.view.scene;
  return Number(((feet / FEET) * cell_size).toFixed(cell_size >= 1 && feet % FEET ? 1 : 3));
}

/** "4.5 m". @param {number} feet */
export function lengthText(feet) {
  const [number, { unit }] = [inUnits(feet), state.view.scene];
  return `${number} ${number === 1 && unit === "squares" ? "square" : unit}`;
}

/** "4,5" is 4.5. With three digits after it, a comma may as well mark thousands. @param {string} typed */
export const withPoint = (typed) => typed.trim().replace(/^([-+]?\d+),(\d{1,2})(?!\d)/, "$1.$2");

/** NaN unless it is a number, in the scene's unit or in one that converts to it. @param {string} typed */
export function feetIn(typed) {
  const [, digits, word] =
    /^([-+]?\d*\.?\d+)\s*(\D*)$/.exec(withPoint(typed.replace("−", "-")).toLowerCase()) ?? [];
  const { cell_size, unit } = state.view.scene;
  const given = word ? Object.keys(UNITS).find((each) => UNITS[each][1].test(word)) : unit;
  if (!given) return Number.NaN;
  const inCell =
    given === unit ? cell_size : given === "squares" ? 1 : (cell_size * UNITS[unit][2]) / UNITS[given][2];
  return Number(((Number(digits) / inCell) * FEET).toFixed(4));
}
