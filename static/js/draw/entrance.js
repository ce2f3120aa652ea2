/** @import {Pen} from "../types.js" */
import { centre } from "../grid.js";
import { state } from "../state.js";
import { lettering } from "./labels.js";
import { disc } from "./pen.js";

/** Only the GM is told where it is. @param {Pen} pen */
export function drawEntrance(pen) {
  const { entrance } = state.view.scene;
  if (!entrance) return;
  const [x, y] = centre(entrance);
  disc(pen, [x, y], 0.42, "#4c94f544", "#2563c9", 0.05, [0.12, 0.12]);
  lettering(pen, [x, y], "entrance", Math.max(0.22, 10 / state.camera.scale), "#1b4a9c");
}
