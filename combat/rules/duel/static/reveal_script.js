// An exchange arrives whole, in one patch. This works out the views on the way through it.
/** @import {Cue, Line, Patch, Token, View} from "battlemat/sdk.js" */
/** @import {Face} from "./types.js" */
import { footprint } from "battlemat/sdk.js";

/**
 * @typedef {{token: string, label: string, faces: Face[], row: number}} Dealt A `cards` cue.
 * @typedef {{token: string, card: number, suit: string}} Played
 * @typedef {Played & {beat: number, text: string, outcome: string, target?: string, met_by?: Played}} Beat
 * @typedef {Cue & {beat?: number}} Timed
 *
 * @typedef {object} Script
 * @property {View} before
 * @property {View} after
 * @property {Record<string, Token>} cast Everyone in it, including those who come into sight or leave it.
 * @property {Dealt[]} hands
 * @property {Beat[]} beats
 * @property {Timed[]} cues The ordinary ones.
 * @property {(Line & {beat?: number})[]} lines
 * @property {number} length In beats, some of which this seat may not see.
 */

/** Null for a patch that turns no cards over. @param {View} before @param {View} after @param {Patch} patch @returns {Script | null} */
export function scriptOf(before, after, patch) {
  /** @param {string} kind @returns {any[]} */
  const ofKind = (kind) => patch.cues.filter((cue) => cue.kind === kind);
  const cast = { ...after.tokens, ...before.tokens };
  const hands = ofKind("cards").filter(({ token }) => cast[token]);
  if (!hands.length) return null;
  // One who comes into sight is known only as it ends, and must not walk in already dead.
  for (const { token } of ofKind("hp"))
    if (cast[token] && !before.tokens[token])
      cast[token] = { ...cast[token], hp: undefined, health: "unhurt" };
  /** @type {Timed[]} */
  const cues = patch.cues;
  return {
    before,
    after,
    cast,
    hands: hands.sort((a, b) => a.row - b.row),
    beats: ofKind("beat"),
    cues: cues.filter(({ kind }) => kind !== "cards" && kind !== "beat"),
    lines: patch.log,
    length: Math.max(0, ...cues.map(({ beat }) => beat ?? 0)),
  };
}

/** @param {Cue} cue */
export const isWalk = ({ kind }) => kind === "walk" || kind === "glimpse";

/** The lines that have been told once `beat` has landed. @param {Script} script @param {number} beat */
export function linesUpTo({ lines }, beat) {
  const told = lines.findLastIndex((line) => line.beat && line.beat <= beat) + 1;
  const opening = lines.findIndex((line) => line.beat);
  return lines.slice(0, Math.max(told, opening));
}

/** @param {Token} token @param {number} change @param {Token | undefined} last As it ends, if this is its last change. @returns {Token} */
function harmed(token, change, last) {
  if (last) return { ...token, hp: last.hp, health: last.health };
  // The bands of health are the server's to name, so a token with no numbers waits for its last.
  if (token.hp === undefined) return token;
  return { ...token, hp: Math.max(0, Math.min(token.max_hp ?? 0, token.hp + change)) };
}

/** The tokens as they stand after some of the cues. @param {Script} script @param {Timed[]} played */
function tokensAfter({ before, after, cast, cues }, played) {
  const tokens = { ...before.tokens };
  const toCome = cues.filter((cue) => !played.includes(cue));
  for (const cue of played) {
    const [id, token] = [cue.token, tokens[cue.token] ?? cast[cue.token]];
    if (!token) continue;
    const more = toCome.filter((each) => each.token === id);
    if (cue.kind === "hp") {
      const last = cues.findLast((each) => each.kind === "hp" && each.token === id) === cue;
      tokens[id] = harmed(token, cue.change, last ? after.tokens[id] : undefined);
    } else if (cue.kind === "glimpse" && !after.tokens[id] && !more.length) {
      delete tokens[id];
    } else if (isWalk(cue)) {
      const at = cue.cells[cue.cells.length - 1];
      tokens[id] = { ...token, at, cells: footprint(token, at) };
    }
  }
  return tokens;
}

/**
 * It is nobody's turn and nobody is asked, so no banner or chime runs ahead of the cards.
 * @param {Script} script @param {Timed[]} played @param {Line[]} log
 * @returns {View}
 */
export function viewAfter(script, played, log) {
  const { before, after } = script;
  // Or a player's token would walk into the dark.
  const walked = played.some((cue) => isWalk(cue) && before.tokens[cue.token]?.owner);
  const { explored, sight, walls, terrain, lights, light } = walked ? after : before;
  const seen = { explored, sight, walls, terrain, lights, light, tokens: tokensAfter(script, played), log };
  const turn = before.turn && { ...before.turn, token: null, slot: null, up: [] };
  return { ...before, ...seen, turn, pending: {}, prompts: {} };
}
