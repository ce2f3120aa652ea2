/** @import {Pen, Point} from "../types.js" */

/** @param {Pen} _pen @param {Point} _from @param {Point} _to */
export function drawBackdrop(_pen, _from, _to) {}
