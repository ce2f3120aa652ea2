// All that lies under the veil, for the screen's squares and for a picture of the whole map.
/** @import {Box} from "../../core/boxes.js" */
/** @import {Pen} from "../../core/types.js" */
import { drawProps } from "../props/index.js";
import { props, walls } from "./dirty.js";
import { drawGround, objectsOn, plotOf } from "./ground.js";
import { drawWalls } from "./walls.js";

/**
 * Paint ground, walls and props, as finely as the pen's transform calls for.
 * @param {Pen} pen Set up in cell units. @param {Box} box Only what is in this need be right.
 */
export function paintMap(pen, box, { grid = true } = {}) {
  const plot = plotOf(pen, box);
  drawGround(pen, plot, grid);
  drawProps(pen, [...objectsOn(plot), ...props.near(box)]);
  drawWalls(pen, walls.near(box), box);
}
