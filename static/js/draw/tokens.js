// A token's disc, its face, and the ring that shows its side and its health.
/** @import {Pen, Point, Token} from "../core/types.js" */

import { isSquare, toward } from "../core/grid.js";
import { iconUrl, portraitUrl } from "../core/server.js";
import { radiusOf } from "../core/stacks.js";
import { state } from "../core/state.js";
import { drawDoorsBeside } from "./doors.js";
import { keepClear, lettering } from "./labels.js";
import { restingDensity } from "./map/layer.js";
import { cached, disc, fillPath, GOLD, line, newPen, polygon, setUp, stroke, TAU } from "./pen.js";
import { arrivals, spriteOf } from "./sprites.js";
import { colourOf, sideColour } from "./token_colours.js";

/** How full the ring of a token is drawn when only its band is known. @type {Record<string, number>} */
const BANDS = { unhurt: 1, hurt: 0.75, wounded: 0.45, "near death": 0.2, down: 0 };
const [DARK, PALE] = ["#14161c", "#f8f1de"];
const TOP = -TAU / 4;
// Cells by which a monster's spikes stand out.
const SPIKE = 0.065;
// A token of a stack that is smaller than this has no room for its gauges.
const ROOMY = 0.33;
// A larger piece is drawn stroke by stroke, since few fit on a screen.
const STAMP_PIXELS = 200;
const MOST_STAMPS = 400;

/** Whole pieces by their look, all at one zoom. */
let stamps = { density: 0, arrivals, byLook: /** @type {Map<string, HTMLCanvasElement>} */ (new Map()) };

/** @param {number} radius */
const ringWidth = (radius) => Math.min(0.055 + radius * 0.045, radius / 4);

/** A thing is a tile, so that its shape alone tells it from a creature. @param {Pen} pen @param {Point} at @param {number} half @param {number[]} dash */
function drawTile(pen, [x, y], half, dash) {
  const tile = new Path2D();
  tile.roundRect(x - half, y - half, 2 * half, 2 * half, half / 3);
  fillPath(pen, tile, "#6b5636");
  stroke(pen, tile, "#2f2516", 0.035, dash);
}

/** A hero's edge is smooth, a monster's has spikes and anyone else's studs, so that colour is not all that tells the side. @param {Pen} pen @param {Token} token @param {Point} at @param {number} radius */
function drawEdge(pen, token, at, radius) {
  const [colour, out] = [sideColour(token), Math.min(SPIKE, radius / 5)];
  if (token.side === "monsters") {
    const points = 2 * Math.round(8 + radius * 10);
    const corners = Array.from({ length: points }, (_, index) =>
      toward(at, TOP + (index * TAU) / points, index % 2 ? radius - out : radius + out),
    );
    polygon(pen, corners, colour, DARK, 0.02);
  } else if (token.side !== "heroes")
    for (const quarter of [0, 1, 2, 3])
      disc(pen, toward(at, (quarter * TAU) / 4, radius), out, colour, DARK, 0.02);
}

/** @param {Pen} pen @param {Token} token @param {Point} at @param {number} radius */
function drawDisc(pen, token, [x, y], radius) {
  const width = ringWidth(radius);
  if (!token.hidden) drawEdge(pen, token, [x, y], radius);
  const shading = pen.createRadialGradient(x - radius / 3, y - radius / 2.5, 0, x, y, radius * 1.1);
  const down = token.health === "down";
  shading.addColorStop(0, down ? "#666a73" : colourOf(token, 12));
  shading.addColorStop(1, down ? "#33363d" : colourOf(token, -9));
  disc(pen, [x, y], radius + 0.012, DARK);
  pen.fillStyle = shading;
  pen.beginPath();
  pen.arc(x, y, radius - width - 0.016, 0, TAU);
  pen.fill();
  const dash = token.hidden ? [radius * 0.16, radius * 0.16 + width] : [];
  disc(pen, [x, y], radius - width / 2, null, sideColour(token), width, dash);
}

/** How far its shadow falls. @param {Token} token */
const liftOf = ({ gait, altitude_ft: feet }) =>
  feet ? 0.18 + Math.min(feet, 40) / 200 : gait === "fly" ? 0.12 : 0.05;

/** @param {Pen} pen @param {Token} token @param {Point} at */
export function drawPiece(pen, token, [x, y], radius = radiusOf(token)) {
  const lift = liftOf(token);
  if (token.thing) drawTile(pen, [x, y], radius * 0.9, token.hidden ? [0.1, 0.14] : []);
  else {
    for (const spread of [0.06, 0.02])
      disc(pen, [x + lift / 2, y + lift], radius + spread, token.altitude_ft ? "#120d0642" : "#120d062b");
    drawDisc(pen, token, [x, y], radius);
  }
  const portrait = token.picture && spriteOf(portraitUrl(token.picture), true);
  const face = portrait || (token.icon && spriteOf(iconUrl(token.icon), false));
  const half = portrait ? radius - ringWidth(radius) - 0.012 : radius * 0.62;
  if (face) pen.drawImage(face, x - half, y - half, half * 2, half * 2);
  else lettering(pen, [x, y + radius * 0.06], [...token.name][0].toUpperCase(), radius, PALE, "#0000");
  if (token.health !== "down" || token.thing) return;
  const arm = radius * 0.5;
  const cross = [line(x - arm, y - arm, x + arm, y + arm), line(x + arm, y - arm, x - arm, y + arm)];
  stroke(pen, cross, DARK, ringWidth(radius) * 2);
  stroke(pen, cross, "#ff6257", ringWidth(radius) * 1.2);
}

/** @param {Token} token */
const isFaint = ({ hidden, health, thing, conditions }) =>
  hidden ||
  (health === "down" && !thing) ||
  conditions.some(({ name }) => name.toLowerCase() === "invisible");

/** All that `drawPiece` goes by, but for the radius, which changes with the company. */
const lookOf = cached((/** @type {Token} */ token) => {
  const { side, hidden, picture, icon, name, health, thing } = token;
  const face = icon || [...name][0];
  return JSON.stringify([thing, liftOf(token), side, hidden, picture, face, health === "down"]);
});

/** It goes by the seats and the other heroes as well as the token. */
const coloursAmong = cached(() => cached((/** @type {Token} */ token) => colourOf(token)));

/** One copy of pixels in place of a dozen strokes. @param {Pen} pen @param {Token} token @param {Point} at */
function stamp(pen, token, [x, y]) {
  const density = restingDensity();
  // With room for a flier's shadow.
  const half = Math.ceil((radiusOf(token) + liftOf(token) + 0.07) * density) + 1;
  if (2 * half > STAMP_PIXELS) return drawPiece(pen, token, [x, y]);
  if (stamps.density !== density || stamps.arrivals !== arrivals || stamps.byLook.size > MOST_STAMPS)
    stamps = { density, arrivals, byLook: new Map() };
  const look = lookOf(token) + coloursAmong(state.view)(token) + radiusOf(token);
  let image = stamps.byLook.get(look);
  if (!image) {
    const own = newPen(2 * half);
    image = own.canvas;
    setUp(own, density, [-half, -half]);
    drawPiece(own, token, [0, 0]);
    stamps.byLook.set(look, image);
  }
  pen.drawImage(image, x - half / density, y - half / density, (2 * half) / density, (2 * half) / density);
}

/** Clockwise from the top, between two shares of the way round. @param {Pen} pen @param {Point} at @param {number} radius @param {Point} shares @param {string} colour @param {number} width */
function arc(pen, at, radius, [from, to], colour, width) {
  if (to <= from) return;
  const path = new Path2D();
  path.arc(...at, radius, TOP + Math.max(0, from) * TAU, TOP + Math.min(1, to) * TAU);
  stroke(pen, path, colour, width);
}

/** Exact if this seat is told its numbers. A scratch shows, and so does the last hit point. @param {Token} token */
function healthOf({ hp, max_hp = 1, health }) {
  if (hp === undefined || health === "down") return BANDS[health];
  return hp >= max_hp ? 1 : Math.max(0.04, Math.min(0.96, hp / max_hp));
}

/** The ring goes dark as health is lost. Temporary hit points lie outside it, and gauges inside. @param {Pen} pen @param {Token} token @param {Point} at */
function drawRings(pen, token, at) {
  const [radius, { temp_hp = 0, max_hp = 1, gauges = [] }] = [radiusOf(token), token];
  const width = ringWidth(radius);
  pen.lineCap = "butt";
  arc(pen, at, radius - width / 2, [healthOf(token), 1], DARK, width + 0.012);
  arc(pen, at, radius + 0.03, [0, temp_hp / max_hp], DARK, 0.07);
  arc(pen, at, radius + 0.03, [0, temp_hp / max_hp], "#b5f1ff", 0.04);
  const bars = radius < ROOMY ? [] : gauges.filter(({ most }) => most).slice(0, 3);
  for (const [index, { value, most, colour }] of bars.entries()) {
    const within = radius - width - 0.028 - index * 0.042;
    arc(pen, at, within, [0, 1], DARK, 0.044);
    arc(pen, at, within, [0, value / (most ?? 1)], colour, 0.03);
  }
  pen.lineCap = "round";
}

const membersOf = cached((/** @type {string[]} */ ids) => new Set(ids));

/** @param {Pen} pen @param {Point} at @param {number} radius */
function drawGlow(pen, at, radius) {
  const glow = pen.createRadialGradient(...at, radius, ...at, radius + 0.34);
  glow.addColorStop(0, "#ffc94d");
  glow.addColorStop(1, "#ffc94d00");
  pen.fillStyle = glow;
  pen.beginPath();
  pen.arc(...at, radius + 0.34, 0, TAU);
  pen.fill();
}

/** @param {Pen} pen @param {string} id @param {Token} token @param {Point} point */
export function drawToken(pen, id, token, point) {
  const [radius, density, { turn }] = [radiusOf(token), restingDensity(), state.view];
  /** On whole pixels, where it stays sharp. @type {Point} */
  const at = [Math.round(point[0] * density) / density, Math.round(point[1] * density) / density];
  const up = turn && membersOf(turn.up).has(id);
  if (id === turn?.token) drawGlow(pen, at, radius);
  if (up || id === turn?.token) disc(pen, at, radius + 0.045, null, GOLD, 0.075);
  if (id === state.selected || membersOf(state.group).has(id)) {
    disc(pen, at, radius + 0.115, null, "#14161c80", 0.075);
    disc(pen, at, radius + 0.115, null, "#fff", 0.04);
  }
  if (up || id === turn?.token || id === state.selected) drawDoorsBeside(pen, token.cells);
  const opacity = pen.globalAlpha;
  if (isFaint(token)) pen.globalAlpha *= 0.62;
  stamp(pen, token, at);
  if (!token.thing) drawRings(pen, token, at);
  pen.globalAlpha = opacity;
  keepClear(
    at,
    token.thing ? radius * 0.9 : radius + 0.02,
    token.thing,
    token.span * (isSquare() ? 0.5 : 0.433),
  );
}
