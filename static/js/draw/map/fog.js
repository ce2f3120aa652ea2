// The veil over the map. It is only a picture: what lies under it was never sent to a player.
/** @import {Box} from "../../core/boxes.js" */
/** @import {Pen, Rings} from "../../core/types.js" */
import { grown, stretchesNear } from "../../core/boxes.js";
import { bounds, boxOf } from "../../core/grid.js";
import { isGM, state } from "../../core/state.js";
import { cached, fillPath, ringsPath, stroke } from "../pen.js";
import { explored, lights, sight } from "./dirty.js";

// The map is multiplied by these. The GM sees through it all.
const PLAYER = { unknown: "#000", remembered: "#767b90" };
const GM = { unknown: "#a3a9c0", remembered: "#d3d6e2" };
const GM_DARK = { unknown: "#6c7394", remembered: "#9298b2" };
const NIGHT = "#0d0f14";
// The veil stands back from a wall far enough to show all its thickness.
const RIM = 0.14;

const pathFor = cached(ringsPath);

export function isVeiled() {
  const { scene, sight, explored } = state.view;
  // Until the party is there, a lit scene is the GM's drawing board.
  if (isGM() && scene.fog === "sight" && !scene.dark)
    return [sight, explored].some((regions) => Object.keys(regions).length);
  return scene.fog !== "off";
}

/** @param {Pen} pen @param {Box} box @param {Rings[]} regions @param {string} colour */
function lift(pen, box, regions, colour) {
  pen.fillStyle = colour;
  for (const rings of regions) {
    pen.fill(pathFor(rings), "evenodd");
    const rim = rings.flatMap((ring) => stretchesNear(grown(box, RIM), [...ring, ring[0]]));
    if (rim.length) stroke(pen, rim, colour, 2 * RIM);
  }
}

/** @param {Pen} pen Blank. @param {HTMLCanvasElement} ground The same pixels with no veil. @param {Box} box */
export function drawVeiled(pen, ground, box) {
  const { scene } = state.view;
  const shades = isGM() ? (scene.dark && scene.fog === "sight" ? GM_DARK : GM) : PLAYER;
  const map = ringsPath([boxOf(...bounds())]);
  pen.save();
  pen.clip(map);
  fillPath(pen, ringsPath([boxOf(...box)]), shades.unknown);
  lift(pen, box, explored.near(box), scene.fog === "manual" ? "#fff" : shades.remembered);
  const lit = lights.near(box).map((light) => light.lit ?? []);
  lift(pen, box, lit, "#e6d3ae");
  lift(pen, box, sight.near(box), "#fff");
  pen.restore();
  pen.save();
  pen.resetTransform();
  pen.globalCompositeOperation = "multiply";
  pen.drawImage(ground, 0, 0);
  pen.restore();
  pen.globalCompositeOperation = "lighten";
  fillPath(pen, map, NIGHT);
}
