// The editor's sections for what is one number or one tick.
/** @import {Schema} from "./controls.js" */
import { el, state } from "battlemat/sdk.js";
import { inWords, resolved } from "./controls.js";
import { cell, change, editing, memberField, putBack, schemaOf, sheetField } from "./editing.js";

const WHOLE = { type: "integer", minimum: 0 };

/** @param {string} title @param {(Node | false)[]} parts */
export const section = (title, ...parts) =>
  el("section", { ariaLabel: title, tabIndex: -1 }, el("h3", {}, title), ...parts);

/** @param {string} className @param {(Node | false)[]} parts */
export const cells = (className, ...parts) => el("div", `cells ${className}`, ...parts);

/** @param {string} title @param {Node[]} parts */
const folded = (title, ...parts) => el("details", {}, el("summary", {}, title), ...parts);

/** @param {string} label @param {"name" | "max_hp" | "notes"} field @param {Schema} schema */
const tokenField = (label, field, schema) =>
  cell(label, schema, {
    read: () => state.view.tokens[editing.token]?.[field],
    command: (value) => ({ type: "edit_token", [field]: value ?? "" }),
  });

/** A field for each key that a mapping can have. @param {string} field @param {(key: string) => string} label */
export const entriesOf = (field, label) =>
  schemaOf(field).propertyNames.enum.map((/** @type {string} */ entry) =>
    sheetField(field, { entry, label: label(entry) }),
  );

/** @param {string} field @param {string} entry */
const workedOut = (field, entry) => () => {
  const bonus = editing.form.bonuses[field][entry];
  return bonus < 0 ? `${bonus}` : `+${bonus}`;
};

export function who() {
  const { creature, challenge } = editing.form.whole;
  const rank =
    creature || challenge
      ? [sheetField("challenge"), sheetField("xp"), sheetField("legendary", { label: "Legendary actions" })]
      : [sheetField("hero_class", { label: "Class" }), sheetField("level")];
  return section(
    "Who",
    cells(
      "",
      tokenField("Name", "name", {}),
      ...rank,
      sheetField("about", { label: "Species or subtype", short: true }),
      sheetField("type"),
      sheetField("languages", { short: true }),
    ),
  );
}

export function numbers() {
  const { abilities, titles } = editing.blocks;
  const otherwise = () => "10";
  const scores = abilities.map((entry) =>
    sheetField("abilities", { entry, label: titles[entry], otherwise }),
  );
  return section(
    "Numbers",
    cells("small", ...scores),
    cells(
      "small",
      sheetField("ac"),
      tokenField("Max HP", "max_hp", WHOLE),
      sheetField("proficiency"),
      sheetField("skills", {
        entry: "initiative",
        label: "Initiative",
        otherwise: workedOut("skills", "initiative"),
      }),
      sheetField("attacks", { label: "Attacks a turn" }),
      sheetField("hit_die", { say: (sides) => `d${sides}` }),
    ),
    cells("small", ...entriesOf("speeds", (gait) => `${inWords(gait)} (ft)`), sheetField("hovers")),
    cells("", ...entriesOf("senses", (sense) => `${inWords(sense)} (ft)`)),
  );
}

/** @param {string} title @param {string} field @param {[string, string][]} members Each with its label. */
function ticks(title, field, members) {
  const flags = members.map(([member, label]) => memberField(label, field, member));
  const box = el("div", "cell wide", el("fieldset", "flags", el("legend", {}, title), ...flags));
  box.append(putBack(box, title.toLowerCase(), field));
  return box;
}

export function training() {
  const { abilities, skills, titles } = editing.blocks;
  /** @param {string[]} names @param {string} after @returns {[string, string][]} */
  const titled = (names, after = "") => names.map((name) => [name, titles[name] + after]);
  /** @param {string} field @param {[string, string][]} names */
  const bonuses = (field, names) =>
    names.map(([entry, label]) => sheetField(field, { entry, label, otherwise: workedOut(field, entry) }));
  return section(
    "Saves and skills",
    ticks("Proficiencies", "proficient", [...titled(abilities, " save"), ...titled(skills)]),
    folded("Expertise", ticks("Expertise", "expert", titled(skills))),
    folded(
      "Type a bonus instead",
      cells("", ...bonuses("saves", titled(abilities, " save")), ...bonuses("skills", titled(skills))),
    ),
  );
}

export function defences() {
  /** @param {string} field @param {string} title */
  const list = (field, title) => {
    const members = resolved(schemaOf(field).items, {}).enum;
    return folded(
      title,
      ticks(
        title,
        field,
        members.map((/** @type {string} */ it) => [it, inWords(it)]),
      ),
    );
  };
  return section(
    "Defences",
    list("resistances", "Resistances"),
    list("immunities", "Immunities"),
    list("vulnerabilities", "Vulnerabilities"),
    list("immune_to", "Condition immunities"),
  );
}

export function casting() {
  const { titles } = editing.blocks;
  const { maxItems, items } = schemaOf("casting", "slots");
  const held = () => editing.form.whole.casting.slots ?? [];
  const slots = Array.from({ length: maxItems }, (_, index) =>
    cell(`Level ${index + 1}`, items, {
      read: () => held()[index] || "",
      command: (value) => change("slots", `${index + 1}`, value),
    }),
  );
  const box = el("div", "cell wide", el("fieldset", {}, el("legend", {}, "Slots"), cells("tiny", ...slots)));
  box.append(putBack(box, "slots", "casting", "slots"));
  const dc = () => `${editing.form.bonuses.casting.dc}`;
  return [
    cells(
      "",
      sheetField("casting", { entry: "ability", label: "Casts with", say: (ability) => titles[ability] }),
      sheetField("casting", { entry: "dc", label: "Spell save DC", otherwise: dc }),
      sheetField("casting", {
        entry: "attack",
        label: "Spell attack",
        otherwise: workedOut("casting", "attack"),
      }),
      sheetField("casting", { entry: "pact", label: "Slots return at a short rest" }),
    ),
    box,
  ];
}

export const notes = () =>
  section("Notes", tokenField("Dice in them become buttons", "notes", { maxLength: 4000 }));
