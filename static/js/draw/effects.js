// The clock of all that moves on the mat.
/** @import {Pen, Point, Token} from "../core/types.js" */
import { between, middle, perches } from "../core/grid.js";
import { changed, state } from "../core/state.js";
import { label } from "./labels.js";
import { disc } from "./pen.js";

export const stillness = matchMedia("(prefers-reduced-motion: reduce)");

/** @typedef {"under" | "over"} Layer Against the tokens. */

/** @type {{start: number, duration: number, layer: Layer, draw(pen: Pen, share: number): void}[]} */
let effects = [];

/** @param {number} duration @param {Layer} layer @param {(pen: Pen, share: number) => void} draw `share` runs from 0 to 1. */
export function play(duration, layer, draw) {
  effects.push({ start: performance.now(), duration, layer, draw });
  changed();
}

export function stopEffects() {
  effects = [];
}

/** @param {string} id @param {Point[]} path */
export function slide(id, path, duration = Math.min(1200, 120 + 90 * path.length)) {
  if (!stillness.matches) state.motions.set(id, { path, start: performance.now(), duration });
}

/** Where a token is drawn at this moment. A rider keeps its seat. @param {string} id @param {Token} token @returns {Point} */
export function positionOf(id, token) {
  const mount = perches.get(token)?.mount ?? "";
  const below = state.view.tokens[mount];
  if (below) {
    const [seat, rest, now] = [middle(token), middle(below), positionOf(mount, below)];
    return [now[0] + seat[0] - rest[0], now[1] + seat[1] - rest[1]];
  }
  const motion = state.motions.get(id);
  if (!motion || state.dropped.has(id)) return middle(token, state.dropped.get(id));
  const share = Math.min(1, (performance.now() - motion.start) / motion.duration);
  return along(motion.path, share * share * (3 - 2 * share));
}

/** @param {Point[]} path @param {number} share */
export function along(path, share) {
  const steps = share * (path.length - 1);
  const step = Math.min(path.length - 2, Math.floor(steps));
  return between(path[step], path[step + 1], steps - step);
}

/** @param {Point} point @param {string} seat */
export function ping(point, seat) {
  play(2000, "over", (pen, share) => {
    const pixel = 1 / state.camera.scale;
    for (const lag of [0, 0.5]) {
      const wave = (share * 2 + lag) % 1;
      pen.globalAlpha = 1 - wave;
      disc(pen, point, (8 + 44 * wave) * pixel, null, "#b5179e", 4 * pixel);
    }
    pen.globalAlpha = 1;
    disc(pen, point, 6 * pixel, "#b5179e", "#fff", 2 * pixel);
    label([point[0], point[1] + 10 * pixel], state.view.seats[seat]?.name ?? "", "plain", 1);
  });
}

/** @param {Pen} pen @param {Layer} which */
export function drawEffects(pen, which) {
  const now = performance.now();
  for (const { start, duration, draw, layer } of effects) {
    if (layer !== which || now >= start + duration) continue;
    draw(pen, stillness.matches ? 0.3 : (now - start) / duration);
    pen.globalAlpha = 1;
  }
}

/** Forget what has ended. True if another frame is needed, if only to wipe the last one. */
export function stillMoving() {
  const now = performance.now();
  const moving = state.motions.size > 0 || effects.length > 0;
  for (const [id, { start, duration }] of state.motions) if (now > start + duration) state.motions.delete(id);
  effects = effects.filter(({ start, duration }) => now < start + duration);
  return moving;
}
