/** @import {Tool} from "../types.js" */

export function prepareRoom() {}

/** @type {Tool} */
export const room = { hint: () => "", down: () => false };
