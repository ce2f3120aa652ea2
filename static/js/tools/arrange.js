/** @import {Tool} from "../types.js" */

export function prepareArrange() {}

/** @type {Tool} */
export const arrange = { hint: () => "", down: () => false };
