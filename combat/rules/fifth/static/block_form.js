// A form for one block, such as a feature, made from its schema. It changes a draft in place.
/** @import {Schema} from "./controls.js" */
import { all, button, el } from "battlemat/sdk.js";
import {
  choiceName,
  controlFor,
  fill,
  labelled,
  partsOf,
  resolved,
  showFault,
  titleOf,
  valueIn,
} from "./controls.js";

/**
 * @typedef {object} Forming
 * @property {Record<string, Schema>} models
 * @property {Record<string, string>} names What each name in a formula stands for.
 * @property {() => void} keep Called when the draft has changed.
 * @property {(path: string) => void} redraw Called when its shape has, with the part to go to.
 * @typedef {{owner: any, key: string | number, path: string}} Spot Where a value is in the draft.
 */

// What a feature's short form asks for, wherever its blocks have them.
const MAIN =
  "name bonus dc ability dice type to amount conditions shape feet reach_ft range_ft long_ft level most back text";

/** @param {Spot} spot @param {string | number} key @returns {Spot} */
const within = ({ owner, key: own, path }, key) => ({
  owner: owner[own],
  key,
  path: path ? `${path}.${key}` : `${key}`,
});

/** The server names a block of a union by its kind. @param {Spot} spot @param {Schema} schema @param {Forming} forming */
function settled(spot, schema, { models }) {
  const { discriminator } = schema;
  if (!discriminator) return { spot, shape: resolved(schema, models) };
  const kind = spot.owner[spot.key][discriminator.propertyName];
  const shape = resolved({ $ref: discriminator.mapping[kind] }, models);
  return { spot: { ...spot, path: `${spot.path}.${kind}` }, shape };
}

/** @param {Schema} schema @param {Record<string, Schema>} models @returns {unknown} */
function blank(schema, models) {
  const shape = resolved(schema, models);
  if (shape.type === "array") return [];
  if (shape.type === "boolean") return true;
  if (!shape.properties) return shape.default ?? shape.enum?.[0] ?? null;
  const needed = Object.keys(shape.properties).filter((it) => it === "do" || shape.required?.includes(it));
  return Object.fromEntries(needed.map((name) => [name, blank(shape.properties[name], models)]));
}

/** @param {Spot} spot @param {string} className @param {(Node | false | undefined)[]} children */
function boxAt({ path }, className, ...children) {
  const box = el("div", className, ...children);
  box.dataset.path = path;
  return box;
}

/** @param {string} label @param {[string, string][]} choices @param {(choice: string) => void} add */
function adder(label, choices, add) {
  const list = el("select", { ariaLabel: label }, new Option(`${label}…`, ""));
  list.append(...choices.map(([value, text]) => new Option(text, value)));
  // A button too, since the arrow keys change a list at each step through it.
  const adding = button("Add", () => list.value && add(list.value), { ariaLabel: `Add: ${label}` });
  return el("div", "adder", list, adding);
}

/** @param {Spot} spot @param {Schema} shape @param {string} label @param {Forming} forming */
function plain(spot, shape, label, { models, names, keep }) {
  const { owner, key } = spot;
  const items = shape.items && resolved(shape.items, models);
  if (items?.enum) {
    const flags = items.enum.map((/** @type {string} */ member) => {
      const flag = el("input", { type: "checkbox", checked: owner[key].includes(member) });
      flag.onchange = () => {
        owner[key] = flag.checked
          ? [...owner[key], member]
          : owner[key].toSpliced(owner[key].indexOf(member), 1);
        keep();
      };
      return labelled(choiceName(shape, member), flag);
    });
    return boxAt(spot, "cell wide", el("fieldset", "flags", el("legend", {}, label), ...flags));
  }
  const control = controlFor(shape);
  const hint = el("small", "quiet");
  function explain() {
    const words = new Set(shape.format === "formula" ? control.value.toLowerCase().match(/[a-z_]+/g) : []);
    const meanings = [...words]
      .filter((it) => Object.hasOwn(names, it))
      .map((it) => `“${it}” is ${names[it]}.`);
    hint.textContent = [shape.description, items && "Put commas between them.", ...meanings]
      .filter(Boolean)
      .join(" ");
  }
  fill(control, owner[key]);
  explain();
  control.oninput = () => {
    owner[key] = valueIn(control, shape) ?? (items ? [] : null);
    explain();
    keep();
  };
  const className = control instanceof HTMLTextAreaElement ? "cell wide" : "cell";
  return boxAt(spot, className, labelled(label, control), hint);
}

/** @param {Schema} shape @param {Forming} forming */
function holdsBlocks({ items }, { models }) {
  const each = items && resolved(items, models);
  return Boolean(each && (each.discriminator || each.properties || each.items));
}

/** @param {Spot} spot @param {Schema} shape @param {string} label @param {Forming} forming */
function list(spot, { items, labels }, label, forming) {
  const entries = spot.owner[spot.key];
  /** @param {Schema} schema */
  function add(schema) {
    entries.push(blank(schema, forming.models));
    forming.redraw(`${spot.path}.${entries.length - 1}`);
  }
  const rows = entries.map((/** @type {any} */ entry, /** @type {number} */ index) => {
    const title = entry.do ? labels[entry.do] : `${label} ${index + 1}`;
    return removable(part(within(spot, index), items, title, forming), title, () => {
      entries.splice(index, 1);
      forming.redraw(spot.path);
    });
  });
  const kinds = items.discriminator?.mapping;
  const more = kinds
    ? adder(`${label}: an effect`, Object.entries(labels), (kind) => add({ $ref: kinds[kind] }))
    : button("Add one", () => add(items), { ariaLabel: `Add one: ${label}` });
  return boxAt(spot, "cell wide blocks", el("strong", {}, label), ...rows, more);
}

/** @param {HTMLElement} box @param {string} label @param {() => void} remove */
function removable(box, label, remove) {
  box.append(
    button("×", remove, { className: "icon remove", ariaLabel: `Remove ${label}`, title: "Remove" }),
  );
  return box;
}

/** The fields that it has, and a list of those that it could. @param {Spot} spot @param {Schema} shape @param {string} label @param {Forming} forming */
function block(spot, { properties, required = [] }, label, forming) {
  const value = spot.owner[spot.key];
  const names = Object.keys(properties).filter((name) => name !== "do");
  /** @param {string} name */
  const title = (name) => titleOf(name, properties[name]);
  const fields = names
    .filter((name) => name in value)
    .map((name) => {
      const box = part(within(spot, name), properties[name], title(name), forming);
      if (required.includes(name)) return box;
      return removable(box, title(name), () => {
        delete value[name];
        forming.redraw(spot.path);
      });
    });
  const rest = names.filter((name) => !(name in value));
  const choices = rest.map((name) => /** @type {[string, string]} */ ([name, title(name)]));
  const more = adder(label ? `${label}: more settings` : "More settings", choices, (name) => {
    value[name] = blank(properties[name], forming.models);
    forming.redraw(within(spot, name).path);
  });
  const heading = label ? el("strong", {}, label) : false;
  return boxAt(spot, label ? "cells block" : "cells", heading, ...fields, rest.length > 0 && more);
}

/** @param {Spot} at @param {Schema} schema @param {string} label @param {Forming} forming @returns {HTMLElement} */
function part(at, schema, label, forming) {
  const { spot, shape } = settled(at, schema, forming);
  const draw = shape.properties ? block : holdsBlocks(shape, forming) ? list : plain;
  return draw(spot, shape, label, forming);
}

/** Each part of some damage has a row, and the last is followed by a way to add one. @param {Spot} spot Of their list. @param {number} index @param {Schema} schema @param {Forming} forming */
function damageRow(spot, index, schema, forming) {
  /** @type {{do: string, dice?: null, type?: null}[]} */
  const effects = spot.owner[spot.key];
  const places = [...effects.keys()].filter((each) => effects[each].do === "damage");
  const number = places.indexOf(index) + 1;
  const fields = mainParts(within(spot, index), schema, forming, number > 1 ? ` ${number}` : "");
  function add() {
    effects.splice(index + 1, 0, { do: "damage", dice: null, type: null });
    forming.redraw(`${spot.path}.${index + 1}`);
  }
  function remove() {
    effects.splice(index, 1);
    forming.redraw(spot.path);
  }
  const controls = el(
    "div",
    "patterns wide",
    number === places.length && button("Add more damage", add),
    number > 1 && button("Remove", remove, { ariaLabel: `Remove damage ${number}` }),
  );
  return [el("div", "cells wide", ...fields, controls.hasChildNodes() && controls)];
}

/** @param {Spot} at @param {Schema} schema @param {Forming} forming @param {string} after For each label. @returns {HTMLElement[]} */
function mainParts(at, schema, forming, after = "") {
  const { spot, shape } = settled(at, schema, forming);
  const [value, name] = [spot.owner[spot.key], `${spot.key}`];
  if (holdsBlocks(shape, forming))
    return [...value.keys()].flatMap((index) =>
      value[index].do === "damage"
        ? damageRow(spot, index, shape.items, forming)
        : mainParts(within(spot, index), shape.items, forming),
    );
  if (shape.properties) {
    const held = Object.keys(shape.properties).filter((each) => each in value && each !== "when");
    return held.flatMap((each) => mainParts(within(spot, each), shape.properties[each], forming, after));
  }
  return MAIN.split(" ").includes(name) ? [plain(spot, shape, titleOf(name, schema) + after, forming)] : [];
}

/** @param {object} draft @param {string} model @param {boolean} whole Or only its main numbers. @param {Forming} forming */
export function formFor(draft, model, whole, forming) {
  const [root, schema] = [{ owner: { draft }, key: "draft", path: "" }, forming.models[model]];
  if (whole) return part(root, schema, "", forming);
  const parts = mainParts(root, schema, forming);
  const isText = (/** @type {HTMLElement} */ { dataset }) => Number(dataset.path === "text");
  return boxAt(root, "cells", ...parts.toSorted((one, other) => isText(one) - isText(other)));
}

/** What was left empty is left to its default. @param {any} value @returns {any} */
export function withoutBlanks(value) {
  if (Array.isArray(value)) return value.map(withoutBlanks);
  if (typeof value !== "object") return value;
  const given = Object.entries(value).filter(([, each]) => each !== null);
  return Object.fromEntries(given.map(([name, each]) => [name, withoutBlanks(each)]));
}

/** Put a refusal by the nearest field to what it names. @param {HTMLElement} form @param {string} message */
export function placeFault(form, message) {
  const { path, reason } = partsOf(message);
  const boxes = all("[data-path]", form);
  for (const each of boxes) showFault(each);
  const box = boxes.findLast(({ dataset }) => `${path}.`.startsWith(`${dataset.path}.`)) ?? boxes[0];
  showFault(box, box.dataset.path ? reason : message);
  if (box.dataset.path) all("input, select, textarea", box)[0]?.focus();
  box.querySelector(":scope > .problem")?.scrollIntoView({ block: "nearest" });
}
