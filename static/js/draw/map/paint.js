// All that lies under the veil, for the screen's squares and for a picture of the whole map.
/** @import {Box} from "../../core/boxes.js" */
/** @import {Pen} from "../../core/types.js" */
import { bounds } from "../../core/grid.js";
import { drawProps, isOverhead } from "../props/index.js";
import { props, walls } from "./dirty.js";
import { drawGround, drawTrodden, objectsOn, plotOf } from "./ground.js";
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
  /** @param {() => void} draw */
  const onTheMap = (draw) => {
    pen.save();
    pen.beginPath();
    pen.rect(left, top, right - left, bottom - top);
    pen.clip();
    draw();
    pen.restore();
  };
  const [things, standing] = [[...objectsOn(plot), ...props.near(box)], walls.near(box)];
  // Leaves hang over a fence, but never hide a wall that blocks sight.
  const low = things.some(isOverhead) ? standing.filter(({ kind }) => kind === "low_wall") : [];
  onTheMap(() => {
    drawGround(pen, plot, grid);
    drawTrodden(pen, plot, things);
    drawProps(pen, low.length ? things.filter((prop) => !isOverhead(prop)) : things);
  });
  if (low.length) {
    drawWalls(pen, low, box);
    onTheMap(() => drawProps(pen, things.filter(isOverhead)));
  }
  drawWalls(pen, low.length ? standing.filter(({ kind }) => kind !== "low_wall") : standing, box);
}
