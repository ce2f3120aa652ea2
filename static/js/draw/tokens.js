/** @import {Pen, Point, Token} from "../core/types.js" */

import { perches, toward } from "../core/grid.js";
import { inUnits, lengthText } from "../core/scale.js";
import { iconUrl, portraitUrl } from "../core/server.js";
import { isCrowded, isHemmedIn, radiusOf } from "../core/stacks.js";
import { changed, state } from "../core/state.js";
import { label, lettering, pill, widthOf } from "./labels.js";
import { restingDensity } from "./map/layer.js";
import { cached, disc, fillPath, GOLD, line, newPen, setUp, stroke } from "./pen.js";

/** @type {Record<string, string>} */
const SIDES = { heroes: "#4c94f5", monsters: "#e5534b" };
/** How full the bar of a token is drawn when only its band is known. @type {Record<string, number>} */
const BANDS = { unhurt: 1, hurt: 0.75, wounded: 0.45, "near death": 0.2, down: 0 };
// Cells from one of a token's bars to the next.
const BAR_STEP = 0.1;
// A token of a stack that is smaller than this has no room for its name or its gauges.
const ROOMY = 0.33;
const RETRY_MS = 2000;
// An SVG need not give a size of its own.
const ICON_PIXELS = 256;
// A larger piece is drawn stroke by stroke, since few fit on a screen.
const STAMP_PIXELS = 200;
const MOST_STAMPS = 400;

/** By address. @type {Map<string, HTMLCanvasElement | null>} */
const sprites = new Map();

/** Whole pieces by their look, all at one zoom. */
let stamps = { density: 0, byLook: /** @type {Map<string, HTMLCanvasElement>} */ (new Map()) };

/** Kept as pixels, since an SVG is parsed again at each size. @param {string} url @param {boolean} round */
function spriteOf(url, round) {
  if (!sprites.has(url)) {
    sprites.set(url, null);
    const image = Object.assign(new Image(), { src: url });
    image.onload = () => {
      const side = round ? image.naturalWidth : ICON_PIXELS;
      const own = newPen(side);
      if (round) {
        disc(own, [side / 2, side / 2], side / 2, "#000");
        own.globalCompositeOperation = "source-in";
      }
      own.drawImage(image, 0, 0, side, side);
      sprites.set(url, own.canvas);
      stamps.byLook.clear();
      changed();
    };
    // The token may have left the view while its picture was on the way.
    image.onerror = () => setTimeout(() => sprites.delete(url) && stamps.byLook.clear(), RETRY_MS);
  }
  return sprites.get(url);
}

/** A thing is a tile, so that its shape alone tells it from a creature. @param {Pen} pen @param {Point} at @param {number} half @param {number[]} dash */
function drawTile(pen, [x, y], half, dash) {
  const tile = new Path2D();
  tile.roundRect(x - half, y - half, 2 * half, 2 * half, half / 3);
  fillPath(pen, tile, "#6b5636");
  stroke(pen, tile, "#2f2516", 0.035, dash);
}

/** How far its shadow falls. @param {Token} token */
const liftOf = ({ gait, altitude_ft: feet }) =>
  feet ? 0.18 + Math.min(feet, 40) / 200 : gait === "fly" ? 0.12 : 0.05;

/** @param {Pen} pen @param {Token} token @param {Point} at */
export function drawPiece(pen, token, [x, y], radius = radiusOf(token)) {
  const lift = liftOf(token);
  if (!token.thing)
    disc(pen, [x + lift / 2, y + lift], radius + 0.03, token.altitude_ft ? "#1d160a66" : "#1d160a40");
  const dash = token.hidden ? [0.1, 0.14] : [];
  const rim = Math.min(0.07, radius / 4);
  if (token.thing) drawTile(pen, [x, y], radius * 0.9, dash);
  else disc(pen, [x, y], radius - 0.03, "#1e222b", SIDES[token.side] ?? "#c9a23a", rim, dash);
  const portrait = token.picture && spriteOf(portraitUrl(token.picture), true);
  const face = portrait || (token.icon && spriteOf(iconUrl(token.icon), false));
  const half = portrait ? radius - 0.06 : radius * 0.68;
  if (face) pen.drawImage(face, x - half, y - half, half * 2, half * 2);
  else lettering(pen, [x, y + 0.02], [...token.name][0].toUpperCase(), radius, "#f4ecd8", "#0000");
  const arm = radius * 0.6;
  const cross = [line(x - arm, y - arm, x + arm, y + arm), line(x + arm, y - arm, x - arm, y + arm)];
  if (token.health === "down" && !token.thing) stroke(pen, cross, "#e5534b", rim * 1.3);
}

/** Icons this small are told apart sooner by a colour of their own. @param {string} icon */
const tintOf = (icon) =>
  `hsl(${[...icon].reduce((hue, letter) => (hue * 31 + letter.charCodeAt(0)) % 359, 0)} 60% 32%)`;

/** @param {Token} token */
const isFaint = ({ hidden, health, thing, conditions }) =>
  hidden ||
  (health === "down" && !thing) ||
  conditions.some(({ name }) => name.toLowerCase() === "invisible");

/** @param {Pen} pen @param {Token} token @param {Point} at */
function drawStanding(pen, token, at) {
  pen.globalAlpha = isFaint(token) ? 0.6 : 1;
  drawPiece(pen, token, at);
  pen.globalAlpha = 1;
}

/** All that `drawStanding` goes by, but for the radius, which changes with the company. */
const lookOf = cached((/** @type {Token} */ token) => {
  const { side, hidden, picture, icon, name, health, thing } = token;
  const face = icon || [...name][0];
  return JSON.stringify([
    thing,
    liftOf(token),
    side,
    hidden,
    picture,
    face,
    health === "down",
    isFaint(token),
  ]);
});

/** One copy of pixels in place of half a dozen strokes. @param {Pen} pen @param {Token} token @param {Point} at */
function stamp(pen, token, [x, y]) {
  const density = restingDensity();
  // With room for a flier's shadow.
  const half = Math.ceil((radiusOf(token) + liftOf(token) + 0.05) * density) + 1;
  if (2 * half > STAMP_PIXELS) return drawStanding(pen, token, [x, y]);
  if (stamps.density !== density || stamps.byLook.size > MOST_STAMPS) stamps = { density, byLook: new Map() };
  const look = lookOf(token) + radiusOf(token);
  let image = stamps.byLook.get(look);
  if (!image) {
    const own = newPen(2 * half);
    image = own.canvas;
    setUp(own, density, [-half, -half]);
    drawStanding(own, token, [0, 0]);
    stamps.byLook.set(look, image);
  }
  // On whole pixels, where it stays sharp.
  const [left, top] = [Math.round(x * density) - half, Math.round(y * density) - half];
  pen.drawImage(image, left / density, top / density, (2 * half) / density, (2 * half) / density);
}

const membersOf = cached((/** @type {string[]} */ ids) => new Set(ids));

/** @param {Pen} pen @param {string} id @param {Token} token @param {Point} at */
export function drawToken(pen, id, token, at) {
  const radius = radiusOf(token);
  const { turn } = state.view;
  const up = turn && membersOf(turn.up).has(id);
  if (id === turn?.token || (up && turn.token)) disc(pen, at, radius + 0.06, "#f5b94266", GOLD, 0.06);
  else if (up) disc(pen, at, radius + 0.05, null, GOLD, 0.09);
  if (id === state.selected || membersOf(state.group).has(id))
    disc(pen, at, radius + 0.115, null, "#fff", 0.045);
  stamp(pen, token, at);
}

/** @param {Token} token */
const isCramped = (token) => (perches.get(token)?.radius ?? ROOMY) < ROOMY;

/** "3" for "Goblin 3". */
const numberOf = cached((/** @type {Token} */ { name }) => / (\d{1,3})$/.exec(name)?.[1]);

/** Where names would cover the tokens, one shows only when it is pointed at or in hand. @param {Token} token */
export const isNameless = (token) => isCramped(token) || Boolean(numberOf(token) && isHemmedIn(token));

/** How full each of a token's bars is, and its colour: health first, and then its gauges. */
const barsOf = cached((/** @type {Token} */ { hp, max_hp, health, thing, gauges = [] }) => {
  const share = hp === undefined ? BANDS[health] : hp / (max_hp ?? 1);
  const own = { share, colour: share > 0.5 ? "#56d38a" : share > 0.25 ? GOLD : "#ff6b5e" };
  const more = gauges.flatMap(({ value, most, colour }) => (most ? [{ share: value / most, colour }] : []));
  return thing ? [] : [own, ...more];
});

/** Bars of one colour are one stroke. @param {Pen} pen @param {{token: Token, at: Point}[]} placed */
export function drawHealth(pen, placed) {
  /** @type {Record<string, Point[][]>} */
  const byColour = {};
  /** @type {Point[][][]} */
  const [whole, shields] = [[], []];
  for (const { token, at } of placed) {
    if (perches.get(token)?.under) continue;
    const radius = radiusOf(token);
    const width = 2 * Math.min(0.5, radius * 0.68);
    const [left, bottom] = [at[0] - width / 2, at[1] + radius];
    /** @param {number} share @param {number} y */
    const bar = (share, y) => line(left, y, left + width * Math.min(1, share), y);
    for (const [index, { share, colour }] of barsOf(token)
      .slice(0, isCramped(token) ? 1 : undefined)
      .entries()) {
      whole.push(bar(1, bottom + index * BAR_STEP));
      byColour[colour] ??= [];
      if (share > 0) byColour[colour].push(bar(share, bottom + index * BAR_STEP));
    }
    if (token.temp_hp && !token.thing) shields.push(bar(token.temp_hp / (token.max_hp ?? 1), bottom - 0.07));
  }
  stroke(pen, whole, "#15181e", 0.12);
  for (const [colour, lines] of Object.entries(byColour)) stroke(pen, lines, colour, 0.065);
  stroke(pen, shields, "#7fdcff", 0.05);
}

/** The middle and width of each name that a frame has so far, by its row. @typedef {Map<number, Point[]>} Names */

/** Whether a name has room in its row, which it then takes. @param {Names} names @param {Point} at @param {number} width */
function claim(names, [x, y], width) {
  const key = Math.round(y * 4);
  const row = names.get(key) ?? [];
  if (row.some(([other, wide]) => Math.abs(other - x) < (wide + width) / 2 + 0.1)) return false;
  names.set(key, [...row, [x, width]]);
  return true;
}

/** Under it, or in a crowd on its rim. @param {Pen} pen @param {Token} token @param {Point} at @param {number} bottom @returns {number} The room that it takes below. */
function drawAltitude(pen, token, at, bottom) {
  const { altitude_ft: feet, riding } = token;
  if (!feet || riding) return 0;
  if (isCrowded(token)) {
    pill(pen, toward(at, -2, radiusOf(token)), `▲${inUnits(feet)}`, "#1f4f8fe6");
    return 0;
  }
  const room = 20 / state.camera.scale;
  pill(pen, [at[0], bottom + 0.04 + room / 2], `▲ ${lengthText(feet)}`);
  return room;
}

/** Drawn after all the pieces, so that no piece covers a name. @param {Pen} pen @param {Token} token @param {Point} at @param {Names} names */
export function drawTag(pen, token, [x, y], names = new Map()) {
  const { scale } = state.camera;
  const radius = radiusOf(token);
  const perch = perches.get(token);
  const bottom = y + radius + Math.max(0, barsOf(token).length - 1) * BAR_STEP;
  for (const tag of token.tags) label([x, y - radius], tag, "fire");
  const aloft = scale >= 10 ? drawAltitude(pen, token, [x, y], bottom) : 0;
  if (scale < 22) return;
  const size = Math.min(0.26, Math.max(0.17, 9.5 / scale), perch ? radius * 0.6 : 1);
  for (const [index, { badge, icon }] of token.conditions.entries()) {
    const at = toward([x, y], -0.8 + (index * size * 2.1) / radius, radius);
    disc(pen, at, size, icon ? tintOf(icon) : "#6b3fa0", "#fff", 0.025);
    const picture = icon && spriteOf(iconUrl(icon), false);
    if (picture) pen.drawImage(picture, at[0] - size * 0.75, at[1] - size * 0.75, size * 1.5, size * 1.5);
    else lettering(pen, at, badge, size * 1.12, "#fff", "#0000");
  }
  const chosen = token === state.view.tokens[state.selected ?? ""];
  const counters =
    isCramped(token) && !chosen ? [] : (token.gauges?.filter(({ most, value }) => !most && value) ?? []);
  for (const [index, { value, colour }] of counters.entries()) {
    const at = toward([x, y], 2.7 + (index * size * 1.9) / radius, radius + 0.04);
    disc(pen, at, size * 0.9, "#15181e", colour, 0.035);
    lettering(pen, at, `${value}`, size * Math.min(1.15, 2.2 / `${value}`.length), "#fff", "#0000");
  }
  if (isNameless(token)) {
    const [number, at] = [numberOf(token), toward([x, y], 0.5, radius * 0.9)];
    if (number) disc(pen, at, size * 0.85, "#f6f0dd", "#1d1a14", 0.02);
    if (number) lettering(pen, at, number, size * Math.min(1.15, 2 / number.length), "#1d1a14", "#0000");
    const words = [token.name, ...token.conditions.map(({ name }) => name)];
    if (chosen && !state.group.length) label([x, y - radius - 0.1], words.join(" · "));
    return;
  }
  const height = Math.min(13, Math.max(10, scale / 4.2)) / scale;
  const name = token.name.length > 18 ? `${token.name.slice(0, 16)}…` : token.name;
  // Under a rider is its mount.
  if (perch?.mount) return lettering(pen, [x + radius * 0.6, y - radius - height * 0.8], name, height);
  const under =
    bottom + aloft + 0.1 + (claim(names, [x, bottom + aloft], widthOf(name, height)) ? 0 : height * 1.1);
  lettering(pen, [x, under + height * 0.6], name, height);
  const note = token.climbing ? "climbing" : token.hidden ? "hidden" : "";
  // A badge has room for two letters, so the selected token spells its conditions out.
  const spelt = chosen ? token.conditions : [];
  for (const [index, text] of [note, ...spelt.map((each) => each.name)].filter(Boolean).entries())
    lettering(pen, [x, under + height * (1.6 + index)], text, height * 0.85, "#6b3fa0");
}
