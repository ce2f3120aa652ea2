/** @import {Drawing} from "./painter.js" */
import { STONE } from "./painter.js";

/** @type {Record<string, Drawing>} */
export const FURNITURE = {
  table: { draw: (paint) => paint.boarded([0, 0], paint.w * 0.94, paint.h * 0.88) },
  crate: { draw: (paint) => paint.boarded([0, 0], paint.w, paint.h) },
  pillar: { frame: [1, 1], draw: (paint) => paint.disc([0, 0], 0.48, STONE) },
};
