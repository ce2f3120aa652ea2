// Switches that belong to this browser, and not to the seat.

/** @type {Record<string, string>} */
const DEFAULTS = { chime: "off", follow: "on" };

/** @param {string} habit */
export const isOn = (habit) => (localStorage.getItem(habit) ?? DEFAULTS[habit]) === "on";

/** @param {string} habit @param {boolean} on */
export const switchTo = (habit, on) => localStorage.setItem(habit, on ? "on" : "off");
