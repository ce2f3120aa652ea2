/** @import {Tool} from "../types.js" */

export function prepareFog() {}

/** @type {Tool} */
export const fog = { hint: () => "", down: () => false };
