// The details of a lasting area: a line that sums them up, and the fields folded under it.
/** @import {AreaEffect, AreaKinds} from "../../core/types.js" */
import { byId, countOf, el, optionsForm } from "../../core/dom.js";
import { lengthText } from "../../core/scale.js";
import { isGM, state } from "../../core/state.js";
import { LOOK_NAMES } from "../../draw/area_looks.js";
import { numberIn } from "../../ui/numbers.js";

const MOMENTS = {
  enter: "Entering",
  turn_start: "Turn start",
  turn_end: "Turn end",
  appear: "Its appearing",
};
const DEPTHS = [5, 10, 20];

/** @param {string} text */
const capital = (text) => text.charAt(0).toUpperCase() + text.slice(1);

/** @param {string} name @param {string} label @param {unknown} value @param {string} placeholder @param {string[]} hints */
function text(name, label, value, placeholder, hints = []) {
  const input = el("input", {
    name: `effect.${name}`,
    value: `${value ?? ""}`,
    placeholder,
    autocomplete: "off",
  });
  const list = el(
    "datalist",
    { id: `effect-${name}` },
    ...hints.map((each) => el("option", { value: each })),
  );
  if (hints.length) input.setAttribute("list", list.id);
  return el("label", "field", label, input, hints.length > 0 && list);
}

/** @param {string} name @param {string} label @param {unknown} value @param {string[][]} choices Values and their words. */
function list(name, label, value, choices) {
  const select = el(
    "select",
    { name: `effect.${name}` },
    ...choices.map(([key, words]) => new Option(words, key)),
  );
  select.value = `${value ?? ""}`;
  return el("label", "field", label, select);
}

/** @param {string} name @param {string} label @param {boolean} checked */
const tick = (name, label, checked, value = "on") =>
  el("label", "flag", el("input", { type: "checkbox", name: `effect.${name}`, checked, value }), label);

/** @param {string} label @param {HTMLElement[]} boxes */
const ticks = (label, boxes) =>
  el("div", { className: "ticks", role: "group", ariaLabel: label }, el("span", "quiet", label), ...boxes);

/** @param {string} need What the form must have for these to be offered. @param {HTMLElement[]} fields */
function onlyWith(need, ...fields) {
  const group = el("fieldset", "stack", ...fields);
  group.dataset.needs = need;
  return group;
}

/** @param {AreaEffect} effect @param {AreaKinds} words @param {boolean} hidden */
function fieldsFor(effect, { checks, difficulty, damage_types, conditions }, hidden) {
  const { save, depth_ft } = effect;
  const saves = Object.entries({ ...(save?.check && { [save.check]: save.check }), ...checks });
  const depths = [...new Set([...DEPTHS, depth_ft ?? DEPTHS[0]])].map((feet) => [
    `${feet}`,
    `the ground, ${lengthText(feet)} deep`,
  ]);
  const creatures = Object.entries(state.view.tokens).filter(([, token]) => !token.thing);
  const moments = Object.entries(MOMENTS).map(([key, label]) =>
    tick("on", label, effect.on.includes(key), key),
  );
  return [
    text("rounds", "Rounds", effect.rounds, "until ended"),
    text("cost", "Extra cost a step", effect.cost || "", "none"),
    text("damage", "Damage", effect.damage, "none"),
    onlyWith("damage", text("damage_type", "Of type", effect.damage_type, "any", damage_types)),
    text("condition", "Condition", effect.condition, "none", conditions),
    onlyWith(
      "condition",
      text("condition_rounds", "It lasts (rounds)", effect.condition_rounds, "while inside"),
      tick("holds", "It keeps them from walking", effect.holds),
    ),
    onlyWith(
      "harm",
      ticks("Acts on", moments),
      list("success", "A save", save?.success, [
        ["", "is not allowed"],
        ["halves", "halves it"],
        ["negates", "avoids it"],
      ]),
      onlyWith(
        "success",
        list("check", "Rolled with", save?.check ?? saves[0][0], saves),
        text("difficulty", "Against", save?.difficulty, `${difficulty}`),
      ),
    ),
    list("depth_ft", "It fills", depth_ft, [["", "its whole shape"], ...depths]),
    list("light", "It sheds", effect.light, [
      ["", "no light"],
      ["light", "light"],
      ["darkness", "darkness"],
    ]),
    list("look", "Look", effect.look, [["", "Plain"], ...LOOK_NAMES.map((name) => [name, capital(name)])]),
    tick("blocks_sight", "Blocks sight", effect.blocks_sight),
    tick("spares_allies", "Spares its maker’s allies", effect.spares_allies),
    tick("ends_with_source", "Ends if its maker is down", effect.ends_with_source),
    isGM() && tick("hidden", "Hidden from players", hidden),
    creatures.length > 0 &&
      el(
        "details",
        {},
        el("summary", {}, "Spare chosen creatures"),
        ticks(
          "Spared",
          creatures.map(([id, { name }]) => tick("spares", name, effect.spares.includes(id), id)),
        ),
      ),
  ];
}

const entered = () => new FormData(optionsForm("area"));

/** @param {FormData} form @param {string} name */
const typedIn = (form, name) => `${form.get(`effect.${name}`) ?? ""}`.trim() || null;

/** As `add_area` takes it. What is no number goes as typed, for the server to refuse. */
export function effectEntered() {
  const form = entered();
  const words = (/** @type {string} */ name) => typedIn(form, name);
  const number = (/** @type {string} */ name) => numberIn(words(name) ?? "") ?? null;
  const [success, on] = [words("success"), form.getAll("effect.on").map(String)];
  return {
    ...Object.fromEntries(["damage_type", "look"].map((name) => [name, words(name)])),
    ...Object.fromEntries(["holds", "ends_with_source"].map((name) => [name, form.has(`effect.${name}`)])),
    ...((words("damage") || words("condition")) && { on }),
    damage: words("damage"),
    condition: words("condition"),
    condition_rounds: number("condition_rounds"),
    save: success && { success, check: words("check"), difficulty: number("difficulty") },
    rounds: number("rounds"),
    cost: number("cost") ?? 0,
    depth_ft: number("depth_ft"),
    light: words("light"),
    blocks_sight: form.has("effect.blocks_sight"),
    spares_allies: form.has("effect.spares_allies"),
    spares: form.getAll("effect.spares"),
  };
}

export const lookEntered = () => typedIn(entered(), "look");
export const hiddenEntered = () => entered().has("effect.hidden");

function summary() {
  const { damage, condition, save, cost, blocks_sight, light, spares_allies, rounds } = effectEntered();
  const parts = [
    damage && `${damage} ${typedIn(entered(), "damage_type") ?? "damage"}`,
    condition,
    save && `a save ${save.success === "halves" ? "halves" : "avoids"} it`,
    cost && `+${cost} a step`,
    blocks_sight && "blocks sight",
    light && `sheds ${light}`,
    spares_allies && "spares allies",
    typeof rounds === "number" ? countOf(rounds, "round") : "until ended",
  ];
  return capital(parts.filter(Boolean).join(" · "));
}

/** After any change. A field that is not offered is disabled, and so is not sent. */
export function refreshEffect() {
  const box = byId("area-effect");
  for (const group of box.querySelectorAll("fieldset")) {
    const needs = group.dataset.needs === "harm" ? ["damage", "condition"] : [group.dataset.needs ?? ""];
    group.hidden = group.disabled = !needs.some((name) => typedIn(entered(), name));
  }
  box.querySelector("p")?.replaceChildren(summary());
}

/** @param {{effect: AreaEffect, hidden?: boolean} | null} shown @param {AreaKinds | null} words */
export function showEffect(shown, words, open = false) {
  const box = byId("area-effect");
  box.hidden = !shown;
  if (!shown || !words) return box.replaceChildren();
  const fields = el("div", "stack", ...fieldsFor(shown.effect, words, Boolean(shown.hidden)));
  box.replaceChildren(el("p", "quiet"), el("details", { open }, el("summary", {}, "Details"), fields));
  refreshEffect();
}

/**
 * A refusal names a field as the API does. This names it as the form does, and shows the field.
 * @param {string} message
 */
export function pointOut(message) {
  const [, path, reason] = message.match(/^([a-z_.\d]+): (.*)$/s) ?? [];
  if (!path) return message;
  const [form, name] = [optionsForm("area"), path.split(".").findLast((part) => /\D/.test(part))];
  const control = form.querySelector(`[name="effect.${name}"]`) ?? form.querySelector(`[name="${name}"]`);
  const label =
    control?.closest("[role=group]")?.ariaLabel ?? control?.closest("label")?.firstChild?.textContent;
  if (!(control instanceof HTMLElement && label?.trim())) return capital(reason);
  byId("fold").ariaExpanded = "true";
  control.closest("details")?.setAttribute("open", "");
  control.focus();
  return `${label.trim()}: ${reason}`;
}
