// What a patch's cues look like: walks, dice, blows and blasts.
/** @import {Cue, Point, Token, View} from "../core/types.js" */
import { screenCentre, toMat } from "../core/camera.js";
import { between, middle, same } from "../core/grid.js";
import { carrierOf, radiusOf } from "../core/stacks.js";
import { fights, state } from "../core/state.js";
import { toast } from "../ui/notices.js";
import { along, play, slide } from "./effects.js";
import { label, lettering, TONES } from "./labels.js";
import { disc, fillCells, fillPath, INK, stroke } from "./pen.js";
import { countsPoints, drawTrail, pointsText } from "./routes.js";
import { drawToken } from "./tokens.js";

/** Solid, then gone over the last quarter. @param {number} share */
export const fading = (share) => Math.min(1, 4 * (1 - share));

/** @param {Token} token @param {string} text @param {string} colour */
export function float(token, text, colour) {
  const [x, y] = middle(token);
  play(2000, "over", (pen, share) => {
    pen.globalAlpha = fading(share);
    lettering(pen, [x, y - share * 0.6], text, 24 / state.camera.scale, colour, "#fff");
  });
}

/** @param {Point} at @param {[number, boolean][]} faces */
function dice([x, y], faces) {
  play(2600, "over", (pen, share) => {
    const side = 30 / state.camera.scale;
    for (const [index, [face, counted]] of faces.entries()) {
      pen.save();
      pen.globalAlpha = fading(share);
      pen.translate(x + (index - (faces.length - 1) / 2) * side * 1.15, y - side * 0.8);
      pen.rotate(Math.max(0, 1 - share * 7) ** 2 * (index % 2 ? -5 : 5));
      const die = new Path2D();
      die.roundRect(-side / 2, -side / 2, side, side, side / 4);
      fillPath(pen, die, counted ? "#fffaf0" : "#a7a49c");
      stroke(pen, die, INK, side / 15);
      lettering(pen, [0, side / 30], `${face}`, side * 0.55, INK, "#0000");
      pen.restore();
    }
  });
}

/** It ends where the token is drawn, which in a stack is off the middle. @param {Cue} cue @param {Token} token */
const pathThrough = ({ cells }, token) =>
  cells.map((cell) => middle(token, same(cell, token.at) ? undefined : cell));

/** @type {Record<string, (cue: Cue, token: Token) => void>} */
const OF_A_TOKEN = {
  walk(cue, token) {
    // Its mount leaves the trail.
    if (carrierOf(cue.token) !== cue.token) return;
    if (!state.dropped.has(cue.token)) OF_A_TOKEN.dive(cue, token);
    const start = middle(token, cue.cells[0]);
    play(2200, "under", (pen, share) => {
      pen.globalAlpha = fading(share);
      drawTrail(pen, token, cue.cells, "route");
      disc(pen, start, radiusOf(token) - 0.04, "#2563c922", "#2563c9", 0.03, [0.08, 0.08]);
      if (fights(cue.token) && countsPoints(token))
        label([start[0], start[1] + radiusOf(token)], pointsText(cue.cost), "route", 1);
    });
  },
  dive: (cue, token) => slide(cue.token, pathThrough(cue, token)),
  glimpse: (cue, token) => OF_A_TOKEN.dive(cue, token),
  trap: ({ text }, token) => toast(`${token.name} springs a trap: ${text}`),
  hp: ({ change }, token) =>
    float(token, change < 0 ? `−${-change}` : `+${change}`, change < 0 ? "#c0322a" : "#187a4b"),
  dice: ({ faces }, token) => dice([middle(token)[0], middle(token)[1] - radiusOf(token)], faces),
  attack(cue, token) {
    const target = state.view.tokens[cue.target];
    if (!target) return;
    const [from, to] = [middle(token), middle(target)];
    play(600, "under", (pen, share) => {
      const streak = [between(from, to, share ** 2), between(from, to, Math.min(1, share * 2))];
      stroke(pen, [streak], TONES.bad, 0.1);
    });
    if (!cue.hit) float(target, "miss", "#4a5162");
  },
};

/** A token that walks out of sight is already gone from the view. @param {Cue} cue @param {Token} token */
function leave(cue, token) {
  const path = pathThrough(cue, token);
  play(200 + 110 * path.length, "over", (pen, share) => {
    pen.globalAlpha = fading(share);
    drawToken(pen, "", token, along(path, share));
  });
}

/** Show what a patch changed. @param {View} before @param {Cue[]} cues */
export function animate(before, cues) {
  const { tokens } = state.view;
  for (const [id, token] of Object.entries(tokens)) {
    const old = before.tokens[id];
    if (old && !same(old.at, token.at) && !state.dropped.has(id)) slide(id, [middle(old), middle(token)]);
  }
  for (const cue of cues) {
    if (tokens[cue.token]) OF_A_TOKEN[cue.kind]?.(cue, tokens[cue.token]);
    else if (cue.kind === "glimpse" && before.tokens[cue.token]) leave(cue, before.tokens[cue.token]);
    else if (cue.kind === "dice") dice(toMat([screenCentre()[0], 130]), cue.faces);
    else if (cue.kind === "blast") {
      play(1100, "under", (pen, share) =>
        fillCells(pen, cue.cells, `hsl(${45 - share * 35} 100% 55% / ${0.85 * (1 - share)})`),
      );
    }
  }
}
