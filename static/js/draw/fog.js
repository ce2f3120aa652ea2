// The veil over the map. It is only a picture: what lies under it was never sent to a player.
/** @import {Pen, Rings} from "../types.js" */
import { bounds, boxOf } from "../grid.js";
import { isGM, state } from "../state.js";
import { ringsPath, stroke } from "./pen.js";

// The map is multiplied by these. The GM sees through it all.
const PLAYER = { unknown: "#000", remembered: "#767b90" };
const GM = { unknown: "#a3a9c0", remembered: "#d3d6e2" };
const GM_DARK = { unknown: "#6c7394", remembered: "#9298b2" };
const NIGHT = "#0d0f14";
// The veil stands back from a wall far enough to show all its thickness.
const RIM = 0.14;

const veil = /** @type {Pen} */ (document.createElement("canvas").getContext("2d"));

/** @param {Rings[]} regions @param {string} colour */
function lift(regions, colour) {
  veil.fillStyle = colour;
  for (const path of regions.map(ringsPath)) {
    veil.fill(path, "evenodd");
    stroke(veil, path, colour, 2 * RIM);
  }
}

/** @param {Pen} pen */
export function drawFog(pen) {
  const { scene, sight, explored, lights } = state.view;
  if (scene.fog === "off") return;
  const dark = scene.dark && scene.fog === "sight";
  const [seen, known] = [Object.values(sight), Object.values(explored)];
  // Until the party is there, a lit scene is the GM's drawing board.
  if (isGM() && scene.fog === "sight" && !dark && !seen.length && !known.length) return;
  const shades = isGM() ? (dark ? GM_DARK : GM) : PLAYER;
  const { width, height } = pen.canvas;
  Object.assign(veil.canvas, { width, height });
  veil.fillStyle = shades.unknown;
  veil.fillRect(0, 0, width, height);
  veil.setTransform(pen.getTransform());
  veil.lineJoin = "round";
  lift(known, scene.fog === "manual" ? "#fff" : shades.remembered);
  lift(
    Object.values(lights).flatMap(({ on, lit }) => (on && lit ? [lit] : [])),
    "#e6d3ae",
  );
  lift(seen, "#fff");
  pen.save();
  pen.clip(ringsPath([boxOf(...bounds())]));
  pen.resetTransform();
  pen.globalCompositeOperation = "multiply";
  pen.drawImage(veil.canvas, 0, 0);
  pen.globalCompositeOperation = "lighten";
  pen.fillStyle = NIGHT;
  pen.fillRect(0, 0, width, height);
  pen.restore();
}
