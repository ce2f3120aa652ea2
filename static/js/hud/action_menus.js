// A token's buttons on the action bar, and the menus that hold most of them.
/** @import {Button} from "../core/types.js" */

import { button, byId, el } from "../core/dom.js";
import { changed, select } from "../core/state.js";
import { startCasting } from "../tools/area.js";
import { startTargeting, targetingWith } from "../tools/target.js";
import { act } from "../ui/act.js";
import { ruleKit } from "../ui/kits.js";
import { toast } from "../ui/notices.js";

export const MORE = "More";

/** The open menu, or the action whose words are being typed. @type {string | Button | null} */
let opened = null;

export const openMenu = () => (typeof opened === "string" ? opened : null);
export const wording = () => (typeof opened === "string" ? null : opened);

/** @param {string | Button | null} what */
export function open(what) {
  opened = what;
  changed();
}

/** @param {Button} action */
const menuOf = (action) => action.group ?? (action.minor ? MORE : null);

/** @param {string} id @param {Button} action */
export function offered(id, action) {
  const use = () => {
    if (action.why_not) return toast(action.why_not);
    select(id);
    open(action.needs === "text" ? action : null);
    const byKit = ruleKit.needs?.[action.needs ?? ""];
    if (byKit) byKit(id, action);
    else if (action.needs === "area") startCasting(action);
    else if (!action.needs) act({ ...action.command, token: id });
    else if (action.needs !== "text") startTargeting(id, action);
  };
  return button(action.label, use, {
    className: action.urgent ? "primary" : "",
    ariaDisabled: `${Boolean(action.why_not)}`,
    ariaPressed: `${targetingWith()?.label === action.label}`,
    title: action.why_not ?? action.hint,
  });
}

/** The top row: a menu stands where its first button would. @param {string} id @param {Button[]} actions */
export function topRow(id, actions) {
  const places = new Set(actions.map((action) => menuOf(action) ?? action));
  places.delete(MORE);
  return [...places, MORE].map((each) => {
    if (typeof each !== "string") return offered(id, each);
    const [within, aimed] = [actions.filter((action) => menuOf(action) === each), targetingWith()];
    const spent = each !== MORE && within.every((action) => action.why_not);
    return button(each, () => open(opened === each ? null : each), {
      className: each === MORE ? "" : `opens${spent ? " spent" : ""}${aimed?.group === each ? " aimed" : ""}`,
      ariaExpanded: `${opened === each}`,
    });
  });
}

/**
 * A list that spells out each button's tooltip, or a plain row if the rule set gives no hints.
 * @param {string} id @param {Button[]} actions @param {HTMLButtonElement[]} extras
 */
export function menu(id, actions, extras) {
  const within = actions.filter((action) => menuOf(action) === opened);
  const controls = [...within.map((action) => offered(id, action)), ...extras];
  if (!within.some((action) => action.hint)) return el("div", { className: "more" }, ...controls);
  // A reason that they all share is said once, which leaves room for what each one does.
  const reason = within[0].why_not;
  const shared = reason && within.length > 1 && within.every((action) => action.why_not === reason);
  for (const [index, control] of controls.entries()) {
    const hint = shared ? (within[index]?.hint ?? control.title) : control.title;
    const className = within[index]?.why_not && !shared ? "problem" : "quiet";
    Object.assign(control, { ariaLabel: `${control.textContent}; ${hint}`, title: "" });
    control.append(" ", el("span", { className }, hint));
  }
  return el(
    "div",
    { className: `menu${controls.length > 4 ? " long" : ""}`, role: "group", ariaLabel: openMenu() },
    shared && el("p", { className: "problem" }, reason),
    ...controls,
  );
}

/** @param {string} id @param {Button} action */
export function wordsForm(id, action) {
  const input = el("input", {
    placeholder: "What do you do?",
    ariaLabel: action.label,
    required: true,
    maxLength: 2000,
  });
  const form = el(
    "form",
    {},
    input,
    el("button", { className: "primary" }, "Do it"),
    button("Back", () => open(null)),
  );
  form.onsubmit = async (event) => {
    event.preventDefault();
    if (!(await act({ ...action.command, token: id, text: input.value })).error) open(null);
  };
  setTimeout(() => input.focus(), 20);
  return form;
}

/** A list covers part of the mat, so Escape or a press elsewhere shuts it. */
export function watchMenus() {
  const bar = byId("actions");
  addEventListener("pointerdown", (event) => {
    if (bar.querySelector(".menu") && !event.composedPath().includes(bar)) open(null);
  });
  addEventListener(
    "keydown",
    (event) => {
      if (event.key !== "Escape" || !bar.querySelector(".menu")) return;
      event.stopPropagation();
      open(null);
    },
    true,
  );
}
