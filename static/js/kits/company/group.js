// The action bar while several tokens are selected. Each deed is one command, and one step of undo.
/** @import {Request, Token} from "../../core/types.js" */
import { button, byId, el } from "../../core/dom.js";
import { changed, fights, isGM, kindOf, select, state } from "../../core/state.js";
import { about, endTurn } from "../../hud/actions.js";
import { askAmount, forEach } from "../../hud/amount.js";
import { startFight } from "../../hud/header.js";
import { listOf } from "../../hud/prompts.js";
import { act } from "../../ui/act.js";

/** What is open above the bar, and for which selection. */
let opened = { name: "", group: state.group };

const openName = () => (opened.group === state.group ? opened.name : "");

/** @param {string} name */
function open(name) {
  opened = { name, group: state.group };
  changed();
}

export const watch = () => [opened];

const tokenOf = (/** @type {string} */ id) => state.view.tokens[id];

/** @param {(token: Token, id: string) => unknown} test */
const those = (test) => state.group.filter((id) => test(tokenOf(id), id));

/** For those of the selection that it applies to, if any do. @param {string} label @param {string[]} ids @param {Request} command */
const deed = (label, ids, command, className = "") =>
  ids.length > 0 && button(label, () => forEach(ids, command), className);

/** "Goblin × 7 and Chief". */
export function roll() {
  /** @type {Map<string, Token[]>} */
  const kinds = new Map();
  for (const token of state.group.map(tokenOf))
    kinds.set(kindOf(token), [...(kinds.get(kindOf(token)) ?? []), token]);
  return listOf([...kinds].map(([kind, all]) => (all.length > 1 ? `${kind} × ${all.length}` : all[0].name)));
}

// It stays in the page, so that no redraw disturbs typing.
const condition = el("input", {
  name: "condition",
  placeholder: "Prone, or Dazed for 2 rounds",
  ariaLabel: "Condition",
});
Object.assign(condition, { autocomplete: "off", required: true, maxLength: 80 });
condition.setAttribute("list", "marks");
const suggested = el("datalist", { id: "marks" });
const marking = el("form", {}, condition, suggested, el("button", "primary", "Mark them"));
marking.addEventListener("submit", async (event) => {
  event.preventDefault();
  const { error } = await forEach(state.group, { type: "add_condition", name: condition.value });
  if (error) return;
  condition.value = "";
  open("");
});

function marks() {
  suggested.replaceChildren(...state.view.table.conditions.map((name) => new Option(name)));
  const names = new Set(state.group.flatMap((id) => tokenOf(id).conditions.map(({ name }) => name)));
  const ends = [...names].map((name) => {
    const marked = those(({ conditions }) => conditions.some((each) => each.name === name));
    return deed(`End ${name}`, marked, { type: "remove_condition", name });
  });
  return [marking, ...ends];
}

/** @param {"initiative" | "sheet"} part @param {string} label */
function sharing(part, label) {
  const tokens = part === "sheet" ? state.group : those(({ thing }) => !thing);
  const shared = tokens.every((id) => tokenOf(id).linked?.[part]);
  /** @param {boolean} on */
  const link = (on) => () => act({ type: "link_tokens", tokens, [part]: on });
  // Two groups that each share one may be meant to join, so sharing is always on offer.
  return [
    tokens.length > 1 && button(`Share ${label}`, link(true)),
    tokens.length > 0 && shared && button(`Stop sharing ${label}`, link(false)),
  ];
}

const more = () => [
  ...(state.view.table.has_initiative ? sharing("initiative", "an initiative") : []),
  ...sharing("sheet", "a sheet"),
  deed("Remove them", state.group, { type: "remove_token" }, "danger"),
];

function gmActions() {
  const [{ turn }, creatures] = [state.view, those(({ thing }) => !thing)];
  const [inside, outside] = [creatures.filter(fights), creatures.filter((id) => !fights(id))];
  const [hidden, shown] = [those((token) => token.hidden), those((token) => !token.hidden)];
  return [
    deed("Hide", shown, { type: "edit_token", hidden: true }),
    deed("Reveal", hidden, { type: "edit_token", hidden: false }),
    !turn && creatures.length > 0 && button("Start a fight with these", () => startFight(creatures)),
    turn && deed("Join the fight", outside, { type: "join_fight" }),
    deed("Leave the fight", inside, { type: "leave_fight" }),
  ];
}

/** @param {string} name */
function opener(name) {
  const toggle = () => {
    open(openName() === name ? "" : name);
    if (name === "Mark") setTimeout(() => condition.focus(), 20);
  };
  return button(name, toggle, { ariaExpanded: `${openName() === name}` });
}

const amounts = () => [
  button("Damage or heal", () => askAmount(), { title: "Or type a number (X)" }),
  ...(tokenOf(state.group[0]).gauges ?? []).map((gauge) => button(gauge.name, () => askAmount("", gauge))),
];

/** For their context menu. */
export const groupDeeds = () => [...amounts(), ...(isGM() ? [...gmActions(), ...more()] : [])];

export function groupActions() {
  const row = [...amounts(), opener("Mark"), ...(isGM() ? [...gmActions(), opener("More")] : [])];
  const up = state.group.find((id) => state.view.turn?.up.includes(id));
  const heading = about(`${state.group.length} selected`, roll());
  const letGo = () => {
    select(null);
    byId("mat").focus();
  };
  heading.firstChild?.appendChild(button("✕", letGo, { className: "icon", ariaLabel: "Select none" }));
  return [
    heading,
    el("div", "offered many", ...row),
    up ? endTurn(up) : "",
    openName() && el("div", "more", ...(openName() === "Mark" ? marks() : more())),
  ];
}
