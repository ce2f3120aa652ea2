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

/** @param {{xp: number, verdict: string, budgets: [string, number][]}} encounter */
function showBudget({ xp, verdict, budgets }) {
  const most = Math.max(xp, ...budgets.map(([, each]) => each));
  const limits = budgets.map(([name, each]) => quiet(`${name} ${each.toLocaleString("en")}`));
  budget.hidden = !(xp || budgets.length);
  budget.replaceChildren(
    el("p", {}, el("strong", {}, `${xp.toLocaleString("en")} XP`), " ", verdict),
    limits.length ? el("progress", { max: most, value: xp, ariaLabel: "XP against the party’s budget" }) : "",
    el("p", "limits", ...limits),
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
