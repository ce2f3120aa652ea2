// A carried light, while its bearer walks. The server sends the light only where the walk ends.
/** @import {Box} from "../../core/boxes.js" */
/** @import {Pen, Point} from "../../core/types.js" */
import { grown } from "../../core/boxes.js";
import { boxOf, FEET, toward } from "../../core/grid.js";
import { isGM, state } from "../../core/state.js";
import { positionOf } from "../effects.js";
import { fillPath, newPen, pathOf, ringsPath } from "../pen.js";
import { explored, walls } from "./dirty.js";

const scratch = newPen(1);

/** What the known walls hide from a point. @param {Point} at @param {Box} box */
function shadowsFrom(at, box) {
  /** @param {Point} point */
  const beyond = ([x, y]) => toward(at, Math.atan2(y - at[1], x - at[0]), 1e4);
  const tall = walls.near(box).filter(({ kind, open, grate }) => !open && !grate && !/window|low/.test(kind));
  return tall.flatMap(({ points }) =>
    points.slice(1).map((b, index) => {
      const a = points[index];
      const shadow = [a, b, beyond(b), beyond(a)];
      // All one way round, so that they add up.
      return (a[0] - at[0]) * (b[1] - at[1]) > (a[1] - at[1]) * (b[0] - at[0]) ? shadow : shadow.reverse();
    }),
  );
}

/** @param {Pen} screen @param {(pen: Pen) => void} drawGround With no veil, in the screen's pixels. */
export function drawTorches(screen, drawGround) {
  if (state.view.scene.lighting === "bright" || state.eyes) return;
  for (const [id, { start, duration }] of state.motions) {
    const token = state.view.tokens[id];
    if (!token?.glow) continue;
    const [at, far] = [positionOf(id, token), token.glow.range_ft / FEET];
    const box = grown([at, at], far);
    // Only the pixels that it can light.
    const toPixels = screen.getTransform();
    const [[left, top], [right, bottom]] = box.map(([x, y]) => {
      const pixel = toPixels.transformPoint({ x, y });
      const [across, down] = [
        Math.min(pixel.x, screen.canvas.width),
        Math.min(pixel.y, screen.canvas.height),
      ];
      return [across, down].map((each) => Math.max(0, Math.round(each)));
    });
    if (left === right || top === bottom) continue;
    Object.assign(scratch.canvas, { width: right - left, height: bottom - top });
    scratch.translate(-left, -top);
    drawGround(scratch);
    scratch.setTransform(scratch.getTransform().multiply(toPixels));
    const fading = scratch.createRadialGradient(...at, 0, ...at, far);
    for (const [share, alpha] of /** @type {const} */ ([
      [0, "ff"],
      [0.5, "b0"],
      [1, "00"],
    ]))
      fading.addColorStop(share, token.glow.colour + alpha);
    scratch.fillStyle = fading;
    for (const how of /** @type {const} */ (["multiply", "destination-in"])) {
      scratch.globalCompositeOperation = how;
      scratch.fill(ringsPath([boxOf(...grown(box, 1))]));
    }
    if (!isGM() && state.view.scene.fog !== "off")
      fillPath(scratch, ringsPath(explored.near(box).flat()), "#000");
    scratch.globalCompositeOperation = "destination-out";
    fillPath(scratch, pathOf(shadowsFrom(at, box)), "#000");
    const share = Math.min(1, (performance.now() - start) / duration);
    screen.save();
    screen.resetTransform();
    Object.assign(screen, { globalCompositeOperation: "lighten", globalAlpha: Math.min(1, 5 * (1 - share)) });
    screen.drawImage(scratch.canvas, left, top);
    screen.restore();
  }
}
