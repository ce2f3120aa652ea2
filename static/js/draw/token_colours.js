// A token's own colour. It comes from the token and from the party, so seats that know the same party see the same.
/** @import {Token, View} from "../core/types.js" */
import { least } from "../core/grid.js";
import { kindOf, state } from "../core/state.js";
import { cached } from "./pen.js";

/** Of a token's ring. @type {Record<string, string>} */
const SIDES = { heroes: "#5aa7ff", monsters: "#ff6257" };

/** Of heroes, and of players in the order in which they sat down. The first ones are furthest from each other. */
const HERO_HUES = [318, 135, 14, 214, 44, 176, 268, 78, 348, 242];

/** The hue and saturation that suit each of these icons. @type {[number, number, string][]} */
const NATURAL = [
  [98, 45, "goblin orc troll frog lizardfolk crocodile snake hydra slime plant treant zombie ranger archer"],
  [220, 10, "wolf direwolf werewolf rat raven bat skeleton gargoyle golem rock-golem robot spider reaper"],
  [
    24,
    42,
    "horse bear boar dog stag ogre giant minotaur centaur owl eagle harpy hyena cyclops farmer bandit",
  ],
  [352, 58, "dragon drake wyvern demon devil imp vampire cultist executioner"],
  [270, 50, "wizard warlock fairy eye spectre"],
  [150, 32, "witch medusa mushroom"],
  [214, 48, "knight guard paladin swordsman swordswoman shark merfolk triton kraken ice-golem ghost"],
  [172, 50, "rogue assassin ninja elf"],
  [40, 68, "barbarian viking cleric dwarf king queen lion tiger angel griffin"],
];

/** A name can say what colour it is. @type {Record<string, number[] | undefined>} */
const NAMED = { red: [2, 62], green: [125, 48], blue: [216, 58], white: [200, 18], black: [250, 8] };

/** The same number for the same words. @param {string} words */
export const hashOf = (words) =>
  [...words].reduce((hash, letter) => Math.imul(hash ^ letter.charCodeAt(0), 16777619), 2166136261) >>> 8;

/** @typedef {Pick<Token, "name" | "icon"> & Partial<Pick<Token, "players" | "everyone" | "side">>} Coloured */

/** Hue, saturation and lightness, by its name and its icon. Like monsters are alike. @param {Coloured} token */
function naturalShade(token) {
  const [hash, name, icon] = [hashOf(kindOf(token)), token.name.toLowerCase(), token.icon ?? ""];
  const [turn, light] = [(hash % 7) - 3, 28 + ((hash >> 4) % 4) * 4];
  const named = NAMED[/\b(red|green|blue|white|black)\b/.exec(name)?.[1] ?? ""];
  if (named) return [named[0] + turn * 4, named[1], light];
  const [hue, saturation] = NATURAL.find(([, , icons]) => icons.split(" ").includes(icon)) ?? [
    hash % 360,
    46,
  ];
  // A ghoul borrows the zombie's icon, so its colour must tell the two apart.
  if (name.includes(icon.replace(/.*-/, "")) || isHero(token)) return [hue + turn * 5, saturation, light];
  return [hue + 180 + turn * 15, Math.max(saturation, 30), light];
}

/** @param {Coloured} token */
const playerOf = ({ everyone, players }) => (everyone ? "" : (players?.[0] ?? ""));

/** @param {Coloured} token */
const isHero = (token) => token.side === "heroes" || Boolean(playerOf(token));

/** @param {Coloured} token */
const heroKey = (token) => `${playerOf(token)} ${kindOf(token)}`;

/** A player's first hero has that seat's hue. Each other takes the free hue that is nearest to its natural one. */
const heroHues = cached((/** @type {View} */ { tokens, elsewhere, seats }) => {
  // The first seat is the GM's.
  const own = new Map(
    Object.keys(seats)
      .slice(1)
      .map((seat, index) => [seat, HERO_HUES[index % HERO_HUES.length]]),
  );
  const heroes = Object.values({ ...tokens, ...elsewhere })
    .filter((token) => isHero(token) && !token.thing)
    // Those that some seats may not know of choose last.
    .map((token) => ({ token, late: 2 * Number(Boolean(token.hidden)) + Number(!playerOf(token)) }))
    .sort((a, b) => a.late - b.late);
  let free = HERO_HUES.slice(own.size);
  /** @type {Map<string, number>} */
  const hues = new Map();
  for (const { token } of heroes) {
    if (hues.has(heroKey(token))) continue;
    if (!free.length) free = HERO_HUES;
    const [natural] = naturalShade(token);
    const hue = own.get(playerOf(token)) ?? least(free, (it) => Math.abs(((it - natural + 900) % 360) - 180));
    own.delete(playerOf(token));
    free = free.filter((it) => it !== hue);
    hues.set(heroKey(token), hue);
  }
  return hues;
});

/** Heroes are brighter than anyone else. @param {Coloured} token */
function shadeOf(token) {
  const hue = isHero(token) ? heroHues(state.view).get(heroKey(token)) : undefined;
  // Yellows and greens look lighter than they are.
  return hue === undefined ? naturalShade(token) : [hue, 66, hue > 30 && hue < 200 ? 36 : 48];
}

/** That of its disc, on which pale ink is clear. @param {Coloured} token @param {number} lighter By so many percent. */
export function colourOf(token, lighter = 0) {
  const [hue, saturation, light] = shadeOf(token);
  return `hsl(${hue} ${saturation}% ${light + lighter}%)`;
}

/** @param {{side: string}} token */
export const sideColour = ({ side }) => SIDES[side] ?? "#e6c252";
