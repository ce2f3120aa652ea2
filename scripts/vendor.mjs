// Copies the browser's third-party files into static/, so that playing needs neither Node nor the
// internet. Run .ci/lint first, which installs them; then: node scripts/vendor.mjs
import { copyFileSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";

const modules = new URL("../.ci/node_modules/", import.meta.url);
const target = new URL("../static/", import.meta.url);

// Our name, then the set's name where it differs.
const ICONS = `
  wizard:wizard-face witch:witch-face warlock:warlock-hood rogue:cowled assassin:hooded-assassin
  dwarf:dwarf-face elf:woman-elf-face knight:visored-helm paladin:crested-helmet barbarian
  viking:viking-head archer:bowman ranger:robin-hood-hat monk:monk-face cleric:nun-face bard:lyre
  swordsman:swordman swordswoman:swordwoman samurai:samurai-helmet ninja:ninja-head spartan
  guard:centurion-helmet rider:mounted-knight pirate:pirate-captain bandit cultist farmer
  king:old-king queen:queen-crown warlord:overlord-helm executioner:executioner-hood
  goblin:goblin-head orc:orc-head ogre troll giant cyclops minotaur centaur harpy medusa:medusa-head
  lizardfolk:lizardman birdfolk:kenku-head merfolk:mermaid triton:triton-head fairy imp:imp-laugh
  devil:devil-mask demon:ifrit djinn angel:angel-wings gargoyle golem:golem-head
  rock-golem ice-golem robot:robot-golem skeleton zombie:shambling-zombie mummy:mummy-head ghost
  spectre reaper:grim-reaper vampire:vampire-dracula werewolf dragon:dragon-head
  drake:spiked-dragon-head wyvern hydra sea-serpent kraken:giant-squid griffin:griffin-symbol
  pegasus unicorn slime mimic:mimic-chest eye:eyestalk treant:evil-tree plant:carnivorous-plant
  mushroom worm:worm-mouth wolf:wolf-head direwolf bear:bear-head boar lion tiger:tiger-head
  hyena:hyena-head fox:fox-head dog:sitting-dog cat horse:horse-head stag:stag-head rat bat
  spider:spider-alt scorpion snake crocodile:croc-jaws shark:shark-jaws frog crab octopus
  wasp:wasp-sting beetle:scarab-beetle eagle:eagle-head owl raven chest
`;

// The pictures on Duel's playing cards.
const SUITS = `
  attack:broadsword block:checked-shield dodge:dodging move:run talk:talk skill:sword-spin
  spell:fire-spell-cast heal:heart-plus if:choice item:round-potion stone:crystal-shine
  special:star-swirl back:crossed-swords
`;

// Conditions, which draw/token_marks.js lists too.
const CONDITIONS = `
  is-blinded:blindfold is-charmed:charm is-deafened:hearing-disabled is-frightened:screaming
  is-grappled:grab is-incapacitated:pause-button is-invisible:invisible is-paralyzed:electric
  is-petrified:stone-block is-poisoned:poison-bottle is-prone:falling is-restrained:manacles
  is-stunned:knocked-out-stars is-unconscious:night-sleep is-concentrating:meditation
  is-dead:death-skull is-stable:heart-plus is-inspiration:light-bulb is-surprised:surprised
  is-dodging:dodging is-disengaged:run is-burning:flame is-helpless:prisoner is-chilled:snowflake-2
  is-bleeding:drop is-dazed:vortex is-slowed:snail
`;

const { icons } = JSON.parse(readFileSync(new URL("@iconify-json/game-icons/icons.json", modules), "utf8"));
for (const [folder, entries] of [
  ["icons/", ICONS],
  ["../combat/rules/duel/static/suits/", SUITS],
  ["icons/", CONDITIONS],
]) {
  mkdirSync(new URL(folder, target), { recursive: true });
  for (const entry of entries.trim().split(/\s+/)) {
    const [name, source = name] = entry.split(":");
    const open = '<svg xmlns="http://www.w3.org/2000/svg" width="256" height="256" viewBox="0 0 512 512"';
    writeFileSync(
      new URL(`${folder}${name}.svg`, target),
      `${open} color="#f4ecd8">${icons[source].body}</svg>\n`,
    );
  }
}

mkdirSync(new URL("vendor/", target), { recursive: true });
copyFileSync(new URL("idiomorph/dist/idiomorph-ext.min.js", modules), new URL("vendor/idiomorph.js", target));
const turndown = (path) => readFileSync(new URL(`turndown/${path}`, modules), "utf8");
writeFileSync(
  new URL("vendor/turndown.js", target),
  `/*\n${turndown("LICENSE")}*/\n${turndown("lib/turndown.browser.es.js")}`,
);
