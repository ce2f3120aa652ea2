// The ranges round the token in hand.
/** @import {Pen} from "../types.js" */
import { state } from "../state.js";
import { GOLD, ringsPath, stroke } from "./pen.js";

/** @param {Pen} pen */
export function drawBands(pen) {
  for (const { rings } of state.bar?.bands ?? []) stroke(pen, ringsPath(rings), GOLD, 0.05);
}
