// A cloud or a darkness of which only the face is known. It fades away into what is out of sight, and claims no edge there.
/** @import {Area, Pen} from "../core/types.js" */
import { around, grown, meet } from "../core/boxes.js";
import { screenBox } from "../core/camera.js";
import { bounds, boxOf, cellAt, centre, FEET } from "../core/grid.js";
import { state } from "../core/state.js";
import { glow, lookOf, strew } from "./area_looks.js";
import { fillPath, newPen, regionOf, ringsPath, setUp } from "./pen.js";

// It is soft, so it is drawn small and stretched.
const [DENSITY, MOST_PIXELS] = [20, 512];
// In cells.
const [LEAST_DEPTH, MOST_DEPTH] = [1.5, 5];

/** @param {Area} area */
export const obscures = (area) => Boolean(area.blocks_sight) || area.light === "darkness";

/** Only those who may change an area are sent the whole of it. @param {Area} area */
export const isFaceOnly = (area) => obscures(area) && !area.effect && state.view.scene.fog === "sight";

/** @param {Area} area */
function paint({ cells, radius_ft, shape, look, light }) {
  const { haze } = lookOf(look);
  const [body, ...puffs] = haze ?? lookOf(light === "darkness" ? "dark" : "fog").haze ?? [];
  const across = shape === "line" ? 0 : (radius_ft / FEET) * (shape === "burst" ? 1.3 : 0.6);
  const depth = Math.max(LEAST_DEPTH, Math.min(MOST_DEPTH, across));
  const box = grown(around(cells.map(centre)), depth + 1);
  const [[left, top], [right, bottom]] = box;
  const density = Math.min(DENSITY, MOST_PIXELS / Math.max(right - left, bottom - top));
  const pen = newPen(Math.ceil((right - left) * density), Math.ceil((bottom - top) * density));
  setUp(pen, density, [left * density, top * density]);
  pen.clip(ringsPath([boxOf(...bounds())]));
  for (const cell of cells) glow(pen, centre(cell), depth, body, cells.length > 3 ? "80" : "e6");
  pen.globalCompositeOperation = "destination-out";
  for (const rings of Object.values(state.view.sight)) fillPath(pen, ringsPath(rings), "#000", "evenodd");
  pen.globalCompositeOperation = "source-over";
  fillPath(pen, regionOf(cells), `${body}80`);
  strew(cells, 3, (at, chance) => glow(pen, at, chance(0.7, 1.1), body, "b3"));
  if (!haze && look) lookOf(look).paint(pen, cells);
  pen.globalCompositeOperation = "source-atop";
  for (let y = Math.floor(top); y < bottom; y += Math.ceil(8 / density))
    for (let x = Math.floor(left); x < right; x += Math.ceil(8 / density))
      strew([cellAt([x, y])], 1, (at, chance) =>
        glow(pen, at, chance(0.6, 1.1), puffs[chance() < 0.4 ? 0 : 1], "73"),
      );
  return { picture: pen.canvas, box, density };
}

/** @type {WeakMap<Area, {sight: unknown} & ReturnType<typeof paint>>} */
const pictures = new WeakMap();

/** @param {Pen} pen @param {Area} area */
export function drawHaze(pen, area) {
  const { sight } = state.view;
  let kept = pictures.get(area);
  if (kept && !meet(screenBox(), kept.box)) return;
  if (kept?.sight !== sight) {
    kept = { sight, ...paint(area) };
    pictures.set(area, kept);
  }
  const { picture, box, density } = kept;
  pen.drawImage(picture, ...box[0], picture.width / density, picture.height / density);
}
