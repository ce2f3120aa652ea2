// A token's own colour. It comes only from what every seat that knows the token is told, so all see the same.
/** @import {Token} from "../core/types.js" */
import { kindOf, state } from "../core/state.js";

/** Of a token's ring. @type {Record<string, string>} */
const SIDES = { heroes: "#5aa7ff", monsters: "#ff6257" };

/** By the order in which the players sat down. The first ones are far from each other, and from the colours of heroes' icons. */
const SEAT_HUES = [312, 140, 12, 193, 243, 64, 292, 345];

/** The hue and saturation that suit each of these icons. @type {[number, number, string][]} */
const NATURAL = [
  [98, 45, "goblin orc troll frog lizardfolk crocodile snake hydra slime plant treant zombie ranger archer"],
  [220, 10, "wolf direwolf werewolf rat raven bat skeleton gargoyle golem rock-golem robot spider reaper"],
  [24, 42, "horse bear boar dog stag ogre giant minotaur centaur owl eagle hyena cyclops farmer bandit"],
  [352, 58, "dragon drake wyvern demon devil imp vampire cultist executioner"],
  [270, 50, "wizard witch warlock fairy eye spectre"],
  [214, 48, "knight guard paladin swordsman swordswoman shark merfolk triton kraken ice-golem ghost"],
  [172, 50, "rogue assassin ninja elf"],
  [40, 68, "barbarian viking cleric dwarf king queen lion tiger angel griffin"],
];

/** A name can say what colour it is. @type {Record<string, number[] | undefined>} */
const NAMED = { red: [2, 62], green: [125, 48], blue: [216, 58], white: [200, 18], black: [250, 8] };

/** The same number for the same words. @param {string} words */
export const hashOf = (words) =>
  [...words].reduce((hash, letter) => Math.imul(hash ^ letter.charCodeAt(0), 16777619), 2166136261) >>> 8;

/** @typedef {Pick<Token, "name" | "icon"> & Partial<Pick<Token, "players" | "everyone">>} Coloured */

/** Hue, saturation and lightness. A player's tokens are shades of one hue, and like monsters are alike. @param {Coloured} token */
function shadeOf(token) {
  const hash = hashOf(kindOf(token));
  const [turn, light] = [(hash % 7) - 3, 33 + ((hash >> 4) % 4) * 3.5];
  const seat = token.everyone ? -1 : Object.keys(state.view.seats).indexOf(token.players?.[0] ?? "");
  // The first seat is the GM's.
  if (seat > 0) return [SEAT_HUES[(seat - 1) % SEAT_HUES.length] + turn * 3, 58, light];
  const [, word] = /\b(red|green|blue|white|black)\b/.exec(token.name.toLowerCase()) ?? [];
  const natural = NAMED[word] ?? NATURAL.find(([, , icons]) => icons.split(" ").includes(token.icon ?? ""));
  return natural ? [natural[0] + turn * 4, natural[1], light] : [hash % 360, 46, light];
}

/** That of its disc, on which pale ink is clear. @param {Coloured} token @param {number} lighter By so many percent. */
export function colourOf(token, lighter = 0) {
  const [hue, saturation, light] = shadeOf(token);
  return `hsl(${hue} ${saturation}% ${light + lighter}%)`;
}

/** @param {{side: string}} token */
export const sideColour = ({ side }) => SIDES[side] ?? "#e6c252";
