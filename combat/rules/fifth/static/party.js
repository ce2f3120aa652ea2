// What the GM does for several heroes at once, and adding one.
/** @import {Request} from "battlemat/sdk.js" */
/** @import {Terms} from "./creatures.js" */
import {
  act,
  button,
  canvas,
  el,
  piece,
  setContents,
  showTab,
  state,
  toast,
  whenNew,
} from "battlemat/sdk.js";
import { inWords, labelled, valueIn } from "./controls.js";
import { choose } from "./placing.js";

const NEXT_PLAYER = "next";

/** A hero is ticked until the GM says otherwise. @type {Set<string>} */
const leftOut = new Set();

const heroes = () => Object.entries(state.view.tokens).filter(([, it]) => it.side === "heroes" && !it.thing);

/** What comes of it is in the log. @param {Request} command */
function forTicked(command) {
  const tokens = heroes()
    .map(([id]) => id)
    .filter((id) => !leftOut.has(id));
  if (tokens.length) act({ ...command, tokens }, () => showTab("log"));
  else toast(heroes().length ? "Tick at least one hero." : "Add a hero first.");
}

function roster() {
  const list = el("div", { className: "stack", role: "group", ariaLabel: "Heroes" });
  const rows = () =>
    heroes().map(([id, token]) => {
      const tick = el("input", { type: "checkbox", name: id, checked: !leftOut.has(id) });
      tick.onchange = () => leftOut[tick.checked ? "delete" : "add"](id);
      const state = [`${token.hp} / ${token.max_hp} HP`, ...token.conditions.map(({ name }) => name)];
      const words = el("span", {}, el("strong", {}, token.name), el("small", "quiet", state.join(" · ")));
      return el("label", "flag", tick, piece(token), words);
    });
  whenNew(
    () => heroes().flatMap(([id, it]) => [id, it.name, it.icon, it.picture, it.hp, it.max_hp, it.conditions]),
    () => setContents(list, heroes().length ? rows() : [el("p", "quiet", "No hero is on this scene yet.")]),
  );
  return list;
}

/** @param {Terms} terms */
function askingForm({ rolls }) {
  const roll = el("select", {}, ...rolls.map(({ label }, index) => new Option(label, `${index}`)));
  const dc = el("input", { inputMode: "numeric", autocomplete: "off" });
  const secret = el("input", { type: "checkbox" });
  const form = el(
    "form",
    "stack",
    el("div", "row", el("label", "grow", "Roll", roll), el("label", {}, "DC", dc)),
    el("div", "row", labelled("In private", secret), el("button", "grow", "Ask for the roll")),
  );
  form.onsubmit = (event) => {
    event.preventDefault();
    const { fields } = rolls[Number(roll.value)];
    forTicked({ type: "ask_roll", ...fields, dc: valueIn(dc, { type: "integer" }), private: secret.checked });
  };
  return form;
}

/** @param {Terms} terms */
function heroForm({ classes, max_level }) {
  const name = el("input", { maxLength: 80, autocomplete: "off" });
  const kind = el("select", {}, ...classes.map((each) => new Option(inWords(each), each)));
  const level = el(
    "select",
    {},
    ...Array.from({ length: max_level }, (_, index) => new Option(`${index + 1}`)),
  );
  const owner = el("select");
  whenNew(
    () => [state.view.seats],
    () => {
      const players = Object.entries(state.view.seats).filter(([, { role }]) => role === "player");
      const seats = [
        [NEXT_PLAYER, "the next to join"],
        ...players.map(([id, it]) => [id, it.name]),
        ["", "the GM"],
      ];
      const now = owner.length ? owner.value : NEXT_PLAYER;
      owner.replaceChildren(...seats.map(([id, text]) => new Option(text, id, false, id === now)));
    },
  );
  const form = el(
    "form",
    "stack",
    el("div", "row", el("label", "grow", "Class", kind), el("label", {}, "Level", level)),
    el("div", "row", el("label", "grow", "Name", name), el("label", "grow", "Played by", owner)),
    el("button", {}, "Place the hero"),
  );
  const words = () => name.value.trim() || inWords(kind.value);
  const command = () => ({
    ...{ type: "add_hero", name: words(), class: kind.value, level: Number(level.value) },
    ...(owner.value === NEXT_PLAYER ? { unclaimed: true } : { owner: owner.value || null }),
  });
  form.onsubmit = (event) => {
    event.preventDefault();
    choose({ key: "", span: 1, words, command });
    canvas.focus();
  };
  return form;
}

/** @param {Terms} terms */
export function party(terms) {
  const inspire = { type: "for_each", command: { type: "set_pool", name: terms.inspiration, value: 1 } };
  return el(
    "div",
    { id: "party", className: "stack" },
    roster(),
    el(
      "div",
      "row",
      button("Inspiration", () => forTicked(inspire), { className: "grow", ariaLabel: "Give Inspiration" }),
      button("Short rest", () => forTicked({ type: "take_rest", kind: "short" }), "grow"),
      button("Long rest", () => forTicked({ type: "take_rest", kind: "long" }), "grow"),
    ),
    askingForm(terms),
    el("h3", {}, "Add a hero"),
    heroForm(terms),
  );
}
