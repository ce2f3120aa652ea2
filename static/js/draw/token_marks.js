// What a token wears on its rim, and the words beside it. Drawn after all the tokens, so that none hides another's.
/** @import {Pen, Point, Token} from "../core/types.js" */

import { isSquare, perches, toward } from "../core/grid.js";
import { lengthText } from "../core/scale.js";
import { iconUrl } from "../core/server.js";
import { isHemmedIn, radiusOf } from "../core/stacks.js";
import { state } from "../core/state.js";
import { caption, keepClear, lettering, TEXT_PIXELS, TONES, widthOf } from "./labels.js";
import { cached, disc, fillPath, stroke } from "./pen.js";
import { spriteOf } from "./sprites.js";
import { hashOf } from "./token_colours.js";

const [DARK, PALE] = ["#1d1a14", "#fbf5e4"];
// Pixels to a cell, below which a rim is bare, and below which altitude is not told.
const [BARE, TINY] = [22, 10];
// Pixels that a note may stray from its token, and that a label may which must touch it.
const [NEAR, TOUCHING] = [48, 1];
const MOST_LETTERS = 18;
const SMALL_SCREEN = matchMedia("(pointer: coarse), (max-width: 760px)");
/** The conditions that have an icon at any table. Others show two letters, unless their rule set gives one. */
const PICTURED = new Set(
  `bleeding blinded burning charmed chilled concentrating dazed dead deafened disengaged dodging frightened
  grappled helpless incapacitated inspiration invisible paralyzed petrified poisoned prone restrained slowed
  stable stunned surprised unconscious`.split(/\s+/),
);
// In a square from -10 to 10.
const SHIELD = new Path2D("M0-10L8.5-7V0C8.5 5 4.5 8.5 0 10.5C-4.5 8.5-8.5 5-8.5 0V-7Z");
/** The part of the shield that is filled. @type {Record<string, Path2D>} */
const COVERED = { half: new Path2D("M-9-11H0V11H-9Z"), "three-quarters": new Path2D("M-9-11H0V0H9V11H-9Z") };

/** The token under the pointer, or under the keyboard's cursor. */
export const pointed = { token: /** @type {string | null} */ (null) };

/** @type {Map<string, string>} */
const covers = new Map();

/** Give a token a shield for this frame. @param {string} id @param {string} cover "half", "three-quarters" or "full". */
export function markCover(id, cover) {
  if (cover !== "none") covers.set(id, cover);
}

/** @param {Pen} pen @param {Point} at @param {number} size @param {string} cover */
function drawShield(pen, at, size, cover) {
  pen.save();
  pen.translate(...at);
  pen.scale(size / 10, size / 10);
  stroke(pen, SHIELD, PALE, 4.5);
  fillPath(pen, SHIELD, PALE);
  stroke(pen, SHIELD, DARK, 1.6);
  pen.clip(SHIELD);
  fillPath(pen, COVERED[cover] ?? SHIELD, "#33415c");
  pen.restore();
  keepClear(at, size * 1.15);
}

/** A few letters, on a disc that grows to hold them. @param {Pen} pen @param {Point} at @param {number} size @param {string} text @param {string[]} colours Ground, edge and ink. */
function drawBadge(pen, [x, y], size, text, [ground, edge, ink]) {
  const height = size * 1.5;
  const across = Math.max(size, widthOf(text, height) / 2 + size / 4);
  const badge = new Path2D();
  badge.roundRect(x - across, y - size, 2 * across, 2 * size, size);
  fillPath(pen, badge, ground);
  stroke(pen, badge, edge, size / 7);
  lettering(pen, [x, y + size / 12], text, height, ink, "#0000");
  keepClear([x, y], across);
}

/** @param {Pen} pen @param {Point} at @param {number} size @param {Token["conditions"][number]} condition */
function drawCondition(pen, [x, y], size, { name, badge, icon }) {
  const common = PICTURED.has(name.toLowerCase()) && `is-${name.toLowerCase()}`;
  // Icons this small are told apart sooner by a colour of their own.
  const [shown, tint] = [icon || common, `hsl(${hashOf(name) % 360} 62% 33%)`];
  if (!shown) return drawBadge(pen, [x, y], size, badge, [tint, "#fff", "#fff"]);
  disc(pen, [x, y], size, tint, "#fff", size / 7);
  const picture = spriteOf(iconUrl(shown), false);
  if (picture) pen.drawImage(picture, x - size * 0.75, y - size * 0.75, size * 1.5, size * 1.5);
  keepClear([x, y], size);
}

/** "3" for "Goblin 3". */
const numberOf = cached((/** @type {Token} */ { name }) => / (\d{1,3})$/.exec(name)?.[1]);

/** On the rim, but drawn in where it would lie on a neighbour's cell. @param {Token} token @param {Point} at @param {number} angle @param {number} size */
function onRim(token, at, angle, size) {
  const radius = radiusOf(token);
  const slant = isSquare() ? Math.max(Math.abs(Math.cos(angle)), Math.abs(Math.sin(angle))) : 1;
  return toward(at, angle, Math.min(radius + size * 0.1, (Math.max(0.5, radius + 0.07) - size) / slant));
}

/** Its number at the lower right, conditions down the left, and counters at the right. @param {Pen} pen @param {Token} token @param {Point} at @param {boolean} attended */
function drawRim(pen, token, at, attended) {
  const [{ scale }, radius, perch] = [state.camera, radiusOf(token), perches.get(token)];
  const least = SMALL_SCREEN.matches ? TEXT_PIXELS / 1.5 : 6.5;
  const size = Math.max(least, Math.min(11, scale * 0.17)) / scale;
  // One of a stack can be smaller than its badges would be.
  if (radius < size * 1.1) return;
  const [out, { conditions }] = [radius + size * 0.1, token];
  const step = (size * 2) / out;
  const room = Math.max(1, Math.floor((perch ? 1 : 1.65) / step) + 1);
  // Where a rider would sit is left free.
  const first = isRidden(token) ? 2.9 : -2.35;
  for (const [index, condition] of conditions.slice(0, room).entries()) {
    const [place, more] = [onRim(token, at, first - index * step, size), conditions.length - index];
    if (index && index === room - 1 && more > 1)
      drawBadge(pen, place, size, `+${more}`, [DARK, "#fff", "#fff"]);
    else drawCondition(pen, place, size, condition);
  }
  const counters = perch && !attended ? [] : (token.gauges ?? []).filter(({ most, value }) => !most && value);
  for (const [index, { value, colour }] of counters.entries())
    drawBadge(pen, onRim(token, at, -0.35 - index * step, size), size, `${value}`, [
      "#15181e",
      colour,
      "#fff",
    ]);
  const number = numberOf(token);
  if (number) drawBadge(pen, onRim(token, at, 0.8, size), size, number, [PALE, DARK, DARK]);
}

const mountsAmong = cached(
  (/** @type {Record<string, Token>} */ tokens) =>
    new Set(Object.values(tokens).map(({ riding }) => tokens[riding ?? ""])),
);

/** @param {Token} token */
const isRidden = (token) => mountsAmong(state.view.tokens).has(token);

/** @param {string} id @param {Token} token @param {Point} at @param {boolean} attended Pointed at, or alone in hand. */
function drawWords(id, token, at, attended) {
  const { name, altitude_ft: feet, riding, conditions } = token;
  const [{ scale }, acting] = [state.camera, id === state.view.turn?.token];
  const ringed = acting || id === state.selected;
  // Under a rider is its mount.
  const beside = { at, radius: radiusOf(token) + (ringed ? 0.1 : 0.02), side: riding ? -1 : 1 };
  for (const text of token.tags) caption({ ...beside, text, side: -1, fill: TONES.fire });
  if (feet && !riding && scale >= TINY) {
    const [text, foot] = [`▲ ${lengthText(feet)}`, Math.max(0.5, radiusOf(token)) - 6.5 / scale];
    // With no unit it fits a cell, to the left of any number.
    /** @type {Point} */
    const place = [at[0] - (numberOf(token) ? 10 / scale : 0), at[1] + foot];
    const orElse = scale >= BARE ? { text: `▲${text.split(" ")[1]}`, at: place } : undefined;
    caption({ ...beside, text, side: -1, fill: "#1f4f8fee", reach: TOUCHING, orElse });
  }
  const notes = [token.climbing && "climbing", attended && token.hidden && "hidden"];
  // An icon says little to one who has not met it. The turn selects a token without anyone's asking.
  const asked = attended && (!acting || id === pointed.token || id === state.clicked);
  const spelt = [...notes, ...(asked ? conditions.map((each) => each.name) : [])].flatMap((it) => it || []);
  if (attended || acting) return caption({ ...beside, text: name, notes: spelt, rank: 0.5 });
  const perch = perches.get(token);
  if (scale >= BARE && !perch?.under && !(numberOf(token) && (isHemmedIn(token) || perch))) {
    const text = name.length > MOST_LETTERS ? `${name.slice(0, MOST_LETTERS - 2)}…` : name;
    caption({ ...beside, text, rank: 1.5, reach: TOUCHING, fill: "#15181ea6" });
  }
  caption({ ...beside, text: spelt.join(" · "), fill: "#4b2d73ee", reach: NEAR });
}

/** @param {Pen} pen @param {{id: string, token: Token, at: Point}[]} placed */
export function drawMarks(pen, placed) {
  const { scale } = state.camera;
  for (const { id, token, at } of placed) {
    const attended = id === pointed.token || (id === state.selected && !state.group.length);
    if (scale >= BARE) drawRim(pen, token, at, attended);
    const cover = covers.get(id);
    const size = Math.max(6, Math.min(12, scale * 0.19)) / scale;
    if (cover) drawShield(pen, onRim(token, at, -0.8, size), size, cover);
    drawWords(id, token, at, attended);
  }
  covers.clear();
}
