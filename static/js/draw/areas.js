// Areas being aimed, and those left on the mat.
/** @import {Aim, Area, Pen, Plight, Region, Spot} from "../core/types.js" */
import { centre, key, least, middle, toward } from "../core/grid.js";
import { lengthText } from "../core/scale.js";
import { radiusOf } from "../core/stacks.js";
import { state } from "../core/state.js";
import { lazyKit } from "../ui/kits.js";
import { caption, label, TONES } from "./labels.js";
import { cached, disc, fillCells, polygon, regionOf, stroke, strokeOutline, TAU } from "./pen.js";
import { markCover, pointed } from "./token_marks.js";

const FIRE = "#d9480f";
// Pixels that a way out may stray from its token. In a crowd the card has the rest.
const NEAR = 40;

/** @param {Plight} plight */
export function wayOut({ escape_ft, escape_to, difficulty_bonus }) {
  if (escape_ft === null) return "no way out";
  return `${lengthText(escape_ft)} ${escape_to === "clear" ? "out" : "to cover"} · +${difficulty_bonus}`;
}

/** @param {Plight} plight */
export const coverOf = (plight) =>
  plight.cover === "none" ? "" : `${plight.cover} cover · ${plight.reason}`;

const exposedIn = cached((/** @type {Region} */ { cells, sheltered }) => {
  const safe = new Set(sheltered.map(key));
  return cells.filter((cell) => !safe.has(key(cell)));
});

/** @param {Pen} pen @param {Region} area @param {string} colour @param {string} opacity @param {number[]} dash */
function drawCells(pen, area, colour, opacity, dash = []) {
  fillCells(pen, exposedIn(area), colour + opacity);
  if (area.sheltered.length) {
    pen.save();
    pen.clip(regionOf(area.sheltered));
    const [xs, ys] = [0, 1].map((axis) => area.sheltered.map((cell) => centre(cell)[axis]));
    const [top, bottom, right] = [Math.min(...ys) - 1, Math.max(...ys) + 1, Math.max(...xs) + 1];
    const hatch = new Path2D();
    for (let x = Math.min(...xs) - 1; x < right + bottom - top; x += 0.25) {
      hatch.moveTo(x, top);
      hatch.lineTo(x - (bottom - top), bottom);
    }
    stroke(pen, hatch, "#4a443866", 0.045);
    pen.restore();
  }
  strokeOutline(pen, area.cells, colour, 0.05, dash);
}

const lasting = lazyKit(() => import("./lasting_areas.js"));
let fetched = false;

/** The area whose label is at a spot, if this seat may change it. @param {Spot} spot */
export const areaAt = (spot) => lasting.now?.labelAt(spot);

/** @param {Pen} pen @param {Area} area */
function drawArea(pen, area) {
  const colour = area.follows ? "#7048c8" : FIRE;
  drawCells(pen, area, colour, "2b", [0.14, 0.12]);
  const at = centre(least(area.cells, (cell) => cell[1]));
  caption({ at, places: [at], text: area.name, fill: colour });
}

/** @param {Pen} pen */
export function drawAreas(pen) {
  const areas = Object.values(state.view.areas).filter(({ cells }) => cells.length);
  const acting = areas.filter((area) => "harms" in area);
  for (const area of areas) if (!(lasting.now && "harms" in area)) drawArea(pen, area);
  if (!acting.length) return;
  // Once only, or a failure would be told at every frame.
  if (!fetched) lasting.load();
  fetched = true;
  lasting.now?.draw(pen, acting);
}

/** @param {Aim} aim */
export const heightOf = (aim) => (aim.altitude_ft ? `▲ ${lengthText(aim.altitude_ft)}` : "");

/** On its upper edge, clear of the flyer that it is aimed at. @param {Aim} aim */
export function labelHeight(aim) {
  if (!aim.altitude_ft || !aim.cells.length) return;
  const [x, y] = centre(least(aim.cells, (cell) => 9 * cell[1] + Math.abs(cell[0] - aim.centre[0])));
  label([x, y - 0.5], heightOf(aim), "fire");
}

/** @param {Pen} pen @param {Region} region */
export const drawBlast = (pen, region) => drawCells(pen, region, FIRE, "47");

/** @param {Pen} pen @param {Aim} aim @param {string} [by] */
export function drawAim(pen, aim, by) {
  drawBlast(pen, aim);
  labelHeight(aim);
  const [x, y] = aim.corner ? aim.centre : centre(aim.centre);
  const star = Array.from({ length: 16 }, (_, i) => toward([x, y], (i * TAU) / 16, i % 2 ? 0.14 : 0.32));
  polygon(pen, star, "#ffd25e", FIRE, 0.045);
  for (const [id, plight] of Object.entries(aim.tokens)) {
    const token = state.view.tokens[id];
    if (!token) continue;
    if (aim.ways_out && plight.way_out && plight.way_out.length > 1) {
      const points = plight.way_out.map((cell) => middle(token, cell));
      stroke(pen, [points], TONES.good, 0.06, [0.13, 0.13]);
      disc(pen, points[points.length - 1], 0.14, TONES.good);
    }
    markCover(id, plight.cover);
    const [at, radius, fill] = [middle(token), radiusOf(token), plight.way_out ? TONES.good : TONES.bad];
    // Those who watch another's aim have no card.
    if (id === pointed.token) caption({ at, radius, text: coverOf(plight), side: -1 });
    if (aim.ways_out && plight.cover === "none")
      caption({ at, radius, text: wayOut(plight), side: -1, fill, reach: NEAR });
  }
  if (by) label([x, y + 0.35], `${by} aims${aim.name ? ` ${aim.name}` : ""}`, "fire", 1);
}
