// A rule set's buttons on the action bar: its row, its menus, and what a press does.
/** @import {Button} from "../core/types.js" */
import { button, byId, el, intercept } from "../core/dom.js";
import { staticUrl } from "../core/server.js";
import { actor, changed, select, state } from "../core/state.js";
import { barInHand } from "../tools/bar.js";
import { aimWith } from "../tools/toolbox.js";
import { act, refuse } from "../ui/act.js";
import { lazyKit, ruleKit } from "../ui/kits.js";

export const MORE = "More";
export const markedBar = lazyKit(() => import("./marked_bar.js"), staticUrl("css/table/marked_bar.css"));

/** The open menu, or the action whose words are being typed. @type {string | Button | null} */
let opened = null;
/** The token that it was opened for. @type {string | undefined} */
export let openedFor;

export const openMenu = () => (typeof opened === "string" ? opened : null);
export const wording = () => (typeof opened === "string" ? null : opened);

/** @param {string | Button | null} what */
export function open(what) {
  [opened, openedFor] = [what, actor()?.[0]];
  changed();
}

/** @param {Button} action */
const menuOf = (action) => action.group ?? (action.minor ? MORE : null);

/** Press one of a token's buttons, wherever it is shown. @param {string} id @param {Button} action */
export function takeUp(id, action) {
  if (action.why_not) {
    const bent = { ...action, why_not: null, command: { ...action.command, anyway: true } };
    const refusal = { code: "", message: action.why_not, anyway: action.anyway };
    return refuse(refusal, { token: id }, () => takeUp(id, bent));
  }
  select(id);
  open(action.needs === "text" ? action : null);
  const byKit = ruleKit.needs?.[action.needs ?? ""];
  if (byKit) byKit(id, action);
  else if (!action.needs) act(action.tokenless ? action.command : { ...action.command, token: id });
  else if (action.needs !== "text")
    aimWith(action.needs === "area" ? "area" : "target", { token: id, action });
}

/** @param {string} id @param {Button} action */
export function offered(id, action) {
  return button(action.label, () => takeUp(id, action), {
    className: action.urgent ? "primary" : "",
    ariaDisabled: `${Boolean(action.why_not)}`,
    ariaPressed: `${state.aimed?.label === action.label}`,
    title: action.why_not ?? action.hint,
  });
}

/** The top row: a menu stands where its first button would. @param {string} id @param {Button[]} actions @returns {(HTMLElement | string)[]} */
export function topRow(id, actions) {
  const places = new Set(actions.map((action) => menuOf(action) ?? action));
  places.delete(MORE);
  return [...places, MORE].map((each) => {
    if (typeof each !== "string") return offered(id, each);
    const [within, aimed] = [actions.filter((action) => menuOf(action) === each), state.aimed];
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
  const marked = barInHand()?.marked && markedBar.now;
  if (!marked && !within.some((action) => action.hint)) return el("div", "more", ...controls);
  // A list lies over the mat, where the next click would land on it.
  for (const control of extras) control.addEventListener("click", () => open(null));
  // So that the focus stays in it, though the top row has a button of the same name.
  for (const control of controls) control.name = `${opened}: ${control.textContent}`;
  if (marked) return marked.menu(openMenu(), within, controls);
  // A reason that they all share is said once, which leaves room for what each one does.
  const reason = within[0].why_not;
  const shared = reason && within.length > 1 && within.every((action) => action.why_not === reason);
  for (const [index, control] of controls.entries()) {
    const hint = shared ? (within[index]?.hint ?? control.title) : control.title;
    const className = within[index]?.why_not && !shared ? "problem" : "quiet";
    Object.assign(control, { ariaLabel: `${control.textContent}; ${hint}`, title: "" });
    control.append(" ", el("span", className, hint));
  }
  return el(
    "div",
    { className: `menu${controls.length > 4 ? " long" : ""}`, role: "group", ariaLabel: openMenu() },
    shared && el("p", "problem", reason),
    ...controls,
  );
}

/** @param {string} id @param {Button} action */
export function wordsForm(id, action) {
  const asking = { placeholder: action.asks, ariaLabel: action.label };
  const input = el("input", { ...asking, required: true, maxLength: 2000 });
  const back = button("Back", () => open(null));
  const form = el("form", {}, input, el("button", "primary", "Do it"), back);
  form.onsubmit = (event) => {
    event.preventDefault();
    act({ ...action.command, token: id, text: input.value }, () => open(null));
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
  intercept(window, ["keydown"], (event) => {
    if (event.key !== "Escape" || !bar.querySelector(".menu")) return;
    event.stopPropagation();
    open(null);
  });
}
