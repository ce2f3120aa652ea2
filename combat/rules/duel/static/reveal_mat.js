// A beat on the mat: lunges, shots, dodges, blocks and speech. Walks, dice and damage are ordinary cues.
/** @import {Point, Token} from "battlemat/sdk.js" */
/** @import {Beat, Script} from "./reveal_script.js" */
import {
  between,
  canvas,
  disc,
  distance,
  fading,
  float,
  GOLD,
  INK,
  lettering,
  middle,
  play,
  polygon,
  positionOf,
  radiusOf,
  slide,
  state,
  stroke,
  TAU,
  TONES,
  toMat,
  toward,
  widthOf,
} from "battlemat/sdk.js";

/** From the start of a beat until its blow lands. */
export const LANDS_MS = 450;
const BLOWS = { attack: TONES.bad, skill: TONES.fire, spell: "#7a3fd1" };
const PAPER = "#fffaf0";
const BUBBLE_LETTERS = 60;

/** @param {Token} token @param {Token | undefined} other */
function facing(token, other) {
  if (!other) return -TAU / 4;
  const [[x, y], [toX, toY]] = [middle(token), middle(other)];
  return Math.atan2(toY - y, toX - x);
}

/** Out, and back to where it stands. @param {string} id @param {number} angle @param {number} far @param {number} duration */
function dart(id, angle, far, duration) {
  const home = middle(state.view.tokens[id]);
  slide(id, [home, toward(home, angle, far), home], duration);
}

/** @param {string} id @param {Token} token @param {Token} target @param {string} colour */
function strike(id, token, target, colour) {
  const [from, to] = [middle(token), middle(target)];
  const close = distance(from, to) - radiusOf(token) - radiusOf(target) < 1;
  dart(id, facing(token, target), close ? 0.55 : 0.2, LANDS_MS * 2);
  if (close) return;
  play(LANDS_MS, "over", (pen, share) => {
    const head = between(from, to, share ** 2);
    stroke(pen, [[between(from, to, share ** 2 * 0.6), head]], `${colour}aa`, 0.12);
    disc(pen, head, 0.13, PAPER, colour, 0.07);
  });
}

/** @param {Token} token @param {Token | undefined} foe */
function guard(token, foe) {
  const [angle, arc] = [facing(token, foe), new Path2D()];
  arc.arc(...middle(token), radiusOf(token) + 0.16, angle - 1, angle + 1);
  play(1400, "over", (pen, share) => {
    pen.globalAlpha = fading(share);
    stroke(pen, arc, TONES.route, 0.2);
    stroke(pen, arc, PAPER, 0.08);
  });
}

/** @param {Point} at @param {number} radius @param {string} colour */
function sparks(at, radius, colour) {
  play(500, "under", (pen, share) => {
    const rays = Array.from({ length: 10 }, (_, ray) =>
      [1 + share * 0.8, 1.4 + share * 0.6].map((far) => toward(at, (ray * TAU) / 10, radius * far)),
    );
    pen.globalAlpha = fading(share);
    stroke(pen, rays, colour, 0.07);
  });
}

/** @param {Token} token @param {string} colour */
function glow(token, colour) {
  play(1200, "under", (pen, share) => {
    pen.globalAlpha = 1 - share;
    disc(pen, middle(token), radiusOf(token) + 0.15 + share * 0.6, `${colour}55`, colour, 0.08);
  });
}

/** The card has all the words, so a long speech is cut short here. @param {string} id @param {string} words */
function bubble(id, words) {
  const letters = [...words];
  const text = letters.length > BUBBLE_LETTERS ? `${letters.slice(0, BUBBLE_LETTERS).join("")}…` : words;
  play(2400, "over", (pen, share) => {
    const token = state.view.tokens[id];
    if (!token) return;
    const pixel = 1 / state.camera.scale;
    const height = Math.min(15, (canvas.clientWidth - 40) / widthOf(text, 1)) * pixel;
    const half = widthOf(text, height) / 2 + 12 * pixel;
    const [x, top] = toward(positionOf(id, token), -TAU / 4, radiusOf(token));
    const [[left], [right]] = [toMat([4, 0]), toMat([canvas.clientWidth - 4, 0])];
    const [centre, y] = [Math.max(left + half, Math.min(right - half, x)), top - 27 * pixel];
    const shape = new Path2D();
    shape.roundRect(centre - half, y - 16 * pixel, half * 2, 32 * pixel, 12 * pixel);
    pen.globalAlpha = fading(share);
    pen.fillStyle = PAPER;
    pen.fill(shape);
    stroke(pen, shape, INK, 2 * pixel);
    /** @type {Point[]} */
    const tail = [
      [x - 7 * pixel, y + 14 * pixel],
      [x, top],
      [x + 7 * pixel, y + 14 * pixel],
    ];
    polygon(pen, tail, PAPER);
    stroke(pen, [tail], INK, 2 * pixel);
    lettering(pen, [centre, y], text, height, INK, "#0000");
  });
}

/** @param {string} id @param {string} suit @param {Token | undefined} foe */
function defend(id, suit, foe) {
  const token = state.view.tokens[id];
  if (token && suit === "block") guard(token, foe);
  if (token && suit === "dodge") dart(id, facing(token, foe) + TAU / 4, 0.8, LANDS_MS * 2.4);
}

/** @param {Beat} beat @param {Script} script */
export function begin({ token: id, card, suit, outcome, target: aim, met_by: met }, { hands }) {
  const { tokens } = state.view;
  const [token, target] = [tokens[id], tokens[aim ?? ""]];
  if (met) defend(met.token, met.suit, token);
  if (!token || token.health === "down") return;
  const face = hands.find((hand) => hand.token === id)?.faces[card];
  const words = face?.then?.words || face?.words;
  const colour = BLOWS[/** @type {keyof typeof BLOWS} */ (suit)];
  if (suit === "block" || suit === "dodge")
    defend(id, suit, tokens[hands.find((hand) => hand.token !== id)?.token ?? ""]);
  else if (outcome === "wasted" || suit === "move") return;
  else if (suit === "talk") bubble(id, words ?? "…");
  else if (target && target !== token && (colour || outcome !== "done"))
    strike(id, token, target, colour ?? GOLD);
  else glow(target ?? token, colour ?? (suit === "heal" ? TONES.good : GOLD));
}

/** @param {Beat} beat */
export function land({ token: id, outcome, target: aim, met_by: met }) {
  const [token, target] = [state.view.tokens[id], state.view.tokens[aim ?? ""]];
  if (!aim || !target) return;
  if (outcome === "hit") {
    sparks(middle(target), radiusOf(target), TONES.bad);
    // One who was caught in mid-move is still walking.
    if (!met) dart(aim, facing(target, token), -0.18, 300);
  } else if (outcome === "stopped" && met?.suit === "block") {
    sparks(toward(middle(target), facing(target, token), radiusOf(target)), 0.25, GOLD);
    float(target, "blocked", TONES.route);
  } else if (outcome === "stopped" && met?.suit === "dodge") float(target, "dodged", TONES.good);
  else if (outcome === "stopped" || outcome === "missed") float(target, "miss", "#4a5162");
}
