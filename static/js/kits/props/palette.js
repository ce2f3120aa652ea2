// The props on offer, as the server lists them: thumbnails in groups, and a search.
/** @import {Prop} from "../../core/types.js" */
import { all, byId, el, find } from "../../core/dom.js";
import { ask } from "../../core/link.js";
import { changed, state, whenNew } from "../../core/state.js";
import { THEMES } from "../../draw/map/themes.js";
import { cached, newPen, setUp } from "../../draw/pen.js";
import { drawProps, whenPictured } from "../../draw/props/index.js";
import { rulesText } from "./fields.js";

/** @typedef {Prop & {label: string, group: string, words: string}} Offer With the GM's changes, which last as long as the page. */

const THUMBNAIL_PIXELS = 96;

/** By kind, or by picture. @type {Map<string, Offer>} */
let offers = new Map();
/** By cover, the fields that do not go with it. @type {Record<string, string[]>} */
export let unsuited = {};
let picked = "tree";

/** @param {Prop} prop */
const nameOf = ({ kind, picture }) => picture ?? kind;

/** Undefined until the list has come. */
export const inHand = () => offers.get(picked) ?? offers.get("tree");

/** @param {Partial<Prop>} changes */
export function changeInHand(changes) {
  const offer = inHand();
  if (offer) offers.set(nameOf(offer), { ...offer, ...changes });
}

/** @param {Prop} prop */
export const labelOf = (prop) => offers.get(nameOf(prop))?.label ?? "Object";

/** Each is drawn as it is scrolled to, so that the palette opens at once. @type {WeakMap<Element, () => void>} */
const undrawn = new WeakMap();
const watcher = new IntersectionObserver((entries) => {
  for (const { target, isIntersecting } of entries) {
    if (!isIntersecting) continue;
    watcher.unobserve(target);
    undrawn.get(target)?.();
  }
});

/** @param {Offer} offer */
function thumbnail(offer) {
  const pen = newPen(THUMBNAIL_PIXELS);
  undrawn.set(pen.canvas, async () => {
    await whenPictured([offer]);
    const [long, wide] = offer.size;
    // A long one lies from corner to corner, where there is more room.
    const turn = long > wide * 1.9 ? 330 : 0;
    const density = THUMBNAIL_PIXELS / (Math.max(long, wide, 0.7) * 1.16);
    setUp(pen, density, [-THUMBNAIL_PIXELS / 2, -THUMBNAIL_PIXELS / 2]);
    drawProps(pen, [{ ...offer, at: [0, 0], turn }]);
  });
  watcher.observe(pen.canvas);
  const input = el("input", { type: "radio", name: "kind", value: nameOf(offer), ariaLabel: offer.label });
  input.checked = offer === inHand();
  const label = el("label", { title: `${offer.label}: ${rulesText(offer)}` }, input, pen.canvas);
  label.dataset.words = `${offer.label} ${offer.words}`.toLowerCase();
  label.dataset.group = ` ${offer.group}`.toLowerCase();
  return label;
}

const searchBox = () => find("#prop-search", HTMLInputElement);

/** It, and what it may be the plural of. @param {string} word */
const formsOf = (word) =>
  word.length > 3
    ? [word, word.replace(/s$/, ""), word.replace(/(ch|sh|s|x)es$/, "$1"), word.replace(/ves$/, "f")]
    : [word];

/** A group goes by how its words start, or "door" would find all that is indoors. @param {HTMLElement} label @param {string} word */
const answersTo = ({ dataset }, word) =>
  dataset.group?.includes(` ${word}`) || formsOf(word).some((form) => dataset.words?.includes(form));

export function clearSearch() {
  searchBox().value = "";
  search();
}

function search() {
  const words = searchBox().value.toLowerCase().split(/\s+/);
  const palette = byId("prop-palette");
  for (const label of all("label", palette)) label.hidden = !words.every((word) => answersTo(label, word));
  for (const group of all("section", palette))
    group.hidden = all("label", group).every(({ hidden }) => hidden);
  byId("no-props").hidden = !offers.size || all("section", palette).some(({ hidden }) => !hidden);
}

function showOffers() {
  const groups = [...new Set([...offers.values()].map(({ group }) => group))].map((name) => {
    const own = [...offers.values()].filter(({ group }) => group === name);
    return el("section", {}, el("p", "quiet", name), el("div", "swatches", ...own.map(thumbnail)));
  });
  byId("prop-palette").style.setProperty("--mat", THEMES[state.view.scene.theme].ground);
  byId("prop-palette").replaceChildren(...groups);
  search();
}

async function fetchOffers() {
  const { result } = await ask({ type: "prop_kinds" });
  if (!result) return;
  /** @type {Offer[]} */
  const kinds = result.kinds.map((/** @type {Offer} */ kind) => ({ ...kind, at: [0, 0], turn: 0 }));
  const before = `${[...offers.keys()]}`;
  // A picture follows the props that use it, whose rules are set after it is uploaded.
  offers = new Map(kinds.map((kind) => [nameOf(kind), (!kind.picture && offers.get(kind.kind)) || kind]));
  unsuited = result.unsuited;
  if (before !== `${[...offers.keys()]}`) showOffers();
  changed();
}

const picturesIn = cached((/** @type {Record<string, Prop>} */ props) => {
  const looks = Object.values(props).flatMap(({ picture, cover, cost, height_ft, light_ft, bridge }) =>
    picture ? [`${[picture, cover, cost, height_ft, light_ft, bridge]}`] : [],
  );
  return `${[...new Set(looks)].sort()}`;
});

/** @param {() => void} onPick */
export function preparePalette(onPick) {
  const isOpen = () => state.tool === "props" && state.link === "up";
  whenNew(
    () => [isOpen() && picturesIn(state.view.props)],
    () => isOpen() && fetchOffers(),
  );
  whenNew(() => [state.view.scene.theme], showOffers);
  // A click, since the one that is already checked is picked again after a prop has been selected.
  byId("prop-palette").onclick = ({ target }) => {
    if (!(target instanceof HTMLInputElement)) return;
    picked = target.value;
    onPick();
  };
  searchBox().oninput = search;
  searchBox().onkeydown = (event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    const found = all("label:not([hidden]) input", byId("prop-palette"));
    const named = found.find(({ ariaLabel }) =>
      formsOf(searchBox().value.trim().toLowerCase()).includes(`${ariaLabel?.toLowerCase()}`),
    );
    (named ?? found[0])?.click();
    if (found.length) byId("mat").focus();
  };
}
