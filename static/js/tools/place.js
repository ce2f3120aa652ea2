/** @import {Tool} from "../types.js" */

export function preparePlace() {}

/** @type {Tool} */
export const place = { hint: () => "", down: () => false };
