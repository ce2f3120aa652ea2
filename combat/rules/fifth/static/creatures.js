// The GM's Creatures tab: the bestiary, the party, and how the one measures up to the other.
import { ask, button, changed, el, latestOnly, quiet, state } from "battlemat/sdk.js";
import { bestiary, find, search as searchField } from "./bestiary.js";
import { party } from "./party.js";
import { paste } from "./pasting.js";
import { preparePlacing } from "./placing.js";

/**
 * @typedef {object} Terms
 * @property {string[]} types
 * @property {string[]} challenges
 * @property {string[]} classes
 * @property {number} max_level
 * @property {string} inspiration
 * @property {{label: string, fields: object}[]} rolls
 */

const budget = el("div", { id: "budget", className: "card", hidden: true });
const askEncounter = latestOnly();
/** @type {Promise<boolean> | null} */
let built = null;
/** @type {Map<HTMLElement, HTMLElement>} */
const pages = new Map();

export const prepare = preparePlacing;

/** @param {HTMLElement} chosen */
function turnTo(chosen) {
  for (const [control, page] of pages) {
    control.ariaPressed = `${control === chosen}`;
    page.hidden = control !== chosen;
  }
}

export async function search() {
  if (!(await built)) return;
  turnTo([...pages.keys()][0]);
  // A phone's keyboard would cover the list.
  if (matchMedia("(pointer: fine)").matches) searchField.select();
}

/** @param {string} saved */
function pasted(saved) {
  find(state.view.library[saved]?.name ?? "");
  search();
}

/** @param {HTMLElement} box */
async function build(box) {
  const { result } = await ask({ type: "game_terms" });
  if (!result) return false;
  for (const [name, page] of Object.entries({ Bestiary: bestiary(result), Party: party(result) })) {
    const control = button(name, () => turnTo(control), "grow");
    pages.set(control, page);
  }
  turnTo([...pages.keys()][0]);
  const pasting = button("Paste", () => paste(pasted), {
    className: "grow",
    ariaLabel: "Paste a stat block",
  });
  box.replaceChildren(el("div", "row", ...pages.keys(), pasting), budget, ...pages.values());
  changed();
  return true;
}

/** @param {{xp: number, heroes: number, difficulty: string | null, budgets: Record<string, number>}} encounter */
function showBudget({ xp, heroes, difficulty, budgets }) {
  const limits = Object.entries(budgets).map(([name, each]) => quiet(`${name} ${each.toLocaleString("en")}`));
  const party = `for ${heroes} ${heroes === 1 ? "hero" : "heroes"}`;
  const verdict = heroes ? `${difficulty ?? "so far"} ${party}` : "Add heroes to weigh it.";
  const bar = { max: Math.max(xp, ...Object.values(budgets)), value: xp };
  budget.hidden = !(xp || heroes);
  budget.replaceChildren(
    el("p", {}, el("strong", {}, `${xp.toLocaleString("en")} XP`), " ", quiet(verdict)),
    heroes ? el("progress", { ...bar, ariaLabel: "XP against the party’s budget" }) : "",
    heroes ? el("p", "limits", ...limits) : "",
  );
}

/** @param {HTMLElement} box */
export async function show(box) {
  built ??= build(box);
  if (!(await built)) built = null;
  // Whoever opens the tab with a mouse can type at once.
  if (document.activeElement?.matches("[data-tab=rules]:hover") && !searchField.closest("[hidden]")) search();
  askEncounter({ type: "encounter" }, ({ result }) => result && showBudget(result));
}
