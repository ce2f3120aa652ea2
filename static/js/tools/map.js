/** @import {Tool} from "../types.js" */

export function prepareMap() {}

/** @type {Tool} */
export const map = { hint: () => "", down: () => false };
