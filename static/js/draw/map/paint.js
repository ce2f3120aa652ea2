// All that lies under the veil, for the screen's squares and for a picture of the whole map.
/** @import {Box} from "../../core/boxes.js" */
/** @import {Pen} from "../../core/types.js" */
import { bounds } from "../../core/grid.js";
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
  // On whole pixels, since a soft clip is slow.
  const [left, top, right, bottom] = bounds()
    .flat()
    .map((at) => Math.round(at * plot.density) / plot.density);
  pen.save();
  pen.beginPath();
  pen.rect(left, top, right - left, bottom - top);
  pen.clip();
  drawGround(pen, plot, grid);
  drawProps(pen, [...objectsOn(plot), ...props.near(box)]);
  pen.restore();
  drawWalls(pen, walls.near(box), box);
}
