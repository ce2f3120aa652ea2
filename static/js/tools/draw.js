/** @import {Tool} from "../types.js" */

export function prepareDraw() {}

/** @type {Tool} */
export const draw = { hint: () => "", down: () => false };
