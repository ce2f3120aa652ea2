// The ranges round the token in hand: bold while it aims, faint while it is only selected.
/** @import {Button, Pen, Point, Rings} from "../core/types.js" */

import { grown } from "../core/boxes.js";
import { canvas, toScreen } from "../core/camera.js";
import { bounds, boxOf, least, middle, nearestOn } from "../core/grid.js";
import { state } from "../core/state.js";
import { caption } from "./labels.js";
import { pathOf, ringsPath, stroke } from "./pen.js";

const COLOUR = "#0f6f7a";
// The map's rim is not the end of a range, so what runs along it is left out.
const RIM = 0.6;
// Pixels of the screen's edge that the banner and the action bar may cover.
const [SIDE, TOP, BOTTOM] = [40, 70, 130];

const inland = () => grown(bounds(), -RIM);

/** A place on the outline that is in view, as near as may be to straight above. @param {Rings} rings @param {Point} from */
function placeForName(rings, from) {
  const [low, high] = inland();
  const places = rings
    .flatMap((ring) => ring.map((point, index) => nearestOn(from, point, ring[(index + 1) % ring.length])))
    .filter((point) => {
      const [x, y] = toScreen(point);
      const seen = x > SIDE && x < canvas.clientWidth - SIDE && y > TOP && y < canvas.clientHeight - BOTTOM;
      return seen && [0, 1].every((axis) => point[axis] > low[axis] && point[axis] < high[axis]);
    });
  return places.length ? least(places, ([x, y]) => Math.abs(Math.atan2(x - from[0], from[1] - y))) : null;
}

/** @param {Pen} pen @param {typeof state.bar} bar @param {Button | null} action The one being aimed. */
export function drawBands(pen, bar, action) {
  const resting = state.view.turn && state.tool === "select" && state.selected === bar?.token;
  if (!bar || !(action || resting)) return;
  const pixel = 1 / state.camera.scale;
  for (const { label, rings } of bar.bands) {
    const [path, reached] = [ringsPath(rings), action?.reach === label];
    pen.save();
    pen.fillStyle = `${COLOUR}1c`;
    if (reached) pen.fill(path, "evenodd");
    pen.clip(pathOf([boxOf(...inland())], true));
    pen.globalAlpha = action ? 1 : 0.55;
    if (action) stroke(pen, path, "#ffffffb0", (reached ? 6 : 4) * pixel);
    stroke(pen, path, COLOUR, (reached ? 3 : 1.5) * pixel, reached ? [] : [7 * pixel, 6 * pixel]);
    pen.restore();
    const at = placeForName(rings, middle(state.view.tokens[bar.token]));
    if (at)
      caption({ at, places: [at], text: label, fill: action ? COLOUR : `${COLOUR}b0`, rank: 2, reach: 60 });
  }
}
