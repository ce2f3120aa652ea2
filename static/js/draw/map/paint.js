// All that lies under the veil, for the screen's squares and for a picture of the whole map.
/** @import {Box} from "../../core/boxes.js" */
/** @import {Pen} from "../../core/types.js" */
import { walls } from "./dirty.js";
import { drawGround } from "./ground.js";
import { drawWalls } from "./walls.js";

/**
 * Paint ground, walls and props, as finely as the pen's transform calls for.
 * @param {Pen} pen Set up in cell units. @param {Box} box Only what is in this need be right.
 */
export function paintMap(pen, box, { grid = true } = {}) {
  drawGround(pen, box, grid);
  drawWalls(pen, walls.near(box), box);
}
