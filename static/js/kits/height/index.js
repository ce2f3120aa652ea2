// Uneven ground and walls with a top, for the scenes that have any.
import { isGM } from "../../core/state.js";
import { terrain } from "../../draw/map/dirty.js";
import { relief } from "../../draw/map/ground.js";
import { redrawMap } from "../../draw/map/layer.js";
import { drawRelief, isSunken } from "./cliffs.js";

export { drawHeights } from "./figures.js";

export function prepare() {
  relief.draw = drawRelief;
  relief.heedsVeil = (box) => !isGM() && terrain.near(box).some(isSunken);
  redrawMap();
}
