// Fifth edition's own screens: the GM's Creatures tab, and the sheet's editor. Each comes when it is needed.
import { all, lazyKit, openPanel, showTab, state } from "battlemat/sdk.js";

/** @param {string} name */
const css = (name) => new URL(`./css/${name}.css`, import.meta.url).href;

const creatures = lazyKit(() => import("./creatures.js"), css("creatures"));
const editor = lazyKit(() => import("./editor.js"), css("editor"));

/** @param {HTMLElement} box */
export const panel = (box) => creatures.load().then((kit) => kit?.show(box));

/** @param {string} token */
export const editSheet = (token) => editor.load().then((kit) => kit?.edit(token));

export function addTokens() {
  openPanel("rules");
  creatures.load().then((kit) => kit?.search());
}

export function prepare() {
  // Only the GM has the tab, and not in a replay.
  if (all("[data-by-kit]").length && !Object.keys(state.view.tokens).length) showTab("rules");
}
