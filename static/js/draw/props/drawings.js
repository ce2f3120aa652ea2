// The drawing for each kind of prop.
/** @import {Drawing} from "./painter.js" */
import { DUNGEON } from "./dungeon.js";
import { FURNITURE } from "./furniture.js";
import { oblong, tone } from "./painter.js";
import { TOWN } from "./town.js";
import { WILDS } from "./wilds.js";

/** @type {Record<string, Drawing>} */
export const DRAWINGS = { ...WILDS, ...TOWN, ...FURNITURE, ...DUNGEON };

/** For a kind that has no drawing, and a picture that has not come. @type {Drawing} */
const PLAIN = {
  draw(paint) {
    const [{ w, h }, colour] = [paint, "#a39a88"];
    const margin = Math.min(w, h) * 0.3;
    paint.box([0, 0], w * 0.92, h * 0.92, colour, margin / 3);
    paint.lines(oblong([0, 0], w * 0.92 - margin, h * 0.92 - margin, margin / 6), tone(colour, -0.35));
  },
};

/** @param {string} kind */
export const drawingOf = (kind) => (Object.hasOwn(DRAWINGS, kind) ? DRAWINGS[kind] : PLAIN);
