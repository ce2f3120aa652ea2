// Finding a creature, in the bestiary or the table's library, to read it or to place it.
/** @import {Terms} from "./creatures.js" */
import {
  all,
  ask,
  button,
  changed,
  el,
  iconUrl,
  latestOnly,
  quiet,
  statBlocks,
  state,
  toast,
  whenNew,
} from "battlemat/sdk.js";
import { inWords, labelled } from "./controls.js";
import { inHand, offer } from "./placing.js";

/** @typedef {{name: string, type: string, challenge: string | null, xp: number, icon: string | null, ac: number, max_hp: number, span: number, saved?: string}} Found */

const PAGE = 30;
const ROOM_PIXELS = 150;
const COUNTS = [1, 2, 4, 8];

export const search = el("input", {
  ...{ type: "search", placeholder: "Find a creature", ariaLabel: "Find a creature" },
  ...{ autocomplete: "off", maxLength: 80 },
});
const kind = el("select", { ariaLabel: "Type" }, new Option("Any type", ""));
const challenge = el("select", { ariaLabel: "Challenge" }, new Option("Any challenge", ""));
const count = el("input", { ariaLabel: "How many", value: "1", inputMode: "numeric", autocomplete: "off" });
const hidden = el("input", { type: "checkbox" });
const linked = el("input", { type: "checkbox", checked: true });
const list = el("ul", { className: "roster", ariaLabel: "Creatures found" });
const tally = el("small", { className: "quiet", role: "status" });
const credit = el("small", "quiet");
const askCreatures = latestOnly();

/** What is no number goes as typed, for the server to refuse. */
const howMany = () => (/^\s*\d+\s*$/.test(count.value) ? Number(count.value) : count.value || 1);

/** @param {number} number */
function setCount(number) {
  count.value = `${number}`;
  count.dispatchEvent(new Event("input"));
}

/** @param {Found} creature */
const choiceOf = ({ name, saved, span }) => ({
  key: saved ?? name,
  span,
  words: () => (howMany() === 1 ? name : `${howMany()} × ${name}`),
  command: () => ({
    ...(saved ? { type: "place_saved", saved } : { type: "place_creature", name }),
    ...{ count: howMany(), hidden: hidden.checked, linked: linked.checked && howMany() !== 1 },
  }),
  // After eight goblins, their boss is one. Unless the next has been picked already.
  placed: () => void (inHand() || setCount(1)),
});

/** @param {Found} creature */
function rowOf(creature) {
  const { name, saved, icon, type, ac, max_hp } = creature;
  const face = el("span", "piece", icon ? el("img", { src: iconUrl(icon), alt: "" }) : [...name][0]);
  face.dataset.side = "monsters";
  const rank = creature.challenge && `CR ${creature.challenge}`;
  const about = [saved && "Yours", rank, type, `AC ${ac}`, `${max_hp} HP`].filter(Boolean).join(" · ");
  const words = el("span", {}, el("strong", {}, name), " ", el("small", "quiet", about));
  const who = el("button", { className: "who", ariaLabel: `Place ${name}; ${about}` }, face, words);
  who.dataset.choice = saved ?? name;
  offer(who, choiceOf(creature));
  const block = el("div", {
    id: `read-${encodeURIComponent(saved ?? name)}`,
    className: "read",
    hidden: true,
  });
  const read = button("Read", unfold, { ariaLabel: `Read ${name}`, ariaExpanded: "false" });

  async function unfold() {
    block.hidden = !block.hidden;
    read.ariaExpanded = `${!block.hidden}`;
    if (block.hidden) return;
    const asked = ask({ type: "creature_block", ...(saved ? { saved } : { name }) });
    const [kit, { result, error }] = await Promise.all([statBlocks.load(), asked]);
    if (error) return toast(error.message);
    kit?.showStatBlock(block, result);
    who.scrollIntoView({ block: "start" });
  }

  return el("li", {}, who, read, block);
}

function showChoices() {
  for (const each of all(".who", list)) each.ariaPressed = `${each.dataset.choice === inHand()}`;
  for (const each of all("#bestiary .counts button"))
    each.ariaPressed = `${each.textContent === `${howMany()}`}`;
}

/** @param {Found[]} creatures */
function addRows(creatures) {
  list.append(...creatures.slice(0, PAGE).map(rowOf));
  showChoices();
  if (creatures.length <= PAGE) return;
  const more = el("li", "empty");
  more.append(
    button("Show more", () => {
      const place = list.children.length - 1;
      more.remove();
      addRows(creatures.slice(PAGE));
      all(".who", list)[place]?.focus();
    }),
  );
  list.append(more);
}

/** @param {boolean} takeFirst */
function look(takeFirst = false) {
  const filters = { search: search.value.trim(), kind: kind.value, challenge: challenge.value };
  const given = Object.entries(filters).filter(([, value]) => value);
  list.ariaBusy = "true";
  askCreatures({ type: "creatures", ...Object.fromEntries(given) }, ({ result, error }) => {
    if (filters.search !== search.value.trim()) return;
    const creatures = result?.creatures ?? [];
    list.ariaBusy = null;
    list.replaceChildren();
    addRows(creatures);
    tally.textContent =
      error?.message ?? (creatures.length ? "" : "Nothing matches. Paste its stat block instead.");
    if (result) credit.textContent = result.attribution;
    // On a phone the list would be below the fold.
    const hiddenBelow = list.getBoundingClientRect().top > innerHeight - ROOM_PIXELS;
    if (hiddenBelow && search === document.activeElement) search.scrollIntoView({ block: "start" });
    if (takeFirst) all(".who", list)[0]?.click();
  });
}

/** @param {string} name */
export function find(name) {
  [search.value, kind.value, challenge.value] = [name, "", ""];
  look();
}

/** @param {Terms} terms */
export function bestiary({ types, challenges }) {
  kind.append(...types.map((each) => new Option(inWords(each), each)));
  challenge.append(...challenges.map((each) => new Option(`Challenge ${each}`, each)));
  for (const filter of [search, kind, challenge]) filter.oninput = () => look();
  search.onkeydown = (event) => {
    if (event.key !== "Enter") return;
    event.stopPropagation();
    look(true);
  };
  const counts = COUNTS.map((each) => button(`${each}`, () => setCount(each)));
  count.oninput = () => {
    showChoices();
    changed();
  };
  linked.title = "One initiative and one sheet for all";
  whenNew(
    () => [state.view.library, state.link === "up"],
    () => state.link === "up" && look(),
  );
  whenNew(() => [inHand()], showChoices);
  return el(
    "div",
    { id: "bestiary", className: "stack" },
    search,
    el("div", "row", kind, challenge),
    el(
      "div",
      { className: "row counts", role: "group", ariaLabel: "Number to place" },
      quiet("Place"),
      ...counts,
      count,
    ),
    el("div", "row", labelled("Hidden", hidden), labelled("Share a turn and a sheet", linked)),
    tally,
    list,
    credit,
  );
}
