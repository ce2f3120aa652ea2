// Aiming an action at a target, or an area at the mat.
import { addTools } from "../../tools/toolbox.js";
import { area, prepareArea } from "./area.js";
import { prepareTargeting, target } from "./target.js";

export function prepare() {
  prepareArea();
  prepareTargeting();
  addTools({ area, target });
}
