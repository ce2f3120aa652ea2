// Uneven ground and walls with a top, for the scenes that have any.
import { relief } from "../../draw/map/ground.js";
import { redrawMap } from "../../draw/map/layer.js";
import { drawRelief } from "./cliffs.js";

export { drawHeights } from "./figures.js";

export function prepare() {
  relief.draw = drawRelief;
  redrawMap();
}
