/** @import {Pen} from "../types.js" */

/** @param {Pen} _pen */
export function drawDressing(_pen) {}
